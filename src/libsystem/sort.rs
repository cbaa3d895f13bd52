//! `qsort` and `bsearch`.

use super::block;
use crate::dyld::Exports;
use crate::machine::{Machine, Result, Stop};

const MAX_ELEMENTS: u64 = 1 << 26;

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

pub fn exports(e: &mut Exports) {
    for name in ["qsort", "mergesort", "heapsort"] {
        e.function(name, |m: &mut Machine, base, count, size, function| {
            sort(m, base, count, size, Comparator::plain(function))
        });
        e.function(
            format!("{name}_b"),
            |m: &mut Machine, base, count, size, block| {
                sort(m, base, count, size, Comparator::block(m, block)?)
            },
        );
    }
    e.function(
        "qsort_r",
        |m: &mut Machine, base, count, size, context, function| {
            sort(
                m,
                base,
                count,
                size,
                Comparator {
                    function,
                    context: Some(context),
                },
            )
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

/// A stable sort that, unlike the standard library's, accepts an order that fails or contradicts
/// itself. The result is always a permutation.
pub fn merge_sort<T: Copy>(
    mut items: Vec<T>,
    mut is_greater: impl FnMut(T, T) -> Result<bool>,
) -> Result<Vec<T>> {
    let mut merged = Vec::with_capacity(items.len());
    let mut width = 1;
    while width < items.len() {
        for pair in items.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let (Some(&a), Some(&b)) = (left.first(), right.first()) {
                let side = if is_greater(a, b)? {
                    &mut right
                } else {
                    &mut left
                };
                merged.extend(side.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut items, &mut merged);
        merged.clear();
        width *= 2;
    }
    Ok(items)
}

fn sort(m: &mut Machine, base: u64, count: u64, size: u64, by: Comparator) -> Result<i32> {
    if count < 2 || size == 0 {
        return Ok(0);
    }
    let len = m.mem.bytes(base, count.saturating_mul(size))?.len() as u64;
    if count > MAX_ELEMENTS {
        return Err(Stop::unimplemented(format!(
            "sorting more than {MAX_ELEMENTS} elements"
        )));
    }
    let element = |index: u32| base + u64::from(index) * size;
    let mut order = merge_sort((0..count as u32).collect(), |a, b| {
        Ok(by.compare(m, element(a), element(b))? > 0)
    })?;
    // Follows each cycle of the permutation, so that no copy of the array is needed.
    let (bytes, size) = (m.mem.bytes_mut(base, len)?, size as usize);
    for start in 0..order.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut order[place], place as u32) as usize;
            if source == start {
                break;
            }
            let (low, high) = bytes.split_at_mut(place.max(source) * size);
            low[place.min(source) * size..][..size].swap_with_slice(&mut high[..size]);
            place = source;
        }
    }
    Ok(0)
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
