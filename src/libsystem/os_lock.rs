//! `<os/lock.h>` and `OSSpinLock`.

use super::waiting::{Lock, client_bug, describe};
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Rest, Result, Stop};

fn unfair(address: u64) -> Lock {
    Lock::at("os_unfair_lock", address)
}

fn spin(address: u64) -> Lock {
    Lock::at("OSSpinLock", address)
}

pub fn exports(e: &mut Exports) {
    for name in [
        "os_unfair_lock_lock",
        "os_unfair_lock_lock_with_options",
        "os_unfair_lock_lock_with_flags",
    ] {
        e.function(name, lock);
    }
    e.function("os_unfair_lock_trylock", |m: &mut Machine, address| {
        unfair(address).try_acquire(m)
    });
    e.function("os_unfair_lock_unlock", unlock);
    e.function("os_unfair_lock_assert_owner", |m: &mut Machine, address| {
        require(
            m,
            address,
            true,
            "Assertion failed: Lock unexpectedly not owned by current thread",
        )
    });
    e.function(
        "os_unfair_lock_assert_not_owner",
        |m: &mut Machine, address| {
            require(
                m,
                address,
                false,
                "Assertion failed: Lock unexpectedly owned by current thread",
            )
        },
    );

    e.function(
        "os_unfair_recursive_lock_lock_with_options",
        |m: &mut Machine, address, rest: Rest<()>| {
            if lock_again(m, address)? {
                Ok(())
            } else {
                unfair(address).acquire(m, rest)
            }
        },
    );
    e.function(
        "os_unfair_recursive_lock_trylock",
        |m: &mut Machine, address| Ok(lock_again(m, address)? || unfair(address).try_acquire(m)?),
    );
    e.function("os_unfair_recursive_lock_unlock", recursive_unlock);
    e.function(
        "os_unfair_recursive_lock_tryunlock4objc",
        |m: &mut Machine, address| {
            Ok(unfair(address).is_mine(m)? && recursive_unlock(m, address).map(|()| true)?)
        },
    );
    e.function(
        "os_unfair_recursive_lock_owned",
        |m: &mut Machine, address| unfair(address).is_mine(m),
    );

    e.function(
        "OSSpinLockLock",
        |m: &mut Machine, address, rest: Rest<()>| spin(address).acquire(m, rest),
    );
    e.function("OSSpinLockTry", |m: &mut Machine, address| {
        spin(address).try_acquire(m)
    });
    e.function("OSSpinLockUnlock", |m: &mut Machine, address| {
        spin(address).release(m)
    });
}

fn misuse(m: &Machine, address: u64, message: &str) -> Stop {
    client_bug(
        "LIBPLATFORM",
        format_args!("{message}: {}", describe(m, "lock", address)),
    )
}

fn require(m: &Machine, address: u64, is_mine: bool, message: &str) -> Result<()> {
    if unfair(address).is_mine(m)? == is_mine {
        Ok(())
    } else {
        Err(misuse(m, address, message))
    }
}

fn lock(m: &mut Machine, address: u64, rest: Rest<()>) -> Result<()> {
    require(
        m,
        address,
        false,
        "Trying to recursively lock an os_unfair_lock",
    )?;
    unfair(address).acquire(m, rest)
}

fn unlock(m: &mut Machine, address: u64) -> Result<()> {
    require(
        m,
        address,
        true,
        "Unlock of an os_unfair_lock not owned by current thread",
    )?;
    unfair(address).release(m)
}

/// How often a recursive lock has been taken beyond the first time.
fn extra_holds(address: u64) -> Ptr<u32> {
    Ptr::new(address).at(1)
}

fn lock_again(m: &mut Machine, address: u64) -> Result<bool> {
    let is_mine = unfair(address).is_mine(m)?;
    if is_mine {
        extra_holds(address).update(m, |count| *count = count.wrapping_add(1))?;
    }
    Ok(is_mine)
}

fn recursive_unlock(m: &mut Machine, address: u64) -> Result<()> {
    match extra_holds(address).read(m)?.checked_sub(1) {
        Some(count) if unfair(address).is_mine(m)? => extra_holds(address).write(m, count),
        _ => unlock(m, address),
    }
}
