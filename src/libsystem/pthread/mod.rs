//! `<pthread.h>`.

mod attributes;
mod cancel;
mod cond;
mod keys;
mod lifecycle;
mod mutex;
mod queries;
mod rwlock;

use super::errno::EINVAL;
use super::waiting;
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Rest, Result};

pub use cancel::refuse_if_cancelled;
pub use keys::on_thread_exit;
pub use lifecycle::{start, start_thread};
pub use queries::{
    MAIN_THREAD_NUMBER, QOS_CLASS_DEFAULT, QOS_CLASS_USER_INTERACTIVE, is_qos_class,
    name_and_priority, set_qos_class,
};

const ONCE_SIGNATURE: u64 = 0x30b1_bcba;

pub fn exports(e: &mut Exports) {
    attributes::exports(e);
    cancel::exports(e);
    cond::exports(e);
    keys::exports(e);
    lifecycle::exports(e);
    mutex::exports(e);
    queries::exports(e);
    rwlock::exports(e);
    e.function("pthread_once", once);
    // The guest cannot fork, so no handler is ever due.
    e.function("pthread_atfork", |_: &mut Machine| Ok(0));
}

fn once(m: &mut Machine, token: Ptr<u64>, function: u64, rest: Rest<i32>) -> Result<i32> {
    if token.read(m)? != ONCE_SIGNATURE {
        return Ok(EINVAL);
    }
    rest.ignoring(m, |m, rest| {
        waiting::once(m, "LIBPLATFORM", token.at(1), rest, move |m, rest| {
            rest.call(m, function, &[])
        })
    })
}
