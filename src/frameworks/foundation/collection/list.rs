//! A sequence in guest memory that grows and shrinks at either end in amortised constant time.

use std::mem::offset_of;

use smallvec::SmallVec;

use super::policy::Policy;
use super::{read_objects, write_objects};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Id};

objc::state!(
    pub struct ListData {
        /// These two are where a constant array has them.
        count: u64,
        items: Ptr<Id>,
        block: u64,
        capacity: u64,
        mutations: u64,
        policy: Policy,
    }
);

/// The count of mutations of a CoreFoundation collection that may not change.
pub const FROZEN: u64 = 1 << 63;

pub fn refuse_if_frozen(m: &mut Machine, mutations: Ptr<u64>, class: &str) -> Result<()> {
    if mutations.read(m)? != FROZEN {
        return Ok(());
    }
    let reason = format!("{class}: mutating method sent to immutable object");
    Err(crate::frameworks::foundation::raise(
        m,
        "NSInternalInconsistencyException",
        reason,
    ))
}

impl ListData {
    pub fn new(policy: Policy) -> Self {
        Self {
            policy,
            ..Self::default()
        }
    }
}

/// Callers check indices against [`List::len`].
#[derive(Clone, Copy)]
pub struct List(pub Ptr<ListData>);

impl List {
    pub fn of(object: Id) -> Self {
        Self(ListData::of(object))
    }

    pub fn len(self, m: &Machine) -> Result<u64> {
        self.0.field(offset_of!(ListData, count)).read(m)
    }

    pub fn start(self, m: &Machine) -> Result<Ptr<Id>> {
        self.0.field(offset_of!(ListData, items)).read(m)
    }

    pub fn mutations(self) -> Ptr<u64> {
        self.0.field(offset_of!(ListData, mutations))
    }

    pub fn policy(self, m: &Machine) -> Result<Policy> {
        Ok(self.0.read(m)?.policy)
    }

    /// What is stored, which for a weak list is not the object.
    pub fn get(self, m: &Machine, index: u64) -> Result<Id> {
        self.start(m)?.at(index).read(m)
    }

    pub fn items(self, m: &Machine) -> Result<Vec<Id>> {
        read_objects(m, self.start(m)?, self.len(m)?)
    }

    pub fn push(self, m: &mut Machine, object: Id) -> Result<()> {
        self.splice(m, self.len(m)?, 0, &[object])
    }

    /// Replaces `length` items at `index`.
    pub fn splice(self, m: &mut Machine, index: u64, length: u64, objects: &[Id]) -> Result<()> {
        refuse_if_frozen(m, self.mutations(), "__NSCFArray")?;
        let policy = self.policy(m)?;
        let mut added = SmallVec::<[Id; 8]>::from_slice(objects);
        for object in &mut added {
            *object = policy.acquire(m, *object)?;
        }
        // Acquiring can run guest code, which may have changed the list.
        let mut data = self.0.read(m)?;
        let index = index.min(data.count);
        let length = length.min(data.count - index);
        let removed = read_objects(m, data.items.at(index), length)?;
        data.resize_gap(m, index, length, added.len() as u64)?;
        write_objects(m, data.items.at(index), &added)?;
        data.mutations = data.mutations.wrapping_add(1);
        self.0.write(m, data)?;
        removed
            .into_iter()
            .try_for_each(|stored| policy.relinquish(m, stored))
    }

    pub fn free(self, m: &mut Machine) -> Result<()> {
        self.mutations().write(m, 0)?;
        self.splice(m, 0, u64::MAX, &[])?;
        let data = self.0.read(m)?;
        m.free(data.block)?;
        data.policy.free(m)
    }
}

fn move_items(m: &mut Machine, to: Ptr<Id>, from: Ptr<Id>, count: u64) -> Result<()> {
    match count == 0 || to == from {
        true => Ok(()),
        false => m.mem.copy(to.0, from.0, count.saturating_mul(8)),
    }
}

impl ListData {
    /// Turns the `old` slots at `index` into `new` ones, by moving the shorter side.
    fn resize_gap(&mut self, m: &mut Machine, index: u64, old: u64, new: u64) -> Result<()> {
        let after = self.count - index - old;
        let count = (index + after).saturating_add(new);
        let room_before = self.items.0.wrapping_sub(self.block) / 8;
        let room_after = self
            .capacity
            .saturating_sub(room_before)
            .saturating_sub(self.count);
        let (growth, moves_front) = (new.saturating_sub(old), index < after);
        let (items, old_block) = if growth > if moves_front { room_before } else { room_after } {
            let spare = if self.block == 0 { 0 } else { count.max(4) };
            let old_block = self.block;
            self.capacity = count.saturating_add(spare);
            self.block = m.alloc(self.capacity.saturating_mul(8))?;
            let lead = if moves_front {
                spare / 2
            } else {
                room_before.min(spare / 2)
            };
            (Ptr::new(self.block).at(lead), old_block)
        } else if moves_front {
            (self.items.at(old.wrapping_sub(new)), 0)
        } else {
            (self.items, 0)
        };
        move_items(m, items, self.items, index)?;
        move_items(
            m,
            items.at(index).at(new),
            self.items.at(index + old),
            after,
        )?;
        (self.items, self.count) = (items, count);
        m.free(old_block)
    }
}
