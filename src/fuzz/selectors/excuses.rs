//! Failures that come of how the fuzzer used a class, and that no caller would bring about.

use super::executor::Executor;
use super::input::{Input, Place, Step};
use super::knowledge::{Lesson, Passed, Slot};
use super::method::{Method, Role};
use super::outcome::{self, Failure, Outcome};
use super::target::Target;
use super::value::{Kind, Value};
use crate::machine::{Machine, Result};
use crate::objc::inquiries::Inquiries;
use crate::objc::{self, Class};

/// Whether the input makes an object, or ends one, in a way that its class does not offer.
pub fn misuses_a_life_cycle(executor: &mut Executor, input: &Input, failure: &Failure) -> bool {
    let linked = executor.linked.clone();
    let method = |position: usize| &linked.target.methods[input.steps[position].method];
    // A class that has a better initializer may forbid plain -init by raising.
    let is_forbidden = |method: &Method| {
        let class = &linked.target.classes[method.class];
        method.selector == "init"
            && method.address == Some(failure.signature.function)
            && failure.signature.kind == outcome::UNCAUGHT_EXCEPTION
            && !is_from_foundation(failure)
            && (class.initializers.len() > 1 || !class.subclasses.is_empty())
    };
    (0..input.steps.len()).any(|position| {
        let method = method(position);
        method.skips_initializer
            || input.steps.len() == 1 && is_forbidden(method)
            || stands_for_dealloc(executor, input, position)
    })
}

/// Whether Foundation raised it over something that it was given.
fn is_from_foundation(failure: &Failure) -> bool {
    failure.unanswered.is_some() || failure.message.contains(": *** ")
}

/// A method that is swizzled with -dealloc frees its receiver when it is sent by its own name.
fn stands_for_dealloc(executor: &mut Executor, input: &Input, position: usize) -> bool {
    let linked = executor.linked.clone();
    let method = &linked.target.methods[input.steps[position].method];
    if method.role != Role::Instance || method.parameters.len() != 1 || method.result.size != 0 {
        return false;
    }
    // One that is installed in other classes is known only by its name.
    if method.selector.ends_with("_dealloc") {
        return true;
    }
    let steps = input.steps[..position].to_vec();
    let (class, address) = (linked.classes[method.class], method.address);
    matches!(executor.run(&Input { steps }), Outcome::Passed)
        && (executor.machine().enter(|m| dealloc_of(m, class)))
            .is_ok_and(|imp| imp.is_some() && imp == address)
}

fn dealloc_of(m: &mut Machine, class: Class) -> Result<Option<u64>> {
    let selector = objc::selector(m, "dealloc")?;
    let method = class.method(m, selector)?;
    method.map(|it| Ok(it.imp(m)?.unsigned().0)).transpose()
}

/// Lessons, if the function that failed had just found the argument at `place` to be of none of the
/// classes that it takes.
pub fn refusal_of_class(
    executor: &mut Executor,
    input: &Input,
    failure: &Failure,
    (place, slot, passed): (&Place, Slot, Passed),
) -> Option<Vec<Lesson>> {
    let is_same =
        |outcome: &Outcome| matches!(outcome, Outcome::Failed(it, _) if it.site == failure.site);
    if is_from_foundation(failure) || !is_same(&executor.run_logged(input).0) {
        return None;
    }
    let m = &executor.emulator.machine;
    let loans = executor.linked.progress.loans.borrow().clone();
    let refusals = m.state::<Inquiries>()?.mismatches.iter().filter(|it| {
        (loans.iter()).any(|loan| loan.slot == slot && loan.address == it.object.0)
            && outcome::function_start(m, it.asker) == failure.signature.function
    });
    let classes = Vec::from_iter(refusals.map(|it| it.class.clone()));
    let mut suitable =
        (Kind::ALL.into_iter()).filter(|kind| classes.iter().any(|it| kind.is_a(it)));
    if classes.is_empty()
        || suitable.any(|kind| is_same(&executor.run(&input.with(place, kind.empty()))))
    {
        return None;
    }
    let known = (classes.iter()).filter_map(|it| executor.target().classes.get_index_of(it));
    let mut lessons = Vec::from_iter(known.map(|class| Lesson::Takes(slot, class)));
    lessons.push(Lesson::Rejects(slot, passed));
    Some(lessons)
}

