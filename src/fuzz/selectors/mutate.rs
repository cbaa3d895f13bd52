//! Makes the next input, from a seed and what the campaign knows.

use fastrand::Rng;

use super::document::Format;
use super::generate::Generator;
use super::input::{Input, MAX_STEPS, MAX_TIMES, Step};
use super::knowledge::{Entry, Knowledge, Slot};
use super::leads::Lead;
use super::method::Role;
use super::prices::Temper;
use super::samples::Seed;
use super::scalars::{MAX_BYTES, Scalars, truncate};
use super::survey::Survey;
use super::target::Target;
use super::value::Value;
use super::want::Want;

/// The most that an input's arguments may take in all, repeats included.
const MAX_INPUT_SIZE: usize = 4 * MAX_BYTES;
const MAX_SIZE_WITH_SAMPLES: usize = 2 << 20;
const USUAL_GROWTH: usize = 256;
/// Markup takes room.
const DOCUMENT_GROWTH: usize = 1024;

/// After so many inputs that were too dear, the cheapest of them is taken.
const MAX_ATTEMPTS: usize = 8;

fn size_of_input(input: &Input) -> usize {
    let size = |step: &Step| step.size() * step.times as usize;
    input.steps.iter().map(size).sum()
}

fn generator<'a>(
    target: &'a Target,
    knowledge: &'a Knowledge,
    rng: Rng,
    parent: Option<&'a Entry>,
) -> Generator<'a> {
    let input = parent.map(|entry| entry.input.clone()).unwrap_or_default();
    Generator {
        target,
        knowledge,
        scalars: Scalars {
            rng,
            dictionary: &target.dictionary,
            words: &knowledge.material.words,
            comparisons: parent.map_or(&[], |entry| &entry.comparisons),
        },
        at: input.steps.len(),
        input,
        depth: 0,
        borrowed: 0,
    }
}

/// The input depends on nothing but these. It has at most `max_sends` messages.
pub fn next_input(target: &Target, knowledge: &Knowledge, seed: u64, max_sends: u64) -> Input {
    let mut rng = Rng::with_seed(seed);
    let (temper, has_parent) = match rng.u32(..16) {
        0 => (Temper::Patient, false),
        1 | 2 => (Temper::Patient, true),
        _ => (Temper::Hasty, true),
    };
    let parent = has_parent
        .then(|| knowledge.draw_entry(temper, &mut rng))
        .flatten();
    let (prices, mut refused) = (&knowledge.prices, Vec::new());
    let usual_price = prices.estimate(parent.map_or(&Input::default(), |entry| &entry.input));
    while refused.len() < MAX_ATTEMPTS {
        let input = offspring(target, knowledge, rng.fork(), parent, max_sends);
        if prices.allow(&input, usual_price, temper, &mut rng) {
            return input;
        }
        refused.push(input);
    }
    let cheapest = refused.into_iter().min_by_key(|it| prices.estimate(it));
    cheapest.unwrap_or_default()
}

fn offspring(
    target: &Target,
    knowledge: &Knowledge,
    rng: Rng,
    parent: Option<&Entry>,
    max_sends: u64,
) -> Input {
    let mut generator = generator(target, knowledge, rng, parent);
    // Collections that lack nothing are changed as well in the usual way.
    let has_structure = |survey: &&Survey| {
        !survey.misses.is_empty() || survey.parts.iter().any(|it| it.format != Format::Objects)
    };
    let survey = parent
        .and_then(|it| it.survey.as_deref())
        .filter(has_structure);
    let mut usual_growth = USUAL_GROWTH;
    if let Some(survey) = survey.filter(|_| generator.scalars.rng.bool()) {
        generator.input = generator.reshape(survey);
        usual_growth = DOCUMENT_GROWTH;
    } else {
        for _ in 0..1 << generator.scalars.rng.u32(..3) {
            let is_lone = max_sends == 1 && generator.input.steps.len() == 1;
            match parent {
                Some(_) if is_lone && generator.change_argument(0) => {}
                Some(_) => generator.mutate(),
                None => generator.add_message(),
            }
        }
    }
    // Each doubling of the size is half as likely, so that large inputs do not take all the time.
    let growth = usual_growth << generator.scalars.rng.u16(..).trailing_zeros();
    let inherited = parent.map_or(0, |entry| size_of_input(&entry.input)) + generator.borrowed;
    let limit = match inherited > MAX_BYTES && !knowledge.material.samples.is_empty() {
        true => MAX_SIZE_WITH_SAMPLES,
        false => MAX_INPUT_SIZE.max(inherited),
    };
    let mut input = generator.input;
    keep_within_limits(&mut input, target, max_sends, limit.min(inherited + growth));
    input
}

