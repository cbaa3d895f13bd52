//! What a campaign has done so far: `summary.json`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::reach::Missed;
use super::shortfall::Shortfall;
use super::store::Header;
use crate::machine::Machine;
use crate::{crash, dyld};

pub const FORMAT: &str = "objemu-fuzz-summary";

#[derive(Debug, Clone, Serialize)]
pub struct Summary {
    #[serde(flatten)]
    header: Header,
    pub execs: u64,
    pub seconds: f64,
    /// The messages that the fuzzer itself sent.
    pub sends: u64,
    pub methods: usize,
    pub edges: u64,
    pub corpus: usize,
    /// File names, without their extension.
    pub findings: Vec<String>,
    /// Failures that need a nil argument, each with its messages.
    pub nil_failures: BTreeMap<String, Vec<String>>,
    /// How many runs reached each thing that objemu lacks.
    pub unimplemented: BTreeMap<String, u64>,
    pub wrong_arguments: u64,
    pub over_heap_limit: u64,
    pub exits: u64,
    /// How many runs had work going on when they were judged.
    pub left_off: u64,
    /// What keeps the campaign from passing, even with no finding.
    pub unchecked: Vec<Shortfall>,
    /// This and those below are filled in when the campaign ends.
    pub never_entered: Vec<Missed>,
    pub never_returned: Vec<Missed>,
    /// Each function that ran.
    pub coverage: Vec<FunctionCoverage>,
}

#[derive(Debug, Clone, Serialize)]
pub struct FunctionCoverage {
    pub function: String,
    pub instructions: u64,
    pub covered: u64,
}

impl Summary {
    pub fn new(methods: usize) -> Self {
        Self {
            header: Header::new(FORMAT),
            execs: 0,
            seconds: 0.0,
            sends: 0,
            methods,
            edges: 0,
            corpus: 0,
            findings: Vec::new(),
            nil_failures: BTreeMap::new(),
            unimplemented: BTreeMap::new(),
            wrong_arguments: 0,
            over_heap_limit: 0,
            exits: 0,
            left_off: 0,
            unchecked: Vec::new(),
            never_entered: Vec::new(),
            never_returned: Vec::new(),
            coverage: Vec::new(),
        }
    }

    /// Names may hold the guest's data, so only so many are told apart.
    pub fn count_unimplemented(&mut self, name: String) {
        let has_room = self.unimplemented.len() < 1000 || self.unimplemented.contains_key(&name);
        let name = if has_room { name } else { "others".to_owned() };
        *self.unimplemented.entry(name).or_default() += 1;
    }

    pub fn exit_status(&self) -> i32 {
        let cause = self.unchecked.iter().map(|it| it.cause).max();
        match self.findings.is_empty() {
            true => cause.map_or(0, |cause| cause.exit_status()),
            false => 1,
        }
    }

    pub fn execs_per_second(&self) -> f64 {
        self.execs as f64 / self.seconds.max(1e-9)
    }
}

/// Blocks may overlap, so they are counted by instruction.
pub fn coverage(m: &mut Machine, blocks: &BTreeSet<(u64, u32)>) -> Vec<FunctionCoverage> {
    let addresses = blocks
        .iter()
        .flat_map(|&(start, size)| (start..start + u64::from(size)).step_by(4));
    let mut covered: BTreeMap<(u64, u64), u64> = BTreeMap::new();
    for address in addresses.collect::<BTreeSet<_>>() {
        if let Some(function) = function_bounds(m, address) {
            *covered.entry(function).or_default() += 1;
        }
    }
    let describe = |((start, end), covered)| FunctionCoverage {
        function: crash::function_at(m, start)
            .map(|(name, _)| name)
            .unwrap_or_default(),
        instructions: (end - start) / 4,
        covered,
    };
    covered.into_iter().map(describe).collect()
}

/// `None` outside `__text`, as in the linker's stubs.
fn function_bounds(m: &Machine, address: u64) -> Option<(u64, u64)> {
    let image = dyld::image_containing(m, address)?;
    let text = Some(image.section("__text")).filter(|text| text.contains(&address))?;
    let starts = &image.file.function_starts;
    let next = starts.partition_point(|&start| start <= address - image.base);
    let end = starts
        .get(next)
        .map_or(text.end, |&start| text.end.min(image.base + start));
    Some((image.base + starts.get(next.checked_sub(1)?)?, end))
}
