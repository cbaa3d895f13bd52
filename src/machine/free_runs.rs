//! The room that large heap blocks have left. Neighbours merge, so blocks of any size can use it.

use std::ops::Range;

use imbl::{OrdMap, OrdSet};

/// Persistent, as every reset copies it.
#[derive(Clone, Default)]
pub(super) struct FreeRuns {
    /// Each run's end, by its start.
    ends: OrdMap<u64, u64>,
    /// Each run's size and start.
    by_size: OrdSet<(u64, u64)>,
}

impl FreeRuns {
    pub fn add(&mut self, mut run: Range<u64>) {
        if run.is_empty() {
            return;
        }
        if let Some(start) = self.start_of_run_ending_at(run.start) {
            self.remove(start);
            run.start = start;
        }
        if let Some(end) = self.remove(run.end) {
            run.end = end;
        }
        self.ends.insert(run.start, run.end);
        self.by_size.insert((run.end - run.start, run.start));
    }

    /// Cuts a block from the smallest run that holds it.
    pub fn take(&mut self, size: u64, alignment: u64) -> Option<u64> {
        let (start, block) = self.by_size.range((size, 0)..).find_map(|&(room, start)| {
            let block = start.checked_next_multiple_of(alignment)?;
            (block - start <= room - size).then_some((start, block))
        })?;
        let end = self.remove(start)?;
        self.add(start..block);
        self.add(block + size..end);
        Some(block)
    }

    pub fn start_of_run_ending_at(&self, end: u64) -> Option<u64> {
        let (&start, &found) = self.ends.get_prev(&end)?;
        (found == end).then_some(start)
    }

    /// Gives the run's end.
    fn remove(&mut self, start: u64) -> Option<u64> {
        let end = self.ends.remove(&start)?;
        self.by_size.remove(&(end - start, start));
        Some(end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_merge_and_the_best_fit_is_cut() {
        let mut runs = FreeRuns::default();
        for run in [10..20, 30..40, 50..55] {
            runs.add(run);
        }
        assert_eq!(runs.take(11, 1), None);
        runs.add(20..30);
        assert_eq!(runs.take(4, 1), Some(50));
        assert_eq!(runs.take(9, 32), None);
        assert_eq!(runs.take(8, 16), Some(16));
        assert_eq!(runs.take(6, 1), Some(10));
        assert_eq!(runs.start_of_run_ending_at(40), Some(24));
        assert_eq!(runs.take(17, 1), None);
    }
}
