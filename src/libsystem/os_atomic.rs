//! `<libkern/OSAtomic.h>`. No thread is preempted inside a host function, so each is atomic.

use std::num::Wrapping;
use std::ops::Add;

use crate::dyld::Exports;
use crate::machine::{HostFunction, Machine, Ptr, Result, Value};

type Logic = fn(u32, u32) -> u32;

pub fn exports(e: &mut Exports) {
    arithmetic::<i32>(e, "32");
    arithmetic::<i64>(e, "64");
    for suffix in ["32", "Int"] {
        with_barrier(
            e,
            &format!("CompareAndSwap{suffix}"),
            compare_and_swap::<u32>,
        );
    }
    for suffix in ["64", "Long", "Ptr"] {
        with_barrier(
            e,
            &format!("CompareAndSwap{suffix}"),
            compare_and_swap::<u64>,
        );
    }
    let operations: [(&str, Logic); 3] = [
        ("Or", |a, b| a | b),
        ("And", |a, b| a & b),
        ("Xor", |a, b| a ^ b),
    ];
    for (name, operation) in operations {
        with_barrier(
            e,
            &format!("{name}32"),
            move |m: &mut Machine, mask, target| {
                Ok(change(m, target, |old| operation(old, mask))?.1)
            },
        );
        with_barrier(
            e,
            &format!("{name}32Orig"),
            move |m: &mut Machine, mask, target| {
                Ok(change(m, target, |old| operation(old, mask))?.0)
            },
        );
    }
    with_barrier(e, "TestAndSet", |m: &mut Machine, bit, bytes| {
        swap_bit(m, bit, bytes, true)
    });
    with_barrier(e, "TestAndClear", |m: &mut Machine, bit, bytes| {
        swap_bit(m, bit, bytes, false)
    });
    e.function("OSMemoryBarrier", |_: &mut Machine| Ok(()));
    e.function(
        "OSAtomicEnqueue",
        |m: &mut Machine, head: Ptr<u64>, item: u64, link: u64| {
            m.mem.write(item.wrapping_add(link), head.read(m)?)?;
            head.write(m, item)
        },
    );
    e.function(
        "OSAtomicDequeue",
        |m: &mut Machine, head: Ptr<u64>, link: u64| {
            let item = head.read(m)?;
            if item != 0 {
                head.write(m, m.mem.read(item.wrapping_add(link))?)?;
            }
            Ok(item)
        },
    );
}

fn with_barrier<S>(e: &mut Exports, name: &str, function: impl HostFunction<S> + Copy) {
    e.function(format!("OSAtomic{name}"), function);
    e.function(format!("OSAtomic{name}Barrier"), function);
}

fn arithmetic<T: Value + From<i8>>(e: &mut Exports, bits: &str)
where
    Wrapping<T>: Add<Output = Wrapping<T>>,
{
    let add = |m: &mut Machine, amount: T, target: Ptr<T>| {
        Ok(change(m, target, |old| (Wrapping(old) + Wrapping(amount)).0)?.1)
    };
    with_barrier(e, &format!("Add{bits}"), add);
    for (name, amount) in [("Increment", 1i8), ("Decrement", -1)] {
        with_barrier(
            e,
            &format!("{name}{bits}"),
            move |m: &mut Machine, target| add(m, amount.into(), target),
        );
    }
}

/// Gives the old value and the new.
fn change<T: Value>(
    m: &mut Machine,
    target: Ptr<T>,
    operation: impl FnOnce(T) -> T,
) -> Result<(T, T)> {
    let old = target.read(m)?;
    let new = operation(old);
    target.write(m, new).map(|()| (old, new))
}

fn compare_and_swap<T: Value + Eq>(
    m: &mut Machine,
    expected: T,
    new: T,
    target: Ptr<T>,
) -> Result<bool> {
    Ok(change(m, target, |old| if old == expected { new } else { old })?.0 == expected)
}

/// Bits count from the top of each byte.
fn swap_bit(m: &mut Machine, bit: u32, bytes: Ptr<u8>, is_set: bool) -> Result<bool> {
    let mask = 0x80 >> (bit % 8);
    let (old, _) = change(m, bytes.at((bit / 8).into()), |old| {
        if is_set { old | mask } else { old & !mask }
    })?;
    Ok(old & mask != 0)
}
