//! What a job does, and how it is run.

use super::lanes::{self, Job};
use super::{apply, group, object, queue, source, task};
use crate::dyld::Exports;
use crate::libsystem::block;
use crate::libsystem::cxxabi::terminate_on_exception;
use crate::machine::{Arguments, Machine, Rest, Result};

#[derive(Clone, Copy)]
pub enum Work {
    Call {
        function: u64,
        context: u64,
    },
    /// A heap block, which is released after its one call.
    Block(u64),
    /// Whichever of this source's handlers is due.
    Source(u64),
    /// A share of the iterations of this `dispatch_apply`.
    Apply(u64),
    /// The host code with this ticket.
    Task(u64),
}

impl Work {
    /// Makes work that may outlive the call that it was given to.
    pub fn kept(self, m: &mut Machine) -> Result<Self> {
        match self {
            Self::Block(block) => block::copy(m, block).map(Self::Block),
            _ => Ok(self),
        }
    }

    /// Makes work that leaves its block to the caller.
    pub fn borrowed(self, m: &Machine) -> Result<Self> {
        match self {
            Self::Block(context) => Ok(Self::Call {
                function: block::function(m, context)?,
                context,
            }),
            _ => Ok(self),
        }
    }

    pub fn perform(self, m: &mut Machine, rest: Rest<()>) -> Result<()> {
        match self {
            Self::Call { function, context } => call_with_context(m, function, context, rest),
            Self::Block(block) => {
                let function = block::function(m, block)?;
                rest.then(
                    m,
                    |m, rest| call_with_context(m, function, block, rest),
                    move |m, ()| block::release(m, block),
                )
            }
            Self::Source(source) => source::run_handlers(m, source, rest),
            Self::Task(ticket) => task::run(m, ticket),
            Self::Apply(ticket) => apply::run_iterations(m, ticket),
        }
    }
}

/// A call from libdispatch to the guest's code. No exception gets past it.
pub fn call_out(m: &mut Machine, function: u64, arguments: impl Arguments) -> Result<()> {
    terminate_on_exception(m, Rest::UNKNOWN, |m, _| m.call(function, arguments))
}

/// [`call_out`] for a job's own function, in which a checkpoint can hold the thread.
fn call_with_context(m: &mut Machine, function: u64, context: u64, rest: Rest<()>) -> Result<()> {
    terminate_on_exception(m, rest, |m, rest| rest.call(m, function, &[context]))
}

/// Exports `name`, whose last parameter is a block, and `name_f`, which takes a context and a function.
pub fn export_both(
    e: &mut Exports,
    name: &str,
    body: impl Fn(&mut Machine, u64, Work, Rest<()>) -> Result<()> + Copy + 'static,
) {
    e.function(
        name.to_owned(),
        move |m: &mut Machine, first, block, rest: Rest<()>| {
            body(m, first, Work::Block(block), rest)
        },
    );
    e.function(
        format!("{name}_f"),
        move |m: &mut Machine, first, context, function, rest: Rest<()>| {
            body(m, first, Work::Call { function, context }, rest)
        },
    );
}

/// [`export_both`] for functions with a queue as their second parameter.
pub fn export_both_with_queue(
    e: &mut Exports,
    name: &str,
    body: fn(&mut Machine, u64, u64, Work) -> Result<()>,
) {
    e.function(
        name.to_owned(),
        move |m: &mut Machine, first, queue, block| body(m, first, queue, Work::Block(block)),
    );
    e.function(
        format!("{name}_f"),
        move |m: &mut Machine, first, queue, context, function| {
            body(m, first, queue, Work::Call { function, context })
        },
    );
}

/// Runs a job that every lane has let in.
pub fn run(m: &mut Machine, job: &Job, rest: Rest<()>) -> Result<()> {
    lanes::take_ownership(m, job)?;
    let group = job.group;
    rest.then(
        m,
        |m, rest| queue::as_current(m, job.queue, rest, |m, rest| job.work.perform(m, rest)),
        move |m, ()| match group {
            0 => Ok(()),
            _ => group::leave(m, group),
        },
    )
}

pub fn run_in_pool(m: &mut Machine, job: &Job, rest: Rest<()>) -> Result<()> {
    let runtime = object::runtime(m)?;
    let (token, pop_pool) = ((runtime.push_pool)(m)?, runtime.pop_pool);
    rest.then(
        m,
        |m, rest| run(m, job, rest),
        move |m, ()| pop_pool(m, token),
    )
}

/// Lets go of the queues of a job that has left their lanes.
pub fn release_places(m: &mut Machine, job: &Job) -> Result<()> {
    (job.places.iter()).try_for_each(|&address| object::release(m, address))
}
