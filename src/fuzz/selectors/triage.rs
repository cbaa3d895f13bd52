//! Decides by experiment whether a failure is a bug or comes of the fuzzer's own arguments.

use super::document::Format;
use super::excuses::{
    aftermath_of_wrong_class, brings_a_wrong_class, builds_a_cycle, misuses_a_life_cycle,
    refusal_of_class,
};
use super::executor::Executor;
use super::finding::Finding;
use super::halt::GRACE;
use super::input::{Input, Place};
use super::knowledge::{Lesson, Passed, Slot};
use super::lending::AMPLE;
use super::method::Role;
use super::minimize::Minimizer;
use super::origin::Origin;
use super::outcome::{self, Failure, Outcome};
use super::survey::{Part, Survey};
use super::trial::Sighting;
use super::value::{Kind, Value};
use super::want::{Bound, Want};

/// Minimising stops after this many runs, or once they have taken the effort of this many budgets.
const MAX_RUNS: u32 = 4000;
const MAX_BUDGETS: u64 = 8;
const LEAST_ALLOWANCE: u64 = 20_000_000;

pub struct Judgement {
    /// Unless the failure is the fuzzer's own doing.
    pub finding: Option<Finding>,
    pub lessons: Vec<Lesson>,
    /// It happens only with nil, which the method may well forbid: binaries do not say.
    pub needs_nil: bool,
}

struct Verdict {
    /// The least that shows the failure.
    input: Input,
    is_excused: bool,
    lessons: Vec<Lesson>,
    needs_nil: bool,
}

struct Triage<'a> {
    executor: &'a mut Executor,
    input: Input,
    failure: Box<Failure>,
}

/// `None` if the campaign's end left too little time to tell.
pub fn judge(
    executor: &mut Executor,
    input: &Input,
    sighting: &Sighting,
    origin: &Origin,
) -> Option<Judgement> {
    let seen = &*sighting.failure;
    // Each try of what never ends takes long. A small budget mostly leads to an input that is as bad.
    let hurried = (seen.signature.is_endless())
        .then(|| executor.hurried(|executor| triage(executor, input.clone(), seen)))
        .flatten();
    let confirmed = hurried.and_then(|verdict| {
        let finding = Finding::record(executor, &verdict.input, origin)?;
        (finding.name() == sighting.finding.name()).then_some((verdict, Some(finding)))
    });
    let (verdict, finding) = confirmed.or_else(|| {
        let verdict = triage(executor, input.clone(), seen)?;
        if verdict.is_excused {
            return Some((verdict, None));
        }
        let recorded = Finding::record(executor, &verdict.input, origin);
        Some((
            verdict,
            recorded.or_else(|| executor.was_halted.then(|| sighting.finding.clone())),
        ))
    })?;
    Some(Judgement {
        finding: finding.filter(|_| !verdict.is_excused),
        lessons: verdict.lessons,
        needs_nil: verdict.needs_nil,
    })
}

/// What comes first here is given up first at the campaign's end, as the experiments matter more
/// than that the input be small.
fn triage(executor: &mut Executor, input: Input, seen: &Failure) -> Option<Verdict> {
    executor.allow(GRACE / 3);
    executor.was_halted = false;
    let failure = match executor.run(&input) {
        Outcome::Failed(failure, _) => failure,
        Outcome::Halted | Outcome::Prevented(_) => Box::new(seen.clone()),
        _ => {
            return Some(Verdict {
                input,
                is_excused: true,
                lessons: Vec::new(),
                needs_nil: false,
            });
        }
    };
    let mut triage = Triage {
        executor,
        input,
        failure,
    };
    triage.minimize(true);
    if std::mem::take(&mut triage.executor.was_halted) {
        triage.executor.allow(GRACE * 2 / 3);
        triage.minimize(false);
    }
    // A message that has no part in the failure might seem to excuse it.
    let has_needless_steps = std::mem::take(&mut triage.executor.was_halted);
    triage.executor.allow(GRACE);
    let needed_nils = triage.replace_nils();
    let excuse = triage.excuse();
    let is_excused = excuse.is_some();
    let verdict = Verdict {
        input: triage.input,
        is_excused,
        needs_nil: !is_excused && !needed_nils.is_empty(),
        lessons: excuse.unwrap_or(needed_nils),
    };
    (!(triage.executor.was_halted || has_needless_steps && is_excused)).then_some(verdict)
}

