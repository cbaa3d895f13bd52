//! Darwin's `mergesort`: McIlroy's, which looks for natural runs and gallops through long ones.

use std::ops::Range;

use super::Array;
use crate::machine::{Machine, Result};

/// A shorter stretch of pairs that all rise, or all fall, is not searched for a run.
const NATURAL_RUN: u64 = 16;
/// Galloping begins when this many more elements in a row come from one run.
const STREAK: u64 = 6;

pub fn sort(m: &mut Machine, array: Array) -> Result<()> {
    array.with_scratch(m, array.count, |m, scratch| {
        let mut ends = first_runs(m, array)?;
        let mut pass = Pass {
            from: array,
            to: scratch,
            gallops: false,
        };
        while ends.len() > 1 {
            let (mut start, mut merged) = (0, Vec::new());
            for pair in ends.chunks(2) {
                let end = pair[pair.len() - 1];
                pass.merge(m, [start..pair[0], pair[0]..end])?;
                merged.push(end);
                start = end;
            }
            ends = merged;
            std::mem::swap(&mut pass.from, &mut pass.to);
        }
        m.mem
            .copy(array.base, pass.from.base, array.count * array.size)
    })
}

/// Puts short runs in order, and gives the end of each.
fn first_runs(m: &mut Machine, array: Array) -> Result<Vec<u64>> {
    // The last four or five elements are one run, which leaves an even number.
    let tail = array.count.saturating_sub(4) & !1;
    array.part(tail..array.count).insertion_sort(m, u64::MAX)?;
    let falls_at =
        |m: &mut Machine, index: u64| array.compare(m, index, index + 1).map(|order| order > 0);
    let (mut ends, mut start) = (Vec::new(), 0);
    let mut falls = tail > 0 && falls_at(m, 0)?;
    while start < tail {
        let mut end = start + 2;
        while end < tail && falls_at(m, end)? == falls {
            end += 2;
        }
        let is_natural = end - start >= NATURAL_RUN;
        for boundary in (start + 2..=end).step_by(2) {
            if !is_natural || boundary == end || falls_at(m, boundary - 1)? != falls {
                if falls {
                    array.part(start..boundary).reverse(m)?;
                }
                ends.push(boundary);
                start = boundary;
            }
        }
        if is_natural && end == tail && !falls_at(m, tail - 1)? {
            ends.pop();
        }
        falls = !falls;
    }
    ends.push(array.count);
    Ok(ends)
}

struct Pass {
    from: Array,
    to: Array,
    /// It carries over from one merge to the next.
    gallops: bool,
}

impl Pass {
    fn merge(&mut self, m: &mut Machine, mut runs: [Range<u64>; 2]) -> Result<()> {
        let (from, to, mut out) = (self.from, self.to, runs[0].start);
        let mut take = |m: &mut Machine, run: &mut Range<u64>, end: u64| {
            let (source, count) = (from.at(run.start), end - run.start);
            (run.start, out) = (end, out + count);
            m.mem.copy(to.at(out - count), source, count * from.size)
        };
        while runs.iter().all(|run| !run.is_empty()) {
            let is_left = from.compare(m, runs[0].start, runs[1].start)? <= 0;
            let [left, right] = &mut runs;
            let (leader, other) = if is_left {
                (left, right)
            } else {
                (right, left)
            };
            // Of equal elements, the left run's go first.
            let precedes = |m: &mut Machine, index: u64| {
                from.compare(m, other.start, index)
                    .map(|order| order >= i32::from(!is_left))
            };
            let end = self.end_of_streak(m, leader.clone(), precedes)?;
            take(m, leader, end)?;
            take(m, other, other.start + 1)?;
        }
        runs.iter_mut().try_for_each(|run| take(m, run, run.end))
    }

    /// The first element of `run` for which `precedes` fails. It holds for the run's first.
    fn end_of_streak(
        &mut self,
        m: &mut Machine,
        run: Range<u64>,
        precedes: impl Fn(&mut Machine, u64) -> Result<bool>,
    ) -> Result<u64> {
        let (mut known, mut bound) = (run.start, run.end);
        while !self.gallops {
            known += 1;
            if known == bound || !precedes(m, known)? {
                return Ok(known);
            }
            self.gallops = known - run.start == STREAK;
        }
        let mut step = 1;
        while known + 1 < bound {
            let overshoots = known + step >= bound;
            let probe = (known + step).min(bound - 1);
            if !precedes(m, probe)? {
                (bound, self.gallops) = (probe, overshoots || step > 1);
                break;
            }
            (known, step) = (probe, step * 2);
        }
        while known + 1 < bound {
            let middle = known.midpoint(bound);
            match precedes(m, middle)? {
                true => known = middle,
                false => bound = middle,
            }
        }
        Ok(bound)
    }
}