/// As [`next_input`], for a lead.
pub fn input_of_lead(
    target: &Target,
    knowledge: &Knowledge,
    lead: &Lead,
    seed: u64,
    max_sends: u64,
) -> Input {
    let mut input = match lead {
        Lead::Answer(answer) => answer.input(),
        Lead::Seed(Seed { slot, value }) => {
            let mut generator = generator(target, knowledge, Rng::with_seed(seed), None);
            if let Some(step) = generator.add_step(slot.method) {
                generator.input.steps[step].arguments[slot.parameter] = value.clone();
            }
            generator.input
        }
    };
    keep_within_limits(&mut input, target, max_sends, MAX_SIZE_WITH_SAMPLES);
    input
}

fn keep_within_limits(input: &mut Input, target: &Target, mut sends: u64, mut room: usize) {
    let overfull = input.steps.iter_mut().position(|step| {
        let size = step.size();
        step.times = u64::from(step.times).min(sends).min((room / size) as u64) as u32;
        sends -= u64::from(step.times);
        room -= size * step.times as usize;
        if target.methods[step.method].may_be_variadic {
            step.arguments
                .last_mut()
                .into_iter()
                .for_each(drop_conversions);
        }
        step.times == 0
    });
    input
        .steps
        .truncate(overfull.unwrap_or(MAX_STEPS).min(MAX_STEPS));
}

/// A format's conversions would need arguments that the fuzzer does not pass.
fn drop_conversions(format: &mut Value) {
    format.for_each(&mut |value| match value {
        Value::Text(text) => text.retain(|c| c != '%'),
        Value::Bytes(bytes) => bytes.retain(|&byte| byte != b'%'),
        _ => {}
    });
}

