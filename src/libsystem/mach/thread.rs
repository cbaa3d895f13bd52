//! `<mach/thread_act.h>`.

use super::codes::{KERN_DENIED, KERN_FAILURE, KERN_INVALID_ARGUMENT};
use super::task::{TIMESHARE, time_value};
use super::{Kern, Record, is_receiving, misdirected, status};
use crate::dyld::Exports;
use crate::libsystem::pthread::{self, MAIN_THREAD_NUMBER};
use crate::libsystem::waiting::thread_of;
use crate::machine::{Machine, Ptr, Rest, Stop, ThreadId};

pub fn exports(e: &mut Exports) {
    e.function("thread_info", |m: &mut Machine, port, flavor, to, count| {
        status(info(m, port, flavor, to, count))
    });
    e.function(
        "thread_get_state",
        |m: &mut Machine, port, flavor, to, count| status(state(m, port, flavor, to, count)),
    );
    e.function(
        "thread_suspend",
        |m: &mut Machine, port, rest: Rest<i32>| match live(m, port) {
            Ok(id) => rest.ignoring(m, |m, rest| m.suspend_thread(id, rest)),
            Err(failure) => status(Err(failure)),
        },
    );
    e.function("thread_resume", |m: &mut Machine, port| {
        status(live(m, port).and_then(|id| {
            if m.suspension_count(id) == 1 && !is_receiving(m, id) {
                pthread::refuse_if_cancelled(m, id)?;
            }
            Ok(m.resume_thread(id).then_some(()).ok_or(KERN_FAILURE)?)
        }))
    });
    // The kernel refuses this for a pthread, which every thread here is.
    e.function("thread_terminate", |m: &mut Machine, port| {
        status(live(m, port).and(Err(KERN_DENIED.into())))
    });
    // As with a pthread's priority, the schedule stays as it is.
    e.function("thread_policy_set", |m: &mut Machine, port| {
        status(live(m, port).map(drop))
    });
    for name in ["thread_switch", "swtch", "swtch_pri"] {
        e.function(name, |m: &mut Machine, rest: Rest<i32>| {
            rest.ignoring(m, |m, rest: Rest<()>| rest.yield_now(m))
        });
    }
}

pub fn live(m: &Machine, port: u32) -> Kern<ThreadId> {
    let id = thread_of(port).filter(|&id| m.stack_of(id).is_some());
    id.ok_or_else(|| misdirected(m, port))
}

fn info(m: &mut Machine, port: u32, flavor: u32, to: u64, count: Ptr<u32>) -> Kern {
    const BASIC: u32 = 3;
    const IDENTIFIER: u32 = 4;
    const EXTENDED: u32 = 5;
    const RUNNING: u32 = 1;
    const WAITING: u32 = 3;
    let id = live(m, port)?;
    let (busy, suspensions) = (m.busy_time_of(id), m.suspension_count(id));
    let is_waiting = suspensions > 0 || m.wait_of(id).is_some();
    let usage = (u128::from(busy) * 1000 / u128::from(m.now().max(1))) as u32;
    let scheduling = [
        usage,
        TIMESHARE,
        if is_waiting { WAITING } else { RUNNING },
        0,
    ];
    let record = Record::default();
    let record = match flavor {
        BASIC => record
            .words(&time_value(busy))
            .words(&[0, 0])
            .words(&scheduling)
            .words(&[suspensions, 0]),
        // No slot names the thread's dispatch queue.
        IDENTIFIER => record.longs(&[MAIN_THREAD_NUMBER + u64::from(id.0), m.slots_of(id), 0]),
        EXTENDED => {
            let (mut name, priority) = pthread::name_and_priority(m, id);
            name.resize(64, 0);
            let name: [u32; 16] = bytemuck::pod_read_unaligned(&name);
            record
                .longs(&[busy, 0])
                .words(&scheduling)
                .words(&[0, priority, priority, 63])
                .words(&name)
        }
        10..=12 => return Err(Stop::unimplemented(format!("thread_info flavor {flavor}")).into()),
        _ => return Err(KERN_INVALID_ARGUMENT.into()),
    };
    record.give_whole(m, to, count, KERN_INVALID_ARGUMENT)
}

fn state(m: &mut Machine, port: u32, flavor: u32, to: u64, count: Ptr<u32>) -> Kern {
    const UNIFIED: u32 = 1;
    const GENERAL: u32 = 6;
    const EXCEPTION: u32 = 7;
    const DEBUG: u32 = 15;
    const VECTOR: u32 = 17;
    /// In the word after the flags: the pointers bear no signature.
    const UNSIGNED: u32 = 1;
    let state = m.state_of_thread(live(m, port)?)?;
    let [flags, control, fp_status] = state.status;
    let general = |record: Record| {
        let words = bytemuck::cast_slice(std::slice::from_ref(&state.general));
        record.words(words).words(&[flags, UNSIGNED])
    };
    let record = Record::default();
    let record = match flavor {
        UNIFIED => general(record.words(&[GENERAL, 68])),
        GENERAL => general(record),
        // No thread that has faulted is seen, and none has a breakpoint.
        EXCEPTION => record.words(&[0; 4]),
        DEBUG => record.words(&[0; 130]),
        VECTOR => record
            .words(bytemuck::cast_slice(&state.vectors))
            .words(&[fp_status, control, 0, 0]),
        0 | 2 | 10 | 27..=50 => {
            return Err(Stop::unimplemented(format!("thread_get_state flavor {flavor}")).into());
        }
        _ => return Err(KERN_INVALID_ARGUMENT.into()),
    };
    record.give_whole(m, to, count, KERN_INVALID_ARGUMENT)
}
