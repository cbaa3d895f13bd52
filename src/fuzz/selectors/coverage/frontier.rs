//! Where the code that ran in a function borders on code that did not.

use std::collections::BTreeSet;
use std::ops::Range;

use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::InstDecoder;

use super::Stops;
use crate::crash;
use crate::fuzz::selectors::constants::{Constants, Tracker, callee, conditional_target, is_call};
use crate::machine::Machine;

/// How far back the condition of a branch is looked for, in instructions.
const LOOK_BACK: usize = 20;
const MAX_CLUES: usize = 4;
const MAX_QUOTED: usize = 60;
/// Calls that every method makes, and that decide nothing.
const HOUSEKEEPING: [&str; 7] = [
    "objc_retain",
    "objc_release",
    "objc_autorelease",
    "objc_storeStrong",
    "objc_msgSend",
    "objc_claim",
    "objc_opt_class",
];

/// A branch that went only one way, or a call that did not return.
pub struct Obstacle {
    /// From the start of the function, as all here are.
    pub offset: u64,
    /// The code that lies straight behind it.
    pub unreached: Range<u64>,
    pub what: String,
    /// The calls, constants and comparison that lead up to it, or the reasons why a run ended.
    pub clues: Vec<String>,
    pub listing: Vec<String>,
}

/// One image's code.
pub struct Code<'a> {
    pub constants: Constants<'a>,
    pub base: u64,
    /// The address of each instruction that ran.
    pub ran: &'a BTreeSet<u64>,
    pub stops: &'a Stops,
}

impl Code<'_> {
    fn has_run(&self, offset: u64) -> bool {
        self.ran.contains(&self.base.wrapping_add(offset))
    }

    /// Each stretch of the function that never ran.
    pub fn unreached(&self, function: &Range<u64>) -> Vec<Range<u64>> {
        let mut stretches = Vec::<Range<u64>>::new();
        for offset in function.clone().step_by(4).filter(|&it| !self.has_run(it)) {
            let at = offset - function.start;
            match stretches.last_mut() {
                Some(last) if last.end == at => last.end += 4,
                _ => stretches.push(at..at + 4),
            }
        }
        stretches
    }

    pub fn obstacles(&self, m: &mut Machine, function: &Range<u64>) -> Vec<Obstacle> {
        let code = Vec::from_iter(self.constants.instructions(function.clone()));
        let (stretches, mut obstacles) = (self.unreached(function), Vec::new());
        let stretch_from = |offset: u64| {
            let at = offset.checked_sub(function.start)?;
            let stretch = stretches.get(stretches.partition_point(|it| it.end <= at))?;
            stretch.contains(&at).then_some(at..stretch.end)
        };
        for (position, &(offset, word)) in code.iter().enumerate() {
            if !self.has_run(offset) {
                continue;
            }
            let (what, unreached) =
                match (conditional_target(offset, word), stretch_from(offset + 4)) {
                    (Some(_), Some(next)) => ("the branch was always taken", next),
                    (Some(target), None) => match stretch_from(target) {
                        Some(stretch) => ("the branch was never taken", stretch),
                        None => continue,
                    },
                    (None, Some(next)) if is_call(word) => ("the call never returned", next),
                    _ => continue,
                };
            let earlier = code[..position].iter().rev().take(LOOK_BACK);
            let leading = earlier.take_while(|&&(offset, word)| {
                self.has_run(offset) && conditional_target(offset, word).is_none()
            });
            let lead_up = &code[position - leading.count()..=position];
            let (listing, mut clues) = self.disassemble(m, lead_up, function.start);
            if let Some(reasons) = self.stops.calls.get(&(self.base + offset)) {
                clues = clues
                    .pop()
                    .into_iter()
                    .chain(reasons.iter().cloned())
                    .collect();
            }
            obstacles.push(Obstacle {
                offset: offset - function.start,
                unreached,
                what: what.to_owned(),
                clues,
                listing,
            });
        }
        obstacles
    }

    /// Gives a line for each instruction, and the last clues among them.
    fn disassemble(
        &self,
        m: &mut Machine,
        code: &[(u64, u32)],
        start: u64,
    ) -> (Vec<String>, Vec<String>) {
        let (mut tracker, mut lines, mut clues) = (Tracker::default(), Vec::new(), Vec::new());
        for &(offset, word) in code {
            let bytes = word.to_le_bytes();
            let decoded = InstDecoder::default().decode(&mut U8Reader::new(&bytes[..]));
            let text = decoded.map_or_else(|_| format!(".long {word:#010x}"), |it| it.to_string());
            let note = match (tracker.step(offset, word), callee(offset, word)) {
                (Some(address), _) => self.describe(address),
                (_, Some(callee)) => (self.constants.stub_name(callee))
                    .or_else(|| Some(crash::function_at(m, self.base.wrapping_add(callee))?.0)),
                _ => None,
            };
            let line = format!("+{:<5} {text}", offset - start);
            lines.push(match &note {
                Some(note) => format!("{line:<44} ; {note}"),
                None => line,
            });
            let tests = ["cmp", "cmn", "ccmp", "fcmp", "tst", "subs", "movk"];
            let is_test = tests.iter().any(|it| text.starts_with(it));
            let clue = note.or(is_test.then_some(text));
            clues.extend(clue.filter(|clue| !HOUSEKEEPING.iter().any(|it| clue.starts_with(it))));
        }
        let last = clues.split_off(clues.len().saturating_sub(MAX_CLUES));
        (lines, last)
    }

    fn describe(&self, address: u64) -> Option<String> {
        let constants = &self.constants;
        let quoted =
            |text: String| format!("{:?}", String::from_iter(text.chars().take(MAX_QUOTED)));
        match constants.section_at(address) {
            "__cfstring" => Some(format!("@{}", quoted(constants.cf_string(address)?))),
            "__cstring" => constants.c_string(address).map(quoted),
            "__objc_selrefs" => constants.selector_at(address),
            _ => (constants.import_at(address)).map(|it| it.replace("OBJC_CLASS_$_", "")),
        }
    }
}