impl Generator<'_> {
    fn mutate(&mut self) {
        let length = self.input.steps.len();
        if length == 0 {
            self.at = 0;
            return self.add_message();
        }
        let rng = &mut self.scalars.rng;
        // Later steps have more state to work on.
        let step = rng.usize(..length).max(rng.usize(..length));
        match rng.u32(..32) {
            0..=15 if self.change_argument(step) => {}
            0..=22 => self.add_message_at(length),
            23..=26 => self.add_message_at(step),
            27 | 28 => self.input.remove(step),
            29 => self.repeat(step),
            30 => self.copy(step),
            _ => self.splice(),
        }
    }

    fn add_message_at(&mut self, position: usize) {
        self.at = position;
        self.add_message();
    }

    fn repeat(&mut self, step: usize) {
        let bits = if self.scalars.one_in(16) {
            MAX_TIMES.ilog2()
        } else {
            4
        };
        let limit = 1 << self.scalars.rng.u32(..=bits);
        self.input.steps[step].times = self.scalars.rng.u32(1..=limit);
    }

    fn copy(&mut self, step: usize) {
        let position = self.scalars.rng.usize(step + 1..=self.input.steps.len());
        self.input.insert(position, self.input.steps[step].clone());
    }

    /// Appends another entry, whose messages go to this input's objects where they can.
    fn splice(&mut self) {
        let Some(other) = self
            .knowledge
            .draw_entry(Temper::Patient, &mut self.scalars.rng)
        else {
            return;
        };
        let yields = |step: &Step| self.knowledge.yields[step.method];
        let (ours, mut positions) = (self.input.steps.len(), Vec::new());
        for step in &other.input.steps {
            let is_alike =
                |earlier: &Step| yields(earlier).is_some() && yields(earlier) == yields(step);
            let stand_in = self.input.steps[..ours].iter().rposition(is_alike);
            match stand_in.filter(|_| self.target.methods[step.method].role != Role::Instance) {
                Some(position) => positions.push(position),
                None => {
                    let mut added = Input {
                        steps: vec![step.clone()],
                    };
                    added.renumber(|position| positions[position]);
                    positions.push(self.input.steps.len());
                    self.input.steps.append(&mut added.steps);
                }
            }
        }
    }

    /// Gives whether the step has an argument.
    fn change_argument(&mut self, step: usize) -> bool {
        let method = self.input.steps[step].method;
        let definition = &self.target.methods[method];
        // The receiver can be changed only where it is one of the fuzzer's own objects.
        let is_fixed = definition.role == Role::Instance
            && matches!(self.input.steps[step].arguments[0], Value::Result(_));
        let changeable = usize::from(is_fixed)..definition.parameters.len();
        if changeable.is_empty() {
            return false;
        }
        let position = self.scalars.rng.usize(changeable);
        let mut value =
            std::mem::replace(&mut self.input.steps[step].arguments[position], Value::Nil);
        self.at = step;
        self.change(
            &mut value,
            &definition.parameters[position].want,
            Self::slot(method, position),
        );
        self.input.steps[self.at].arguments[position] = value;
        true
    }

    fn change(&mut self, value: &mut Value, want: &Want, slot: Slot) {
        let parts = value.children().len();
        let is_collection = matches!(want, Want::Elements | Want::Entries);
        if parts > 0 && !self.scalars.one_in(if is_collection { 2 } else { 8 }) {
            let index = match value {
                // A file's contents matter more than its name.
                Value::File(_) if !self.scalars.one_in(4) => 1,
                _ => self.scalars.rng.usize(..parts),
            };
            let slot = Slot {
                is_element: slot.is_element || is_collection,
                ..slot
            };
            let is_key = *want == Want::Entries && index.is_multiple_of(2);
            let Some(want) = want.of_child(value, index) else {
                return;
            };
            return match &mut value.children_mut()[index] {
                Value::Object(kind, contents) if is_key => {
                    self.change(contents, kind.contents(), slot)
                }
                part => {
                    self.depth += u32::from(is_collection);
                    self.change(part, want, slot);
                    self.depth -= u32::from(is_collection);
                }
            };
        }
        match (want, &mut *value) {
            (&Want::Int { size, signed }, Value::Int(integer)) => {
                *integer = truncate(self.scalars.change_integer(*integer, size), size, signed);
            }
            (Want::CString | Want::Buffer { .. }, Value::Bytes(bytes)) => {
                self.scalars.change_bytes(bytes, *want == Want::CString);
            }
            (_, Value::Text(text)) => {
                let mut bytes = std::mem::take(text).into_bytes();
                self.scalars.change_bytes(&mut bytes, true);
                *text = String::from_utf8_lossy(&bytes).into();
            }
            (Want::Elements | Want::Entries, Value::List(elements)) => {
                self.change_collection(elements, want, slot);
            }
            _ => match self.value(want, slot) {
                Value::Nil if slot.is_element => {}
                new => *value = new,
            },
        }
    }

    fn change_collection(&mut self, elements: &mut Vec<Value>, want: &Want, slot: Slot) {
        let width = if *want == Want::Entries { 2 } else { 1 };
        let at = self.scalars.rng.usize(..=elements.len() / width) * width;
        let chosen = at..(at + width).min(elements.len());
        let added = match self.scalars.rng.u32(..8) {
            0 | 1 => return drop(elements.drain(chosen)),
            2 if width == 1 => {
                let copies = 1 << self.scalars.rng.u32(..7);
                let element = elements
                    .get(at)
                    .filter(|it| it.size() * copies <= MAX_BYTES);
                element
                    .map(|it| vec![it.clone(); copies])
                    .unwrap_or_default()
            }
            _ => self.element(want, slot),
        };
        elements.splice(at..at, added);
    }
}
