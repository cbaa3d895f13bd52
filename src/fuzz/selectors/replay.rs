//! Runs a stored finding again.

use super::executor::{Executor, Setup};
use super::finding::Finding;
use super::input::{Input, Step};
use super::outcome::{Failure, HANG, Outcome};
use super::shortfall::{Cause, Shortfall};
use crate::machine::{Console, Stop};
use crate::{Emulator, Error};

pub enum Replayed {
    /// With the failure as it is now, which may be another one.
    Failed(Box<Failure>, Box<Finding>),
    /// Every message was sent, and returned.
    Passed,
    /// The run shows neither that the bug is there nor that it is gone.
    Unchecked(Shortfall),
}

/// The guest's output and any trace go to our own streams. The trace is still to be ended.
pub fn replay(finding: &Finding, setup: &Setup) -> Result<(Replayed, Emulator), Error> {
    let (target, _) = setup.find_target()?;
    let input = Input::from_stored(&finding.steps, &target).map_err(|problem| {
        let problem = target.bad_function.as_ref().unwrap_or(&problem);
        Error::before_start(Stop::usage(format!(
            "the finding is not for this image: {problem}"
        )))
    })?;
    let (mut executor, _) = Executor::new(setup, target)?;
    executor.machine().console = Console::inherited();
    let replayed = judge(&mut executor, finding, &input);
    let died = |stop| Err(Error::before_start(stop));
    executor.emulator.conclude(&match &replayed {
        Replayed::Passed => Ok(0),
        Replayed::Failed(failure, now) => died(Stop::fault(failure.kind, &now.message)),
        Replayed::Unchecked(it) if it.cause == Cause::Gap => died(Stop::unimplemented(&it.reason)),
        Replayed::Unchecked(it) => Ok(it.cause.exit_status()),
    });
    Ok((replayed, executor.emulator))
}

/// `input` has the finding's steps.
pub fn judge(executor: &mut Executor, finding: &Finding, input: &Input) -> Replayed {
    let shortfall = match executor.run(input) {
        Outcome::Failed(failure, fault) => {
            let now = Finding::new(executor, &failure, fault, input, &finding.origin);
            return Replayed::Failed(failure, Box::new(now));
        }
        Outcome::Passed => doubt(executor, finding, input),
        other => other.shortfall(),
    };
    shortfall.map_or(Replayed::Passed, Replayed::Unchecked)
}

/// What keeps a run that ended well from being a pass.
fn doubt(executor: &mut Executor, finding: &Finding, input: &Input) -> Option<Shortfall> {
    let linked = executor.linked.clone();
    if let Some(position) = finding.first_sent(linked.progress.unsent(input)) {
        let failed =
            |step: &Step| (linked.uninitialized).get(&linked.target.methods[step.method].class);
        let reason = match input.steps[..=position].iter().find_map(failed) {
            Some(failure) => failure.so("+initialize fails"),
            None => Cause::Guest.because("its receiver or an argument is nil, or of another class"),
        };
        let method = &finding.steps[position].method;
        return Some(reason.so(format_args!("{method} was never sent")));
    }
    if finding.kind == HANG && linked.progress.leftovers.outlasted.get().is_some() {
        return Some(Cause::Time.because("work that the messages left behind does not end"));
    }
    let path = (finding.origin.needs.is_none()).then(|| executor.unmounted_file())??;
    Some(Cause::Usage.because(format_args!(
        "the guest looked for {path}, which is not there, and this finding does not record whether its campaign had a --mount; give that again"
    )))
}
