//! How far each method has got, and why those that were never checked were not.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::method::Role;
use super::selection::Demand;
use super::shortfall::{Cause, Shortfall};
use super::summary::Summary;
use super::target::{Candidate, Target};

bitflags::bitflags! {
    /// What has happened to a method's message, in some run or other.
    #[derive(Clone, Copy, Default)]
    pub struct Reach: u8 {
        /// An input had it, and came as far.
        const TRIED = 1;
        const SENT = 2;
        /// It went to that method, and not to an override or a stub.
        const ENTERED = 4;
        /// And the work that it left behind has run.
        const RETURNED = 8;
        const GAVE_OBJECT = 16;
        /// It gave nil when the heap had reached its limit.
        const STARVED = 32;
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Missed {
    pub method: String,
    pub reason: Shortfall,
}

/// What a campaign knows at its end. The lists are by method.
pub struct Evidence<'a> {
    pub target: &'a Target,
    pub reach: Vec<Reach>,
    /// How a run ended early in each.
    pub setbacks: &'a [Option<Shortfall>],
    /// For each class, the methods that give one.
    pub makers: &'a [Vec<usize>],
    /// By class.
    pub uninitialized: FxHashMap<usize, Shortfall>,
    /// The address and size of each block that the corpus runs.
    pub blocks: &'a BTreeSet<(u64, u32)>,
    /// The reason where nothing else stood in the way.
    pub unreached: Shortfall,
}

pub enum Standing {
    Checked,
    NeverReturned(Shortfall),
    NeverEntered(Shortfall),
}

/// Lists the methods that were not checked, and the demands that are not met.
pub fn conclude(
    target: &Target,
    standings: impl Iterator<Item = Standing>,
    demands: &[Demand],
    summary: &mut Summary,
) {
    let mut causes = Vec::new();
    for (candidate, standing) in target.candidates.iter().zip(standings) {
        let (list, reason) = match standing {
            Standing::Checked => {
                causes.push(None);
                continue;
            }
            Standing::NeverReturned(reason) => (&mut summary.never_returned, reason),
            Standing::NeverEntered(reason) => (&mut summary.never_entered, reason),
        };
        causes.push(Some(reason.cause));
        let method = candidate.name.clone();
        list.push(Missed { method, reason });
    }
    for Demand { option, members } in demands {
        let causes: Option<Vec<Cause>> = members.iter().map(|&it| causes[it]).collect();
        let Some(causes) = causes else { continue };
        let what = match option {
            Some(option) => format!("no method that {option} selects was checked"),
            None => "no method was checked".to_owned(),
        };
        summary.unchecked.push(match causes.into_iter().max() {
            Some(cause) => cause.because(what),
            None => Cause::Usage.because(what + ": there are only initializers that take nothing"),
        });
    }
}

impl Evidence<'_> {
    pub fn standing(&self, candidate: &Candidate) -> Standing {
        let method = match &candidate.method {
            Ok(method) => *method,
            Err(reason) => return Standing::NeverEntered(reason.clone()),
        };
        let reach = self.reach[method];
        // Another method may have called it, as an override does with `super`.
        let is_covered = candidate.address.is_some_and(|address| {
            let mut blocks = self.blocks.range((address, 0)..=(address, u32::MAX));
            blocks.next().is_some()
        });
        if !reach.contains(Reach::ENTERED) && !is_covered {
            Standing::NeverEntered(self.why_not_entered(method))
        } else if reach.contains(Reach::RETURNED) {
            Standing::Checked
        } else if reach.contains(Reach::SENT) {
            Standing::NeverReturned(self.why_stopped(method))
        } else {
            Standing::NeverReturned(
                self.why_not_entered(method)
                    .so("only other methods called it"),
            )
        }
    }

    fn why_stopped(&self, method: usize) -> Shortfall {
        let late =
            || Cause::Time.because("no run came to the end of it and of the work that it left");
        self.setbacks[method].clone().unwrap_or_else(late)
    }

    fn why_not_entered(&self, method: usize) -> Shortfall {
        let (definition, reach) = (&self.target.methods[method], self.reach[method]);
        if let Some(failure) = self.uninitialized.get(&definition.class) {
            return failure.so("+initialize fails");
        }
        if reach.contains(Reach::SENT) {
            return Cause::Guest
                .because("a stub, or an override in every receiver, took its place");
        }
        if let Some(setback) = &self.setbacks[method] {
            return setback.so("before its message was sent");
        }
        if definition.role == Role::Instance
            && let Some(reason) = self.why_no_instance(definition.class)
        {
            return reason.so("no receiver could be made");
        }
        match (reach.contains(Reach::TRIED), definition.role) {
            (true, Role::Initializer) => {
                Cause::Guest.because("+alloc, or what makes an argument, gave nil")
            }
            (true, _) => {
                Cause::Guest.because("its receiver or an argument was nil, or of another class")
            }
            (false, _) => self.unreached.clone(),
        }
    }

    /// `None` if an instance was made, or none was tried.
    fn why_no_instance(&self, class: usize) -> Option<Shortfall> {
        let target = self.target;
        let family = (0..target.classes.len()).filter(|&it| target.inherits(it, class));
        let makers: Vec<usize> = family.flat_map(|it| &self.makers[it]).copied().collect();
        let has_made = |&maker: &usize| self.reach[maker].contains(Reach::GAVE_OBJECT);
        if !target.classes[class].kinds.is_empty() || makers.iter().any(has_made) {
            return None;
        }
        if makers.is_empty() {
            let unsendable = target.classes[class].unsendable_initializer.clone();
            return Some(unsendable.unwrap_or_else(|| {
                Cause::Usage.because("each of its initializers is private or excluded")
            }));
        }
        let tried = (makers.into_iter()).filter(|&it| self.reach[it].contains(Reach::TRIED));
        let reasons = tried.map(|maker| {
            let reach = self.reach[maker];
            let reason = if reach.contains(Reach::STARVED) {
                Cause::Guest.because("it passes the heap limit")
            } else if reach.contains(Reach::RETURNED) && self.setbacks[maker].is_none() {
                Cause::Guest.because("it returns nil")
            } else if reach.contains(Reach::SENT) {
                self.why_stopped(maker)
            } else if target.methods[maker].role == Role::Instance {
                self.unreached.clone()
            } else {
                self.why_not_entered(maker)
            };
            reason.so(&target.methods[maker].name)
        });
        reasons.max_by_key(|reason| reason.cause)
    }
}
