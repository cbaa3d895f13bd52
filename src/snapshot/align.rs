//! Pairs the lines that two sequences share, in near-linear time.
//!
//! Myers's algorithm is exact, but quadratic when much differs, and the crates whose licence fits
//! put no bound on it. Here it looks a fixed number of edits ahead, takes the path that got
//! furthest, and goes on from there. Lines that occur once on each side bridge larger gaps.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

/// The result is the best possible up to this many edits. The time is at most this times the length.
const LOOKAHEAD: usize = 128;

/// A position in the old sequence, and one in the new.
type Pair = (usize, usize);

/// What was taken out of the old sequence, and what stands in its place in the new one.
#[derive(Debug, PartialEq)]
pub struct Edit {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

pub fn edits<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<Edit> {
    let (mut edits, mut next) = (Vec::new(), (0, 0));
    for (x, y) in shared(old, new).into_iter().chain([(old.len(), new.len())]) {
        if (x, y) != next {
            edits.push(Edit {
                old: next.0..x,
                new: next.1..y,
            });
        }
        next = (x + 1, y + 1);
    }
    edits
}

fn shared<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<Pair> {
    let mut numbers = FxHashMap::default();
    let numbered = [old, new].map(|lines| {
        Vec::from_iter(lines.iter().map(|line| {
            let next = numbers.len();
            *numbers.entry(line).or_insert(next)
        }))
    });
    let mut counts = vec![[0_u32; 2]; numbers.len()];
    for (side, lines) in numbered.iter().enumerate() {
        lines.iter().for_each(|&line| counts[line][side] += 1);
    }
    // A line that one side lacks pairs with nothing, and would only use up the lookahead.
    let [(old_places, old), (new_places, new)] = numbered.map(|lines| {
        let lines = lines.into_iter().enumerate();
        let common = lines.filter(|&(_, line)| !counts[line].contains(&0));
        common.unzip::<_, _, Vec<_>, Vec<_>>()
    });
    // One line that has moved far is a bad anchor, so try with and without.
    let anchors = anchors(&old, &new, &counts);
    let mut best = between_anchors(&old, &new, &[]);
    if !anchors.is_empty() {
        best = std::cmp::max_by_key(between_anchors(&old, &new, &anchors), best, Vec::len);
    }
    let places = |(x, y): Pair| (old_places[x], new_places[y]);
    best.into_iter().map(places).collect()
}

/// The longest chain, in the same order on both sides, of lines that occur once on each.
fn anchors(old: &[usize], new: &[usize], counts: &[[u32; 2]]) -> Vec<Pair> {
    let mut place_in_new = vec![0; counts.len()];
    for (y, &line) in new.iter().enumerate() {
        place_in_new[line] = y;
    }
    let unique = (0..old.len()).filter(|&x| counts[old[x]] == [1, 1]);
    let unique: Vec<Pair> = unique.map(|x| (x, place_in_new[old[x]])).collect();
    // `ends[n]` is the lowest end of a chain of n + 1.
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::new());
    for (index, &(_, y)) in unique.iter().enumerate() {
        let length = ends.partition_point(|&end| unique[end].1 < y);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let chain = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut chain: Vec<_> = chain.map(|index| unique[index]).collect();
    chain.reverse();
    chain
}

fn between_anchors(old: &[usize], new: &[usize], anchors: &[Pair]) -> Vec<Pair> {
    let (mut pairs, mut at) = (Vec::new(), (0, 0));
    for &end in anchors.iter().chain(&[(old.len(), new.len())]) {
        let (before_old, before_new) = (old[at.0..end.0].iter(), new[at.1..end.1].iter());
        let backwards = before_old.rev().zip(before_new.rev());
        let suffix = backwards.take_while(|(a, b)| a == b).count();
        let stop = (end.0 - suffix, end.1 - suffix);
        while at.0 < stop.0 && at.1 < stop.1 {
            at = advance(&old[..stop.0], &new[..stop.1], at, &mut pairs);
        }
        pairs.extend((stop.0..=end.0).zip(stop.1..=end.1));
        at = (end.0 + 1, end.1 + 1);
    }
    // The end of both sequences served as the last anchor.
    pairs.pop();
    pairs
}

/// Adds the pairs on the best path from `start` within the lookahead, and gives where it ends.
fn advance(old: &[usize], new: &[usize], start: Pair, pairs: &mut Vec<Pair>) -> Pair {
    let (old, new) = (&old[start.0..], &new[start.1..]);
    // After `edits` edits, of which `deletions` took from `old`, `rows[edits][deletions]` is the
    // furthest place reached in `old`. A path may run past an end, where nothing matches.
    let mut rows: Vec<Vec<usize>> = Vec::new();
    let place_in_new = |x: usize, edits: usize, deletions: usize| x + edits - 2 * deletions;
    // Where the last edit leads, and the deletions before it.
    let origin = |above: Option<&Vec<usize>>, deletions: usize| match above {
        None => (0, 0),
        Some(row) if deletions == 0 => (row[0], 0),
        Some(row) => match row.get(deletions) {
            Some(&x) if x > row[deletions - 1] => (x, deletions),
            _ => (row[deletions - 1] + 1, deletions - 1),
        },
    };
    let (mut best, mut furthest) = ((0, 0), 0);
    for edits in 0..=LOOKAHEAD {
        let mut row = Vec::with_capacity(edits + 1);
        for deletions in 0..=edits {
            let (mut x, _) = origin(rows.last(), deletions);
            let mut y = place_in_new(x, edits, deletions);
            while x < old.len() && y < new.len() && old[x] == new[y] {
                (x, y) = (x + 1, y + 1);
            }
            row.push(x);
            // Among equals, lean towards using up the longer side.
            let progress = x.min(old.len()) + y.min(new.len());
            let leans = progress == furthest && edits == best.0 && old.len() > new.len();
            if progress > furthest || leans {
                (best, furthest) = ((edits, deletions), progress);
            }
        }
        rows.push(row);
        if furthest == old.len() + new.len() {
            break;
        }
    }
    let (last_edit, mut deletions) = best;
    let (x, first) = (rows[last_edit][deletions], pairs.len());
    let end = (start.0 + x, start.1 + place_in_new(x, last_edit, deletions));
    for edits in (0..=last_edit).rev() {
        let (from, before) = origin(rows[..edits].last(), deletions);
        let run = (from..rows[edits][deletions]).rev();
        pairs.extend(run.map(|x| (start.0 + x, start.1 + place_in_new(x, edits, deletions))));
        deletions = before;
    }
    pairs[first..].reverse();
    end
}
