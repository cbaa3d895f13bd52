//! Darwin's `qsort`: Bentley and McIlroy's quicksort, which turns to a heapsort when it gets too deep.

use std::ops::Range;

use super::{Array, heap};
use crate::machine::{Machine, Result};

/// Up to this many elements are sorted by insertion.
const SMALL: u64 = 7;
/// Above this many, the pivot is chosen from nine samples instead of three.
const LARGE: u64 = 40;

pub fn sort(m: &mut Machine, array: Array) -> Result<()> {
    sort_within(m, array, 2 * array.count.ilog2())
}

fn sort_within(m: &mut Machine, array: Array, depth: u32) -> Result<()> {
    if array.count < 2 {
        return Ok(());
    } else if depth == 0 {
        return heap::sort(m, array);
    } else if array.count <= SMALL {
        return array.insertion_sort(m, u64::MAX).map(drop);
    }
    let pivot = choose_pivot(m, array)?;
    array.swap(m, 0, pivot)?;
    let Partition {
        mut sides,
        has_moved,
    } = partition(m, array)?;
    // What needed no move is probably almost in order.
    if !has_moved && array.insertion_sort(m, 1 + array.count / 4)? {
        return Ok(());
    }
    sides.sort_by_key(|side| side.end - side.start);
    (sides.into_iter()).try_for_each(|side| sort_within(m, array.part(side), depth - 1))
}

fn choose_pivot(m: &mut Machine, array: Array) -> Result<u64> {
    let (middle, last, step) = (array.count / 2, array.count - 1, array.count / 8);
    let mut samples = [0, middle, last];
    if array.count > LARGE {
        for (sample, centre) in samples.iter_mut().zip([step, middle, last - step]) {
            *sample = median(m, array, [centre - step, centre, centre + step])?;
        }
    }
    median(m, array, samples)
}

fn median(m: &mut Machine, array: Array, [first, second, third]: [u64; 3]) -> Result<u64> {
    let rises = array.compare(m, first, second)? < 0;
    let then = array.compare(m, second, third)?;
    if rises && then < 0 || !rises && then > 0 {
        return Ok(second);
    }
    let ends_higher = array.compare(m, first, third)? < 0;
    Ok(if rises == ends_higher { third } else { first })
}

struct Partition {
    /// The elements that are less than the pivot, and those that are greater.
    sides: [Range<u64>; 2],
    has_moved: bool,
}

/// Around the first element. Its equals gather at both ends, and then go to the middle.
fn partition(m: &mut Machine, array: Array) -> Result<Partition> {
    let mut unequal = 1..array.count;
    let mut unseen = unequal.clone();
    let mut has_crossed = false;
    loop {
        while !unseen.is_empty() {
            match array.compare(m, unseen.start, 0)? {
                1.. => break,
                0 => {
                    array.swap(m, unequal.start, unseen.start)?;
                    unequal.start += 1;
                }
                _ => {}
            }
            unseen.start += 1;
        }
        while !unseen.is_empty() {
            match array.compare(m, unseen.end - 1, 0)? {
                ..0 => break,
                0 => {
                    array.swap(m, unseen.end - 1, unequal.end - 1)?;
                    unequal.end -= 1;
                }
                _ => {}
            }
            unseen.end -= 1;
        }
        if unseen.is_empty() {
            break;
        }
        array.swap(m, unseen.start, unseen.end - 1)?;
        (unseen, has_crossed) = (unseen.start + 1..unseen.end - 1, true);
    }
    let (less, greater) = (unseen.start - unequal.start, unequal.end - unseen.end);
    let low = less.min(unequal.start);
    (0..low).try_for_each(|index| array.swap(m, index, unseen.start - low + index))?;
    let high = greater.min(array.count - unequal.end);
    (0..high)
        .try_for_each(|index| array.swap(m, unseen.start + index, array.count - high + index))?;
    Ok(Partition {
        sides: [0..less, array.count - greater..array.count],
        has_moved: has_crossed || unequal != (1..array.count),
    })
}
