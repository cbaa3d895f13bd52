//! `qsort`, `heapsort`, `mergesort` and `bsearch`. Each makes the comparisons that Darwin's does, in
//! the same order, so equal elements end up where they do on a device.

mod heap;
mod merge;
mod quick;

use std::ops::Range;

use super::block;
use super::errno::{EINVAL, with_errno};
use crate::dyld::Exports;
use crate::machine::{Machine, Result};

type Algorithm = fn(&mut Machine, Array) -> Result<()>;

#[derive(Clone, Copy)]
struct Comparator {
    function: u64,
    /// Passed before the two elements.
    context: Option<u64>,
}

impl Comparator {
    fn plain(function: u64) -> Self {
        Self {
            function,
            context: None,
        }
    }

    fn block(m: &Machine, block: u64) -> Result<Self> {
        let function = block::function(m, block)?;
        Ok(Self {
            function,
            context: Some(block),
        })
    }

    fn compare(self, m: &mut Machine, a: u64, b: u64) -> Result<i32> {
        match self.context {
            Some(context) => m.call(self.function, (context, a, b)),
            None => m.call(self.function, (a, b)),
        }
    }
}

#[derive(Clone, Copy)]
struct Array {
    base: u64,
    count: u64,
    size: u64,
    by: Comparator,
}

impl Array {
    fn new([base, count, size]: [u64; 3], by: Comparator) -> Self {
        Self {
            base,
            count,
            size,
            by,
        }
    }

    fn at(self, index: u64) -> u64 {
        self.base + index * self.size
    }

    fn part(self, range: Range<u64>) -> Self {
        Self {
            base: self.at(range.start),
            count: range.end - range.start,
            ..self
        }
    }

    fn compare(self, m: &mut Machine, first: u64, second: u64) -> Result<i32> {
        self.by.compare(m, self.at(first), self.at(second))
    }

    fn copy(self, m: &mut Machine, to: u64, from: u64) -> Result<()> {
        m.mem.copy(self.at(to), self.at(from), self.size)
    }

    fn swap(self, m: &mut Machine, first: u64, second: u64) -> Result<()> {
        let saved =
            smallvec::SmallVec::<[u8; 64]>::from_slice(m.mem.bytes(self.at(first), self.size)?);
        self.copy(m, first, second)?;
        m.mem.write_bytes(self.at(second), &saved)
    }

    fn reverse(self, m: &mut Machine) -> Result<()> {
        (0..self.count / 2).try_for_each(|index| self.swap(m, index, self.count - 1 - index))
    }

    /// Gives up, with `false`, after more than `most_swaps`.
    fn insertion_sort(self, m: &mut Machine, most_swaps: u64) -> Result<bool> {
        let mut swaps = 0;
        for mut place in 1..self.count {
            while place > 0 && self.compare(m, place - 1, place)? > 0 {
                self.swap(m, place - 1, place)?;
                (place, swaps) = (place - 1, swaps + 1);
                if swaps > most_swaps {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Lends room for `count` elements, where the comparator can read them.
    fn with_scratch(
        self,
        m: &mut Machine,
        count: u64,
        body: impl FnOnce(&mut Machine, Self) -> Result<()>,
    ) -> Result<()> {
        let base = m.alloc(count * self.size)?;
        body(
            m,
            Self {
                base,
                count,
                ..self
            },
        )?;
        m.free(base)
    }

    fn sort(self, m: &mut Machine, algorithm: Algorithm) -> Result<()> {
        if self.count < 2 || self.size == 0 {
            return Ok(());
        }
        m.mem
            .bytes(self.base, self.count.saturating_mul(self.size))?;
        algorithm(m, self)
    }

    fn sort_unless(self, m: &mut Machine, is_refused: bool, algorithm: Algorithm) -> Result<i32> {
        with_errno(m, |m| match is_refused {
            true => Err(EINVAL.into()),
            false => Ok(self.sort(m, algorithm).map(|()| 0)?),
        })
    }
}

/// Exports `name`, which takes a function, and `name_b`, which takes a block.
fn export_both(e: &mut Exports, name: &'static str, sort: fn(&mut Machine, Array) -> Result<i32>) {
    e.function(name, move |m: &mut Machine, base, count, size, function| {
        sort(
            m,
            Array::new([base, count, size], Comparator::plain(function)),
        )
    });
    e.function(
        format!("{name}_b"),
        move |m: &mut Machine, base, count, size, block| {
            sort(
                m,
                Array::new([base, count, size], Comparator::block(m, block)?),
            )
        },
    );
}

pub fn exports(e: &mut Exports) {
    export_both(e, "qsort", |m, array| {
        array.sort_unless(m, false, quick::sort)
    });
    export_both(e, "heapsort", |m, array| {
        array.sort_unless(m, array.count > 1 && array.size == 0, heap::sort)
    });
    // Darwin's keeps a pointer in the room of two elements.
    export_both(e, "mergesort", |m, array| {
        array.sort_unless(m, array.size < 4, merge::sort)
    });
    e.function(
        "qsort_r",
        |m: &mut Machine, base, count, size, context, function| {
            let context = Some(context);
            Array::new([base, count, size], Comparator { function, context }).sort(m, quick::sort)
        },
    );
    e.function(
        "bsearch",
        |m: &mut Machine, key, base, count, size, function| {
            search(m, key, base, count, size, Comparator::plain(function))
        },
    );
    e.function(
        "bsearch_b",
        |m: &mut Machine, key, base, count, size, block| {
            search(m, key, base, count, size, Comparator::block(m, block)?)
        },
    );
}

fn search(
    m: &mut Machine,
    key: u64,
    mut base: u64,
    mut count: u64,
    size: u64,
    by: Comparator,
) -> Result<u64> {
    while count != 0 {
        let middle = base.wrapping_add((count / 2).wrapping_mul(size));
        match by.compare(m, key, middle)? {
            0 => return Ok(middle),
            1.. => (base, count) = (middle.wrapping_add(size), (count - 1) / 2),
            _ => count /= 2,
        }
    }
    Ok(0)
}
