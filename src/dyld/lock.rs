//! The recursive lock that `dlopen` and `dlclose` hold while initializers and terminators run.

use crate::machine::layout::IMAGES;
use crate::machine::{Machine, Result, ThreadId, Wait};

/// The program's mach header, which nothing else waits on.
const KEY: u64 = IMAGES.start;

#[derive(Clone, Default)]
struct Holder(Option<ThreadId>);

pub fn locked<T>(m: &mut Machine, body: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
    while let Some(holder) = m.state::<Holder>().and_then(|holder| holder.0) {
        if holder == m.thread_id() {
            return body(m);
        }
        m.wait(Wait {
            key: KEY,
            what: "the loader's lock".to_owned(),
            holder: Some(holder),
            deadline: None,
        })?;
    }
    m.state_mut::<Holder>().0 = Some(m.thread_id());
    let result = body(m);
    m.state_mut::<Holder>().0 = None;
    m.wake_one(KEY);
    result
}
