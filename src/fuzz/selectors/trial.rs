//! What a worker does with one input, and what it reports back.

use rustc_hash::FxHashSet;

use super::executor::Executor;
use super::finding::Finding;
use super::input::Input;
use super::knowledge::{Claim, Entry, Feature, Knowledge, Lesson, feature};
use super::leads::{Answer, Quest, Report};
use super::messages::positions;
use super::minimize::Minimizer;
use super::origin::Origin;
use super::outcome::{Failure, Outcome, Signature};
use super::prices::Bills;
use super::shortfall::Shortfall;
use super::value::Value;

/// Adds up in any order.
#[derive(Default)]
pub struct Tally {
    pub execs: u64,
    pub sends: u64,
    pub effort: u64,
    /// The part of that which went into answers.
    pub lead_effort: u64,
    pub bills: Bills,
    pub left_off: u64,
    sighted: FxHashSet<Suspect>,
}

/// A run that the campaign should hear of.
pub struct Trial {
    pub input: Input,
    pub ending: Ending,
    /// The method at which the run ended early.
    pub troubled: Option<usize>,
    pub setback: Option<Shortfall>,
    pub new_features: Vec<Feature>,
    pub lessons: Vec<Lesson>,
    /// If the run was surveyed, with what that showed.
    pub surveyed: Option<(Quest, Option<Report>)>,
}

/// Why a run is surveyed, which costs time.
#[derive(Clone, Copy)]
pub struct Pursuit<'a> {
    pub quest: Quest,
    pub answer: Option<&'a Answer>,
}

pub enum Ending {
    Passed,
    WrongArgument,
    Unimplemented(String),
    Exited,
    OverHeapLimit,
    CutShort,
    Prevented(Shortfall),
    /// With a sighting, if the failure is wanted and this worker has not yet sent one.
    Failed(Suspect, Option<Box<Sighting>>),
}

/// A failure as it first happened, in case no time is left to run it again.
pub struct Sighting {
    pub failure: Box<Failure>,
    pub finding: Finding,
}

/// What a round's workers share.
pub struct Briefing<'a> {
    pub knowledge: &'a Knowledge,
    pub origin: &'a Origin,
    pub is_wanted: &'a (dyn Fn(&Suspect) -> bool + Sync),
}

/// A failure that has not been triaged. Those with nil are kept apart, so that excusing them does
/// not hide a bug at the same place.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Suspect {
    pub signature: Signature,
    pub has_nil: bool,
}