/// Lessons, if an earlier result was sent a message that it does not answer, and the failure came
/// after: as in a copy of it, or in the guest's own handler of uncaught exceptions.
pub fn aftermath_of_wrong_class(executor: &mut Executor, input: &Input) -> Option<Vec<Lesson>> {
    executor.run(input);
    let slot = executor.linked.progress.refused.get()?;
    Some(vec![Lesson::Rejects(slot, Passed::Instance)])
}

/// Whether Foundation or the runtime refused an object's class, and the argument at `place`, whose
/// class is not declared, may well have brought that object. The latest run was of `input`.
pub fn brings_a_wrong_class(
    executor: &Executor,
    input: &Input,
    failure: &Failure,
    place: &Place,
) -> bool {
    let target = executor.target();
    let parameter = &target.methods[input.steps[place.step].method].parameters[place.argument];
    let likely = parameter
        .likely_class
        .as_deref()
        .filter(|_| place.path.is_empty());
    let is_refusal =
        failure.unanswered.is_some() || failure.message.contains("Invalid type in JSON write");
    is_refusal
        && match input.get(place) {
            Some(&Value::Result(step)) => {
                let yielded = executor.linked.progress.yielded.borrow();
                let class = yielded.iter().find(|it| it.0 == input.steps[step].method);
                let likely = likely.and_then(|name| target.classes.get_index_of(name));
                class
                    .is_some_and(|&(_, class)| !likely.is_some_and(|it| target.inherits(class, it)))
            }
            Some(&Value::Object(kind, _)) => {
                kind != Kind::Plain
                    && likely.is_some_and(|it| {
                        !kind.is_a(it) && Kind::ALL.iter().any(|other| other.is_a(it))
                    })
            }
            _ => false,
        }
}

/// Whether an object may have been given itself to hold, if only by way of others.
pub fn builds_a_cycle(target: &Target, input: &Input) -> bool {
    let steps = &input.steps;
    let is_result = |value: &Value| matches!(value, Value::Result(_));
    let passes_one = |step: &Step| {
        let receivers = usize::from(target.methods[step.method].role == Role::Instance);
        step.arguments
            .iter()
            .skip(receivers)
            .any(|value| value.any(&is_result))
    };
    if !steps.iter().any(passes_one) {
        return false;
    }
    // What an instance method returns counts as a part of its receiver.
    let mut owners = Vec::new();
    // For each owner, a bit for each that it may reach.
    let mut reached = vec![0u64; steps.len()];
    for (position, step) in steps.iter().enumerate() {
        let role = target.methods[step.method].role;
        let (owner, passed) = match (role, &step.arguments[..]) {
            (Role::Instance, [Value::Result(receiver), rest @ ..]) => (owners[*receiver], rest),
            // It may well give the same object each time.
            (Role::Class, none @ []) => {
                let first = steps.iter().position(|it| it.method == step.method);
                (first.unwrap_or(position), none)
            }
            (_, all) => (position, all),
        };
        owners.push(owner);
        for (earlier, its_owner) in owners[..position].iter().enumerate() {
            let is_it = |value: &Value| *value == Value::Result(earlier);
            if passed.iter().any(|value| value.any(&is_it)) {
                reached[owner] |= 1 << its_owner;
            }
        }
    }
    for middle in 0..steps.len() {
        let onward = reached[middle];
        for bits in reached.iter_mut().filter(|bits| **bits >> middle & 1 == 1) {
            *bits |= onward;
        }
    }
    (reached.iter().zip(0..)).any(|(bits, owner)| bits >> owner & 1 == 1)
}
