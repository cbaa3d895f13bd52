//! Dispatch semaphores. A signal goes straight to the longest waiter, if there is one.

use super::lanes::Lane;
use super::object::{self, Kind};
use super::{misuse, time};
use crate::dyld::Exports;
use crate::machine::{Machine, Rest, Result};

#[derive(Clone)]
pub struct Semaphore {
    count: u64,
    first_count: u64,
}

pub fn exports(e: &mut Exports) {
    e.function(
        "dispatch_semaphore_create",
        |m: &mut Machine, count: i64| {
            let Ok(count) = u64::try_from(count) else {
                return Ok(0);
            };
            let kind = Kind::Semaphore(Semaphore {
                count,
                first_count: count,
            });
            object::create(m, "semaphore", kind, 0, Lane::default())
        },
    );
    e.function("dispatch_semaphore_signal", |m: &mut Machine, address| {
        find(m, address)?;
        let was_taken = m.wake_one(address);
        find(m, address)?.count += u64::from(!was_taken);
        Ok(i64::from(was_taken))
    });
    e.function(
        "dispatch_semaphore_wait",
        |m: &mut Machine, address, timeout, rest: Rest<i64>| {
            let semaphore = find(m, address)?;
            if semaphore.count == 0 {
                return time::wait_until(m, "dispatch semaphore", address, timeout, rest);
            }
            semaphore.count -= 1;
            Ok(0)
        },
    );
}

fn find(m: &mut Machine, address: u64) -> Result<&mut Semaphore> {
    match object::find(m, address).map(|object| &mut object.kind) {
        Ok(Kind::Semaphore(semaphore)) => Ok(semaphore),
        _ => Err(object::wrong_kind(address, "semaphore")),
    }
}

impl Semaphore {
    pub fn dispose(self) -> Result<()> {
        if self.count < self.first_count {
            return Err(misuse("Semaphore object deallocated while in use"));
        }
        Ok(())
    }
}