pub fn try_input(
    executor: &mut Executor,
    briefing: &Briefing,
    tally: &mut Tally,
    input: Input,
    pursuit: Option<Pursuit>,
    is_billed: bool,
) -> Option<Trial> {
    let knowledge = briefing.knowledge;
    if pursuit.is_some() {
        executor.machine().start_log();
    }
    let outcome = executor.run_warily(&input, knowledge);
    let surveyed = pursuit.map(|Pursuit { quest, answer }| {
        let log = executor.machine().take_log();
        (quest, Report::of(executor, &input, &log, answer))
    });
    if let Outcome::Halted = outcome {
        return None;
    }
    let progress = &executor.linked.progress;
    tally.execs += 1;
    tally.sends += progress.sends.get();
    tally.effort += executor.effort();
    if pursuit.is_some_and(|it| it.answer.is_some()) {
        tally.lead_effort += executor.effort();
    }
    if is_billed {
        tally.bills.add(&input, &executor.step_efforts(&input));
    }
    let troubled = input.steps.get(progress.step.get()).map(|step| step.method);
    let yielded = progress.yielded.borrow();
    let unknown = yielded
        .iter()
        .filter(|&&(method, _)| knowledge.yields[method].is_none());
    let mut lessons: Vec<_> = unknown
        .map(|&(method, class)| Lesson::Yields { method, class })
        .collect();
    drop(yielded);
    let method_at = |position: usize| Some(input.steps.get(position)?.method);
    let leavers = positions(progress.leavers.get()).filter_map(method_at);
    lessons.extend(
        leavers
            .filter(|it| !knowledge.leaves_work.contains(it))
            .map(Lesson::LeavesWork),
    );
    if let Some(position) = progress.leftovers.outlasted.get() {
        tally.left_off += 1;
        let busy = method_at(position).filter(|it| !knowledge.keeps_busy.contains(it));
        lessons.extend(busy.map(Lesson::KeepsBusy));
    }
    let mut new_features = Vec::new();
    if may_be_kept(&outcome) {
        executor.machine().drain_edges(|edge, count| {
            new_features.extend(Some(feature(edge, count)).filter(|&it| knowledge.is_new(it)));
        });
    }
    let setback = outcome.shortfall();
    let ending = match outcome {
        Outcome::Passed if new_features.is_empty() && lessons.is_empty() && surveyed.is_none() => {
            return None;
        }
        Outcome::Passed => Ending::Passed,
        Outcome::WrongArgument(learnt) => {
            lessons.extend(learnt);
            Ending::WrongArgument
        }
        Outcome::Unimplemented(name) => Ending::Unimplemented(name),
        Outcome::Exited => Ending::Exited,
        Outcome::OverHeapLimit => Ending::OverHeapLimit,
        Outcome::CutShort | Outcome::Halted => Ending::CutShort,
        Outcome::Prevented(shortfall) => Ending::Prevented(shortfall),
        Outcome::Failed(failure, fault) => {
            let suspect = Suspect {
                signature: failure.signature.clone(),
                has_nil: input.any(|value| *value == Value::Nil),
            };
            let is_news = (briefing.is_wanted)(&suspect) && tally.sighted.insert(suspect.clone());
            let sighting = is_news.then(|| {
                let finding = Finding::new(executor, &failure, fault, &input, briefing.origin);
                Box::new(Sighting { failure, finding })
            });
            Ending::Failed(suspect, sighting)
        }
    };
    Some(Trial {
        input,
        ending,
        troubled,
        setback,
        new_features,
        lessons,
        surveyed,
    })
}

/// Other inputs may get past what objemu lacks.
pub fn may_be_kept(outcome: &Outcome) -> bool {
    matches!(
        outcome,
        Outcome::Passed | Outcome::Unimplemented(_) | Outcome::Exited
    )
}

/// Takes out the messages that the claim does not need.
pub fn trim(executor: &mut Executor, knowledge: &Knowledge, input: &Input, claim: &Claim) -> Input {
    let mut minimizer = Minimizer::new(input.clone(), true, |candidate| {
        let (outcome, mut kept) = (executor.run_warily(candidate, knowledge), 0);
        if let Outcome::Halted = outcome {
            return None;
        }
        executor.machine().drain_edges(|edge, count| {
            let found = claim
                .features
                .binary_search_by_key(&edge, |&(edge, _)| edge);
            let is_same = |index: usize| claim.features[index] == feature(edge, count);
            kept += usize::from(found.is_ok_and(|index| claim.has_new_edge || is_same(index)));
        });
        Some(may_be_kept(&outcome) && kept == claim.features.len())
    });
    minimizer.drop_steps();
    minimizer.input
}

/// Also gives the address and size of each block that it runs, and what its documents lack.
pub fn make_entry(
    executor: &mut Executor,
    input: Input,
    round: u64,
    has_new_edge: bool,
) -> (Entry, FxHashSet<(u64, u32)>, Option<Report>) {
    let (_, log) = executor.run_logged(&input);
    let report = Report::of(executor, &input, &log, None);
    let comparisons = log.comparisons.into_iter();
    let entry = Entry {
        input,
        comparisons: comparisons
            .filter(|it| !executor.secrets.show_in(it))
            .collect(),
        survey: report.as_ref().map(|it| it.survey.clone()),
        cost: executor.effort(),
        round,
        has_new_edge,
    };
    (entry, log.blocks, report)
}
