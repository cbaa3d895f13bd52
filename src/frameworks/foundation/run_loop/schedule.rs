//! What each run loop holds. Nothing here calls the guest, so no other thread can come between.

use imbl::{OrdMap, OrdSet};

use super::perform::Task;
use crate::libsystem::dispatch::MAIN_QUEUE_KEY;
use crate::machine::Machine;
use crate::objc::{self, Id};

pub const DEFAULT_MODE: &str = "kCFRunLoopDefaultMode";
pub const COMMON_MODES: &str = "kCFRunLoopCommonModes";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Timer,
    Source,
    Observer,
}

/// The kind, then a timer's clock time or another item's order, then the order of arrival.
type Place = (Kind, i64, u64);

#[derive(Clone)]
pub struct Member {
    /// Owned.
    pub item: Id,
    modes: OrdSet<String>,
}

#[derive(Clone)]
pub struct Run {
    pub mode: String,
    pub is_stopped: bool,
}

#[derive(Clone, Default)]
pub struct Schedule {
    pub is_main: bool,
    /// Those besides the default mode.
    pub common_modes: OrdSet<String>,
    pub members: OrdMap<Place, Member>,
    places: OrdMap<Id, Place>,
    pub tasks: OrdMap<u64, Task>,
    pub arrivals: u64,
    /// The innermost is last.
    pub runs: Vec<Run>,
    pub is_woken: bool,
    pub is_waiting: bool,
}

objc::state!(
    pub struct RunLoop {
        #[host]
        schedule: Schedule,
    }
);

pub fn of(m: &mut Machine, run_loop: Id) -> &mut Schedule {
    RunLoop::schedule.get_mut(m, run_loop)
}

/// `None` until something has used it.
#[inline]
pub fn of_main_thread(m: &Machine) -> Option<&Schedule> {
    RunLoop::schedule.find(m, |schedule| schedule.is_main)
}

pub fn take(m: &mut Machine, run_loop: Id) -> Option<Schedule> {
    RunLoop::schedule.take(m, run_loop)
}

pub fn loops_with(m: &Machine, item: Id) -> Vec<Id> {
    let all = RunLoop::schedule.all(m);
    all.filter(|(_, schedule)| schedule.places.contains_key(&item))
        .map(|(run_loop, _)| run_loop)
        .collect()
}

pub fn wake(m: &mut Machine, run_loop: Id) {
    let schedule = of(m, run_loop);
    schedule.is_woken = true;
    if schedule.is_main {
        m.wake_all(MAIN_QUEUE_KEY);
    }
    m.wake_all(run_loop.0);
}

impl Schedule {
    fn is_common(&self, mode: &str) -> bool {
        mode == DEFAULT_MODE || self.common_modes.contains(mode)
    }

    pub fn serves_main_queue(&self, mode: &str) -> bool {
        self.is_main && self.is_common(mode)
    }

    fn covers(&self, modes: &OrdSet<String>, mode: &str) -> bool {
        modes.contains(mode) || modes.contains(COMMON_MODES) && self.is_common(mode)
    }

    /// The items of one kind, in the order in which they are served. `None` stands for any mode.
    pub fn items(&self, kind: Kind, mode: Option<&str>) -> impl Iterator<Item = (i64, Id)> {
        self.members
            .range((kind, i64::MIN, 0)..=(kind, i64::MAX, u64::MAX))
            .filter(move |(_, member)| mode.is_none_or(|mode| self.covers(&member.modes, mode)))
            .map(|(place, member)| (place.1, member.item))
    }

    pub fn tasks_in(&self, mode: &str) -> impl Iterator<Item = (&u64, &Task)> {
        self.tasks
            .iter()
            .filter(move |(_, task)| self.covers(&task.modes, mode))
    }

    /// Observers alone do not keep a run loop running.
    pub fn is_empty(&self, mode: &str) -> bool {
        let has = |kind| self.items(kind, Some(mode)).next().is_some();
        mode == COMMON_MODES
            || !(self.serves_main_queue(mode)
                || has(Kind::Timer)
                || has(Kind::Source)
                || self.tasks_in(mode).next().is_some())
    }

    pub fn modes_of(&self, item: Id) -> Option<&OrdSet<String>> {
        Some(&self.members.get(self.places.get(&item)?)?.modes)
    }

    pub fn contains(&self, item: Id, mode: &str) -> bool {
        self.modes_of(item)
            .is_some_and(|modes| self.covers(modes, mode))
    }

    pub fn add_task(&mut self, task: Task) {
        self.arrivals += 1;
        self.tasks.insert(self.arrivals, task);
    }

    /// Gives whether the item is new to the run loop, which then needs a reference to it.
    pub fn add(&mut self, item: Id, kind: Kind, rank: i64, mode: &str) -> bool {
        let is_new = !self.places.contains_key(&item);
        self.arrivals += 1;
        let place = *self
            .places
            .entry(item)
            .or_insert((kind, rank, self.arrivals));
        let member = self.members.entry(place).or_insert(Member {
            item,
            modes: OrdSet::new(),
        });
        member.modes.insert(mode.to_owned());
        is_new
    }

    /// Gives whether the item has left its last mode.
    pub fn remove(&mut self, item: Id, mode: &str) -> bool {
        let Some(&place) = self.places.get(&item) else {
            return false;
        };
        let has_left = self.members.get_mut(&place).is_some_and(|member| {
            member.modes.remove(mode);
            member.modes.is_empty()
        });
        if has_left {
            self.members.remove(&place);
            self.places.remove(&item);
        }
        has_left
    }

    pub fn set_rank(&mut self, item: Id, rank: i64) {
        if let Some(place) = self.places.get_mut(&item)
            && let Some(member) = self.members.remove(place)
        {
            place.1 = rank;
            self.members.insert(*place, member);
        }
    }
}
