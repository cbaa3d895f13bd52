//! Thread-specific data. A key is the index of one of the thread's slots.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::dyld::{self, Exports};
use crate::libsystem::errno::{EAGAIN, EINVAL};
use crate::machine::{Machine, Ptr, Result};

/// The system libraries divide these among themselves.
const STATIC_KEYS: Range<u64> = 10..256;
const DYNAMIC_KEYS: Range<u64> = 256..768;
const DESTRUCTOR_ROUNDS: usize = 4;

type ExitHandler = fn(&mut Machine) -> Result<()>;

#[derive(Clone, Default)]
struct Keys {
    /// Each key in use, with its destructor or zero.
    destructors: BTreeMap<u64, u64>,
    exit_handlers: Vec<ExitHandler>,
}

pub fn exports(e: &mut Exports) {
    e.function(
        "pthread_key_create",
        |m: &mut Machine, out: Ptr<u64>, destructor: u64| {
            let used = &mut m.state_mut::<Keys>().destructors;
            let Some(key) = DYNAMIC_KEYS.into_iter().find(|key| !used.contains_key(key)) else {
                return Ok(EAGAIN);
            };
            used.insert(key, destructor);
            out.write(m, key).map(|()| 0)
        },
    );
    e.function(
        "pthread_key_init_np",
        |m: &mut Machine, key: u32, destructor: u64| {
            if !STATIC_KEYS.contains(&key.into()) {
                return Ok(EINVAL);
            }
            m.state_mut::<Keys>()
                .destructors
                .insert(key.into(), destructor);
            Ok(0)
        },
    );
    e.function("pthread_key_delete", |m: &mut Machine, key: u64| {
        if !DYNAMIC_KEYS.contains(&key) || m.state_mut::<Keys>().destructors.remove(&key).is_none()
        {
            return Ok(EINVAL);
        }
        for slot in m.slot_of_every_thread(key) {
            slot.write(m, 0)?;
        }
        Ok(0)
    });
    e.function("pthread_getspecific", |m: &mut Machine, key: u64| {
        if key < DYNAMIC_KEYS.end {
            m.thread_slot(key).read(m)
        } else {
            Ok(0)
        }
    });
    e.function(
        "pthread_setspecific",
        |m: &mut Machine, key: u64, value: u64| {
            let exists = STATIC_KEYS.contains(&key)
                || m.state::<Keys>()
                    .is_some_and(|keys| keys.destructors.contains_key(&key));
            if exists {
                m.thread_slot(key).write(m, value).map(|()| 0)
            } else {
                Ok(EINVAL)
            }
        },
    );
}

/// Has every thread that ends call `handler` before each round of key destructors, and after the last.
pub fn on_thread_exit(m: &mut Machine, handler: ExitHandler) {
    m.state_mut::<Keys>().exit_handlers.push(handler);
}

fn run_exit_handlers(m: &mut Machine) -> Result<()> {
    let handlers = m.state::<Keys>().map(|keys| keys.exit_handlers.clone());
    handlers
        .into_iter()
        .flatten()
        .try_for_each(|handler| handler(m))
}

pub fn run_destructors(m: &mut Machine) -> Result<()> {
    run_exit_handlers(m)?;
    for _ in 0..DESTRUCTOR_ROUNDS {
        let mut has_run_any = dyld::destroy_thread_locals(m)?;
        let mut next = 0;
        while let Some((&key, &destructor)) = m
            .state::<Keys>()
            .and_then(|keys| keys.destructors.range(next..).next())
        {
            next = key + 1;
            let slot = m.thread_slot(key);
            let value = slot.read(m)?;
            slot.write(m, 0)?;
            if value != 0 && destructor != 0 {
                m.call::<()>(destructor, (value,))?;
                has_run_any = true;
            }
        }
        if !has_run_any {
            break;
        }
        run_exit_handlers(m)?;
    }
    dyld::free_thread_locals(m)
}
