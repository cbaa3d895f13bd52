//! A rayon pool with one machine on each thread.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::executor::{Executor, Setup};
use super::target::Target;
use crate::Error;
use crate::machine::Stop;

thread_local! {
    /// A machine cannot move between threads, and rayon gives a thread no state of its own.
    static EXECUTOR: RefCell<Option<Executor>> = const { RefCell::new(None) };
}

pub struct Workers {
    pool: rayon::ThreadPool,
}

impl Workers {
    /// Also gives a note on each class that could not be initialized.
    pub fn start(
        jobs: usize,
        setup: &Setup,
        target: &Arc<Target>,
    ) -> Result<(Self, Vec<String>), Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(|error| {
            Error::before_start(Stop::cannot_load(format!(
                "cannot start {jobs} workers: {error}"
            )))
        })?;
        let workers = Self { pool };
        let started = workers.pool.broadcast(|_| {
            let (executor, notes) = Executor::new(setup, target.clone())?;
            EXECUTOR.set(Some(executor));
            Ok(notes)
        });
        let mut notes: Vec<Vec<String>> = started.into_iter().collect::<Result<_, Error>>()?;
        Ok((workers, notes.pop().unwrap_or_default()))
    }

    /// Does each of `count` jobs on some machine, and gives the results in order. Each worker
    /// takes `batch` jobs at a time, and adds up a tally of its own.
    pub fn map<T: Send, Tally: Default + Send>(
        &self,
        count: usize,
        batch: usize,
        job: impl Fn(&mut Executor, &mut Tally, usize) -> Option<T> + Sync,
    ) -> (Vec<T>, Vec<Tally>) {
        if count == 0 {
            return Default::default();
        }
        let next = AtomicUsize::new(0);
        let work = |executor: &mut Executor| {
            executor.allow(Duration::ZERO);
            let (mut results, mut tally) = (Vec::new(), Tally::default());
            loop {
                let start = next.fetch_add(batch, Ordering::Relaxed);
                if start >= count {
                    return (results, tally);
                }
                for index in start..count.min(start + batch) {
                    results.extend(job(executor, &mut tally, index).map(|result| (index, result)));
                }
            }
        };
        let (results, tallies): (Vec<_>, Vec<_>) = self.all(work).into_iter().unzip();
        let mut results: Vec<_> = results.into_iter().flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        (
            results.into_iter().map(|(_, result)| result).collect(),
            tallies,
        )
    }

    /// Does the job once on every machine.
    pub fn all<T: Send>(&self, job: impl Fn(&mut Executor) -> T + Sync) -> Vec<T> {
        let results =
            (self.pool).broadcast(|_| EXECUTOR.with_borrow_mut(|it| it.as_mut().map(&job)));
        results.into_iter().flatten().collect()
    }

    /// [`Self::map`] for a few long jobs.
    pub fn each<I: Sync, T: Send>(
        &self,
        items: &[I],
        job: impl Fn(&mut Executor, &I) -> T + Sync,
    ) -> Vec<T> {
        self.map(items.len(), 1, |executor, (), index| {
            Some(job(executor, &items[index]))
        })
        .0
    }
}

impl Drop for Workers {
    /// The threads may outlive the pool, and a machine may hold an unpacked archive.
    fn drop(&mut self) {
        self.pool.broadcast(|_| EXECUTOR.set(None));
    }
}
