//! What each method costs to send, and how the campaign's time is shared out.
//!
//! A cheap entry of the corpus is chosen more often than a dear one. That saves time only if what is
//! made from a cheap one is seldom dear.

use rustc_hash::FxHashMap;

use super::input::Input;

/// What any input is taken to cost besides its messages.
const LEAST_PRICE: u64 = 1000;
/// An input may cost this many times what its parent does, and still always be tried.
const SLACK: u64 = 2;
/// Until so many inputs have had a method, one that has it is tried whatever it costs.
const FAIR_TRIAL: u64 = 4;

/// How much an input's price counts against it.
#[derive(Clone, Copy, PartialEq)]
pub enum Temper {
    /// Each entry gets about the same time, however long it runs.
    Patient,
    /// Cheap methods get more, as they soonest lead to others. The entries of one method stay equal.
    Hasty,
}

#[derive(Clone, Copy, Default)]
struct Bill {
    effort: u64,
    sends: u64,
    /// The inputs that have had the method, whether or not they came to it.
    inputs: u64,
}

/// By method.
#[derive(Default)]
pub struct Bills(FxHashMap<usize, Bill>);

impl Bills {
    /// `efforts` has one for each step that was reached.
    pub fn add(&mut self, input: &Input, efforts: &[u64]) {
        for (position, step) in input.steps.iter().enumerate() {
            let bill = self.0.entry(step.method).or_default();
            bill.inputs += 1;
            if let Some(effort) = efforts.get(position) {
                bill.effort += effort;
                bill.sends += u64::from(step.times);
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Price {
    total: Bill,
    mean: u64,
}

pub struct Prices(Vec<Price>);

impl Prices {
    pub fn new(methods: usize) -> Self {
        Self(vec![Price::default(); methods])
    }

    pub fn add(&mut self, bills: &Bills) {
        for (&method, bill) in &bills.0 {
            let Price { total, mean } = &mut self.0[method];
            total.effort = total.effort.saturating_add(bill.effort);
            total.sends += bill.sends;
            total.inputs += bill.inputs;
            *mean = total.effort / total.sends.max(1);
        }
    }

    pub fn estimate(&self, input: &Input) -> u64 {
        let steps = input.steps.iter();
        let prices = steps.map(|step| self.0[step.method].mean.saturating_mul(step.times.into()));
        prices.fold(LEAST_PRICE, u64::saturating_add)
    }

    /// Whether to try an input that was made from one with this estimate. The dearer, the less likely.
    pub fn allow(
        &self,
        input: &Input,
        parent: u64,
        temper: Temper,
        rng: &mut fastrand::Rng,
    ) -> bool {
        let (price, allowance) = (self.estimate(input), SLACK.saturating_mul(parent));
        let mut is_lucky = || rng.u64(..price) < allowance;
        price <= allowance
            || (input.steps.iter()).any(|step| self.0[step.method].total.inputs < FAIR_TRIAL)
            || is_lucky() && (temper == Temper::Patient || is_lucky())
    }
}

/// The effort that some side work may still take. It is earned by the inputs that come by chance.
#[derive(Default)]
pub struct Credit(i64);

impl Credit {
    /// What has gone unused for long would let the work take over when it comes.
    const MOST: i64 = 100_000_000;

    pub fn of(effort: u64) -> Self {
        let mut credit = Self::default();
        credit.earn(effort);
        credit
    }

    pub fn earn(&mut self, effort: u64) {
        self.0 = self.0.saturating_add_unsigned(effort).min(Self::MOST);
    }

    pub fn spend(&mut self, effort: u64) {
        self.0 = self.0.saturating_sub_unsigned(effort);
    }

    pub fn is_left(&self) -> bool {
        self.0 >= 0
    }
}
