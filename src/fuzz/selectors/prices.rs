//! What each method costs to send, with all that it needs.
//!
//! A cheap entry of the corpus is chosen more often than a dear one, so that each gets about the same
//! time. That holds only if what is made from a cheap one is seldom dear.

use super::input::Input;
use super::knowledge::Knowledge;
use super::target::Target;

/// A method may cost this many times what the input does, and still always be added.
const SLACK: u64 = 2;
/// What any input is taken to cost.
const LEAST_PRICE: u64 = 2000;
/// A method that has ended this many runs, and is in no entry, is priced by its receiver.
const FAIR_TRIAL: u64 = 8;

/// Zero where nothing is known, so that such a method is soon tried.
#[derive(Default)]
pub struct Prices(Vec<u64>);

impl Prices {
    pub fn of(knowledge: &Knowledge, target: &Target) -> Self {
        let mut sums = vec![(0, 0); target.methods.len()];
        // An entry is most often there for its last message.
        for entry in &knowledge.corpus {
            if let Some(step) = entry.input.steps.last() {
                let (sum, count) = &mut sums[step.method];
                (*sum, *count) = (*sum + entry.cost, *count + 1);
            }
        }
        let mean = |method: usize| sums[method].0.checked_div(sums[method].1);
        let of_receiver = |method: usize| {
            let makers = knowledge.makers[target.methods[method].class].iter();
            let has_been_tried = knowledge.troubles[method] >= FAIR_TRIAL;
            has_been_tried.then(|| makers.filter_map(|&it| mean(it)).min())?
        };
        let price = |method| mean(method).or_else(|| of_receiver(method)).unwrap_or(0);
        Self((0..sums.len()).map(price).collect())
    }

    /// Whether to add the method to the input. The dearer it would make that, the less likely.
    pub fn allow(&self, input: &Input, method: usize, rng: &mut fastrand::Rng) -> bool {
        let prices = input.steps.iter().map(|step| self.0[step.method]);
        let allowance = SLACK * prices.fold(LEAST_PRICE, u64::max);
        self.0[method] <= allowance || rng.u64(..self.0[method]) < allowance
    }
}