impl Triage<'_> {
    /// The documents that the guest finds in the input.
    fn parts(&mut self) -> Vec<Part> {
        let (_, log) = self.executor.run_logged(&self.input);
        let survey = Survey::of(self.executor, &self.input, &log);
        survey.map(|it| it.parts).unwrap_or_default()
    }

    fn minimize(&mut self, simplifies_values: bool) {
        let parts = match simplifies_values && !self.failure.signature.is_endless() {
            true => self.parts(),
            false => Vec::new(),
        };
        let budgets = self.executor.bounds.budget.saturating_mul(MAX_BUDGETS);
        let (mut runs, mut allowance) = (0, budgets.max(LEAST_ALLOWANCE));
        let finds_least_numbers = !self.failure.signature.is_endless();
        let mut minimizer = Minimizer::new(self.input.clone(), finds_least_numbers, |candidate| {
            runs += 1;
            if runs > MAX_RUNS || allowance == 0 {
                return None;
            }
            let outcome = self.executor.run(candidate);
            allowance = allowance.saturating_sub(self.executor.effort());
            match outcome {
                Outcome::Failed(failure, _) if failure.signature == self.failure.signature => {
                    self.failure = failure;
                    Some(true)
                }
                Outcome::Halted => None,
                _ => Some(false),
            }
        });
        minimizer.prune(parts);
        match simplifies_values {
            true => minimizer.minimize(),
            false => minimizer.drop_steps(),
        }
        self.input = minimizer.input;
    }

    fn want_at(&self, place: &Place) -> Option<&Want> {
        let step = &self.input.steps[place.step];
        let parameter = &self.executor.target().methods[step.method].parameters[place.argument];
        let outermost = (&parameter.want, &step.arguments[place.argument]);
        let (want, _) = place
            .path
            .iter()
            .try_fold(outermost, |(want, value), &index| {
                Some((want.of_child(value, index)?, value.children().get(index)?))
            })?;
        Some(want)
    }

    fn slot_at(&self, place: &Place) -> Slot {
        Slot {
            method: self.input.steps[place.step].method,
            parameter: place.argument,
            is_element: !place.path.is_empty(),
        }
    }

    fn run_with(&mut self, place: &Place, value: Value) -> (Input, Outcome) {
        let candidate = self.input.with(place, value);
        let outcome = self.executor.run(&candidate);
        (candidate, outcome)
    }

    /// Gives a lesson for each nil without which the failure does not happen at the same place.
    fn replace_nils(&mut self) -> Vec<Lesson> {
        let mut lessons = Vec::new();
        for place in self.input.places() {
            if self.input.get(&place) == Some(&Value::Nil) && !self.replace_nil(&place) {
                let slot = Slot {
                    is_element: false,
                    ..self.slot_at(&place)
                };
                lessons.push(Lesson::Rejects(slot, Passed::Nil));
            }
        }
        lessons
    }

    fn replace_nil(&mut self, place: &Place) -> bool {
        let is_opaque = self.want_at(place) == Some(&Want::Opaque);
        for value in self.want_at(place).map(stand_ins).unwrap_or_default() {
            if let (candidate, Outcome::Failed(failure, _)) = self.run_with(place, value)
                && failure.signature == self.failure.signature
                && (failure.signature.is_endless() || failure.site == self.failure.site)
                // A pointer to zeros is as likely to be at fault as null is.
                && (!is_opaque || failure.message == self.failure.message)
            {
                if is_opaque {
                    return !self.follows_pointer(place);
                }
                (self.input, self.failure) = (candidate, failure);
                return true;
            }
        }
        false
    }

    /// Whether a bad access, which null and zeros alike lead to, moves with what is pointed at.
    fn follows_pointer(&mut self, place: &Place) -> bool {
        let junk = Value::Bytes(vec![0x58; AMPLE as usize]);
        self.failure.signature.kind == outcome::BAD_ACCESS
            && matches!(self.run_with(place, junk).1, Outcome::Failed(failure, _)
                if failure.site == self.failure.site && failure.message != self.failure.message)
    }

    /// The lessons to draw, if the failure is the fuzzer's own doing.
    fn excuse(&mut self) -> Option<Vec<Lesson>> {
        let failure = &self.failure;
        let is_named = |value: &Value| matches!(value, Value::Class(_) | Value::Selector(_));
        // A method that reads past an empty buffer whatever else it is told wants a fixed size.
        if failure.overflows_empty_loan
            || failure.message.contains("Invalid parameter not satisfying")
            || failure.unanswered.is_some() && self.input.any(is_named)
        {
            return Some(Vec::new());
        }
        if misuses_a_life_cycle(self.executor, &self.input, failure) {
            return Some(Vec::new());
        }
        if failure.signature.is_endless() {
            return builds_a_cycle(self.executor.target(), &self.input).then(Vec::new);
        }
        let places = self.input.places();
        let lessons = places.iter().find_map(|place| self.excuse_at(place));
        lessons.or_else(|| aftermath_of_wrong_class(self.executor, &self.input))
    }

    fn excuse_at(&mut self, place: &Place) -> Option<Vec<Lesson>> {
        let (slot, want) = (self.slot_at(place), self.want_at(place)?.clone());
        let is_receiver = place.argument == 0
            && place.path.is_empty()
            && self.executor.target().methods[slot.method].role == Role::Instance;
        let passed = match self.input.get(place)? {
            &Value::Object(kind, _) => Passed::Made(kind),
            Value::Result(_) if !is_receiver => Passed::Instance,
            Value::Bytes(_) if self.is_taken_for_a_struct(place, &want) => return Some(Vec::new()),
            _ => return None,
        };
        let is_copied =
            self.failure.unanswered.and_then(|it| it.kind).is_some_and(
                |kind| matches!(passed, Passed::Made(made) if made.immutable() == kind),
            );
        // What is parsed out of an argument is no copy of it, and may be of any class.
        let is_parsed = |part: &Part| part.format != Format::Objects && !part.range.is_empty();
        if is_copied && !self.parts().iter().any(is_parsed) || self.needs_mutability(place) {
            return Some(vec![Lesson::Rejects(slot, passed)]);
        }
        if want != Want::Object(None) {
            return None;
        }
        if let Some(lessons) = self.class_excuse(place, slot, passed) {
            return Some(lessons);
        }
        let has_document = self.parts().iter().any(is_parsed);
        let is_wrong = brings_a_wrong_class(self.executor, &self.input, &self.failure, place);
        // Another instance may well do, so only a kind is given up.
        let lesson = Some(Lesson::Rejects(slot, passed)).filter(|_| passed != Passed::Instance);
        (is_wrong && !has_document).then(|| Vec::from_iter(lesson))
    }

    /// Whether a `void *` that has no length is followed as if it held pointers.
    fn is_taken_for_a_struct(&self, place: &Place, want: &Want) -> bool {
        let step = &self.input.steps[place.step];
        let ty = &self.executor.target().methods[step.method].parameters[place.argument].ty;
        matches!(
            want,
            Want::Buffer {
                bound: Bound::Unknown,
                ..
            }
        ) && matches!(&ty.kind, crate::encoding::Kind::Pointer(to) if to.size == 0)
            && self.failure.signature.kind == outcome::BAD_ACCESS
    }

    fn needs_mutability(&mut self, place: &Place) -> bool {
        let Some(Value::Object(kind, contents)) = self.input.get(place) else {
            return false;
        };
        let mutable = kind
            .mutable()
            .map(|kind| Value::Object(kind, contents.clone()));
        mutable.is_some_and(|value| matches!(self.run_with(place, value).1, Outcome::Passed))
    }

    /// An object with no ivars and no methods shows whether it is the class that matters.
    fn class_excuse(&mut self, place: &Place, slot: Slot, passed: Passed) -> Option<Vec<Lesson>> {
        let is_refusal =
            [outcome::UNCAUGHT_EXCEPTION, outcome::ABORT].contains(&self.failure.signature.kind);
        match self.run_with(place, Kind::Plain.empty()).1 {
            Outcome::WrongArgument(lessons)
                if lessons.contains(&Lesson::UsesIvars(slot)) && !self.is_of_own_class(place) =>
            {
                Some(lessons)
            }
            // The system reads its state, so it must be of one of the system's classes.
            Outcome::WrongArgument(lessons)
                if self.failure.is_system_access
                    && lessons == [Lesson::Rejects(slot, Passed::Made(Kind::Plain))] =>
            {
                Some(vec![Lesson::Rejects(slot, passed)])
            }
            Outcome::Failed(failure, _)
                if is_refusal && failure.signature == self.failure.signature =>
            {
                let mut others = Kind::ALL.into_iter();
                let another_passes = others
                    .any(|kind| matches!(self.run_with(place, kind.empty()).1, Outcome::Passed));
                let argument = (place, slot, passed);
                refusal_of_class(self.executor, &self.input, &self.failure, argument)
                    .or_else(|| another_passes.then(|| vec![Lesson::Rejects(slot, passed)]))
            }
            _ => None,
        }
    }

    fn is_of_own_class(&self, place: &Place) -> bool {
        let target = self.executor.target();
        let class_of = |step: usize| target.methods[self.input.steps[step].method].class;
        matches!(self.input.get(place), Some(&Value::Result(step))
            if target.methods[self.input.steps[step].method].role != Role::Instance
                && target.inherits(class_of(step), class_of(place.step)))
    }
}

/// The simplest values other than nil.
fn stand_ins(want: &Want) -> Vec<Value> {
    match want {
        Want::Object(class) => {
            let kinds = Kind::ALL.into_iter();
            let suitable = kinds.filter(|kind| class.as_deref().is_none_or(|it| kind.is_a(it)));
            suitable.map(Kind::empty).collect()
        }
        Want::Pointer(_, pointee) => vec![Value::Pointer(Box::new(zero(pointee)))],
        Want::Class => vec![Value::Class("NSObject".to_owned())],
        Want::Block | Want::Function => vec![Value::Callback],
        _ => vec![Value::Bytes(vec![0; AMPLE as usize])],
    }
}

fn zero(want: &Want) -> Value {
    match want {
        Want::Bool | Want::Int { .. } => Value::Int(0),
        Want::Float { .. } => Value::Float(0.0),
        Want::CString => Value::Bytes(Vec::new()),
        Want::Selector => Value::Selector("self".to_owned()),
        Want::Struct(members) => Value::List(members.iter().map(|(.., want)| zero(want)).collect()),
        Want::Nothing => Value::List(Vec::new()),
        _ => Value::Nil,
    }
}
