//! `dispatch_apply`: the caller and a few workers share the iterations.

use rustc_hash::FxHashMap;

use super::lanes::{self, Job};
use super::work::{Work, call_out};
use super::{object, queue, submit};
use crate::dyld::Exports;
use crate::libsystem::block;
use crate::machine::{Machine, Rest, Result, Wait};

const MAX_HELPERS: u64 = 3;
/// Tickets are also the keys of waits, so they lie above every address.
const FIRST_TICKET: u64 = 1 << 48;

#[derive(Clone, Copy)]
struct Loop {
    function: u64,
    context: u64,
    count: u64,
    begun: u64,
    finished: u64,
    /// The queue on which helpers are still to be started, or zero.
    helpers_queue: u64,
}

#[derive(Clone, Default)]
struct Loops {
    running: FxHashMap<u64, Loop>,
    made: u64,
}

pub fn exports(e: &mut Exports) {
    e.function("dispatch_apply", |m: &mut Machine, count, queue, block| {
        apply(m, count, queue, block, block::function(m, block)?)
    });
    e.function("dispatch_apply_f", apply);
}

fn apply(m: &mut Machine, count: u64, queue: u64, context: u64, function: u64) -> Result<()> {
    if count == 0 {
        return Ok(());
    }
    let queue = if queue == 0 {
        queue::default_global(m)?
    } else {
        queue
    };
    let mut helpers_queue = queue;
    for address in object::chain(m, queue)? {
        if !object::find(m, address)?.lane.is_concurrent {
            helpers_queue = 0;
        }
    }
    let loops = m.state_mut::<Loops>();
    let ticket = FIRST_TICKET + loops.made;
    loops.made += 1;
    loops.running.insert(
        ticket,
        Loop {
            function,
            context,
            count,
            begun: 0,
            finished: 0,
            helpers_queue,
        },
    );
    submit::sync(m, queue, Work::Apply(ticket), false, Rest::UNKNOWN)
}

fn find(m: &mut Machine, ticket: u64) -> Option<&mut Loop> {
    m.state_mut::<Loops>().running.get_mut(&ticket)
}

/// The first to come is the caller's job, which keeps its place in the queue until all is done.
pub fn run_iterations(m: &mut Machine, ticket: u64) -> Result<()> {
    let Some(&mut Loop {
        function,
        context,
        count,
        begun,
        helpers_queue,
        ..
    }) = find(m, ticket)
    else {
        return Ok(());
    };
    let is_caller = begun == 0;
    if is_caller && helpers_queue != 0 {
        for _ in 0..MAX_HELPERS.min(count - 1) {
            lanes::submit(m, Job::new(helpers_queue, Work::Apply(ticket)))?;
        }
    }
    while let Some(state) = find(m, ticket).filter(|state| state.begun < count) {
        let index = state.begun;
        state.begun += 1;
        call_out(m, function, (context, index))?;
        if let Some(state) = find(m, ticket) {
            state.finished += 1;
            if state.finished == count {
                m.state_mut::<Loops>().running.remove(&ticket);
                m.wake_all(ticket);
            }
        }
    }
    if is_caller && find(m, ticket).is_some() {
        let what = "the other iterations of dispatch_apply".to_owned();
        m.wait(Wait {
            key: ticket,
            what,
            holder: None,
            deadline: None,
        })?;
    }
    Ok(())
}
