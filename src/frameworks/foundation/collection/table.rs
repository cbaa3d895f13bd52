//! The hash table of every hashed collection. It lies in guest memory.
//!
//! One block holds the entries in order, then twice as many slots of an open-addressed index into
//! them. Comparing keys runs guest code, so the header is read again after each comparison.
//!
//! Enumeration goes through the entries that have a place in [`Buckets`], and then through the others
//! in the order of their insertion.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use smallvec::SmallVec;

use super::buckets::{Buckets, is_address_hash};
use super::policy::Policy;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Id};

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    key: Id,
    value: Id,
    hash: u64,
    is_live: u32,
    /// Its bucket plus one, or zero.
    place: u32,
}

impl Entry {
    fn bucket(self) -> Option<u32> {
        self.place.checked_sub(1)
    }
}

objc::state!(
    pub struct TableData {
        entries: Ptr<Entry>,
        mutations: u64,
        /// Zero or a power of two.
        capacity: u32,
        /// How many entries have been filled, removed ones included.
        used: u32,
        count: u32,
        /// No live entry comes before this one.
        first: u32,
        buckets: Buckets,
        /// Zero for a table that keeps insertion order.
        has_buckets: u64,
        pub keys: Policy,
        pub values: Policy,
    }
);

impl TableData {
    pub fn new(keys: Policy, values: Policy) -> Self {
        Self {
            keys,
            values,
            ..Self::default()
        }
    }

    /// For a set.
    pub fn of_keys(keys: Policy) -> Self {
        Self::new(keys, Policy::OPAQUE)
    }

    /// Makes an empty table enumerate as a device's does that was made for `capacity` entries.
    pub fn in_device_order(self, capacity: u64) -> Self {
        Self {
            buckets: Buckets::with_capacity(capacity),
            has_buckets: 1,
            ..self
        }
    }

    /// Makes an empty table enumerate as a device's NSMapTable or NSHashTable does.
    pub fn in_scrambled_order(self, capacity: u64) -> Self {
        Self {
            buckets: Buckets::scrambled(capacity),
            has_buckets: 1,
            ..self
        }
    }

    /// The index slots to try for a hash. A slot holds an entry's position plus one, or zero.
    fn probes(self, hash: u64) -> impl Iterator<Item = Ptr<u32>> {
        let slots = Ptr::<u32>::new(self.entries.at(self.capacity.into()).0);
        let size = u64::from(self.capacity) * 2;
        let start = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (0..size).map(move |step| slots.at((start + step) & (size - 1)))
    }

    fn append(&mut self, m: &mut Machine, entry: Entry) -> Result<()> {
        self.entries.at(self.used.into()).write(m, entry)?;
        if let Some(bucket) = entry.bucket() {
            self.buckets.point(m, bucket, self.used)?;
        }
        self.used = self.used.wrapping_add(1);
        self.count = self.count.wrapping_add(1);
        for slot in self.probes(entry.hash) {
            // Taking over a removed entry's slot keeps chains short when one key comes and goes.
            let is_free = match slot.read(m)?.checked_sub(1) {
                Some(position) => self.entries.at(position.into()).read(m)?.is_live == 0,
                None => true,
            };
            if is_free {
                return slot.write(m, self.used);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn live_entries(self, m: &Machine) -> Result<SmallVec<[Entry; 8]>> {
        let used = if self.count == 0 { 0 } else { self.used };
        let bytes = (m.mem).bytes(self.entries.0, u64::from(used) * size_of::<Entry>() as u64)?;
        let entries = bytes.chunks_exact(size_of::<Entry>());
        let entries = entries.map(bytemuck::pod_read_unaligned::<Entry>);
        Ok(entries.filter(|entry| entry.is_live != 0).collect())
    }

    /// Lays the buckets out again, if there is a size to do it at.
    #[inline(always)]
    fn resize_buckets(&mut self, m: &mut Machine, size: Option<u16>) -> Result<()> {
        let Some(size) = size.filter(|_| self.has_buckets != 0) else {
            return Ok(());
        };
        let positions = self.buckets.resize(m, size)?;
        positions.into_iter().try_for_each(|it| self.place(m, it))
    }

    fn place(&mut self, m: &mut Machine, position: u32) -> Result<()> {
        let stored = self.entries.at(position.into());
        let entry = stored.read(m)?;
        let place = self.buckets.fill(m, entry.hash, position)? + 1;
        stored.write(m, Entry { place, ..entry })
    }

    /// Empties a bucket. In a scrambled table, the entries that had been pushed past it move back.
    fn vacate(&mut self, m: &mut Machine, bucket: u32) -> Result<()> {
        self.buckets.vacate(m, bucket)?;
        if !self.buckets.is_scrambled() {
            return Ok(());
        }
        for next in (bucket + 1..self.buckets.len()).chain(0..bucket) {
            let Some(position) = self.buckets.position_at(m, next)? else {
                break;
            };
            self.buckets.vacate(m, next)?;
            self.place(m, position)?;
        }
        Ok(())
    }

    /// Makes sure that one more entry can be appended.
    #[inline(always)]
    fn make_room(&mut self, m: &mut Machine) -> Result<()> {
        match self.used < self.capacity {
            true => Ok(()),
            false => self.grow(m),
        }
    }

    fn grow(&mut self, m: &mut Machine) -> Result<()> {
        let live = self.live_entries(m)?;
        // The buckets tell how many entries the table was made for.
        let expected = match self.buckets.is_scrambled() {
            true => 0,
            false => self.buckets.len().clamp(4, 32).into(),
        };
        let capacity = (live.len() as u64 * 3 / 2 + 2)
            .max(expected)
            .next_power_of_two();
        let block = m.alloc(capacity * (size_of::<Entry>() as u64 + 8))?;
        m.free(self.entries.0)?;
        (self.entries, self.capacity) = (Ptr::new(block), capacity as u32);
        (self.used, self.count, self.first) = (0, 0, 0);
        live.iter().try_for_each(|&entry| self.append(m, entry))
    }
}

#[derive(Clone, Copy)]
pub struct Table(pub Ptr<TableData>);

/// A live entry.
#[derive(Clone, Copy)]
pub struct Found {
    pub position: u32,
    pub key: Id,
    pub value: Id,
}

impl Table {
    pub fn of(object: Id) -> Self {
        Self(TableData::of(object))
    }

    /// Includes entries whose weak key or value has gone.
    pub fn len(self, m: &Machine) -> Result<u64> {
        Ok(self.0.read(m)?.count.into())
    }

    pub fn mutations(self) -> Ptr<u64> {
        self.0.field(offset_of!(TableData, mutations))
    }

    #[inline(always)]
    fn hash(self, m: &mut Machine, key: Id) -> Result<u64> {
        self.0.read(m)?.keys.hash(m, key)
    }

    /// `None` for a removed entry, or one whose weak key or value has gone.
    #[inline(always)]
    fn load(self, m: &mut Machine, position: u32) -> Result<Option<Found>> {
        let data = self.0.read(m)?;
        let entry = data.entries.at(position.into()).read(m)?;
        if entry.is_live == 0 {
            return Ok(None);
        }
        let (key, value) = (
            data.keys.load(m, entry.key)?,
            data.values.load(m, entry.value)?,
        );
        let is_gone =
            data.keys.is_weak() && key.is_nil() || data.values.is_weak() && value.is_nil();
        Ok((!is_gone).then_some(Found {
            position,
            key,
            value,
        }))
    }

    fn find_hashed(self, m: &mut Machine, key: Id, hash: u64) -> Result<Option<Found>> {
        'search: loop {
            let data = self.0.read(m)?;
            for slot in data.probes(hash) {
                let Some(position) = slot.read(m)?.checked_sub(1) else {
                    break;
                };
                if data.entries.at(position.into()).read(m)?.hash != hash {
                    continue;
                }
                let Some(found) = self.load(m, position)? else {
                    continue;
                };
                let is_equal = data.keys.equal(m, key, found.key)?;
                if self.mutations().read(m)? != data.mutations {
                    continue 'search;
                }
                if is_equal {
                    return Ok(Some(found));
                }
            }
            return Ok(None);
        }
    }

    pub fn find(self, m: &mut Machine, key: Id) -> Result<Option<Found>> {
        let data = self.0.read(m)?;
        if data.count == 0 || key.is_nil() && data.keys.holds_objects() {
            return Ok(None);
        }
        let hash = self.hash(m, key)?;
        self.find_hashed(m, key, hash)
    }

    /// Nil for a missing key.
    pub fn get(self, m: &mut Machine, key: Id) -> Result<Id> {
        Ok(self.find(m, key)?.map_or(Id::NIL, |found| found.value))
    }

    /// Adds an entry, unless the key has one: that is then given back.
    pub fn add(self, m: &mut Machine, key: Id, value: Id) -> Result<Option<Found>> {
        let address_hashes = objc::address_hashes(m);
        let hash = self.hash(m, key)?;
        let used_address = objc::address_hashes(m) != address_hashes;
        if let Some(found) = self.find_hashed(m, key, hash)? {
            return Ok(Some(found));
        }
        let data = self.0.read(m)?;
        let has_place =
            data.has_buckets != 0 && !used_address && !is_address_hash(m, data.keys, key, hash)?;
        let mut entry = Entry {
            key: data.keys.acquire(m, key)?,
            value: data.values.acquire(m, value)?,
            hash,
            is_live: 1,
            place: 0,
        };
        if data.used >= data.capacity {
            self.remove_gone(m)?;
        }
        let mut data = self.0.read(m)?;
        data.make_room(m)?;
        data.resize_buckets(m, data.buckets.size_to_hold(data.count.saturating_add(1)))?;
        if has_place {
            entry.place = data.buckets.fill(m, hash, data.used)? + 1;
        }
        data.append(m, entry)?;
        self.commit(m, data).map(|()| None)
    }

    /// An entry that exists keeps its key and its place.
    pub fn set(self, m: &mut Machine, key: Id, value: Id) -> Result<()> {
        self.add(m, key, value)?
            .map_or(Ok(()), |found| self.set_value_at(m, found.position, value))
    }

    pub fn set_value_at(self, m: &mut Machine, position: u32, value: Id) -> Result<()> {
        let value = self.0.read(m)?.values.acquire(m, value)?;
        let data = self.0.read(m)?;
        let place = data.entries.at(position.into());
        let entry = place.read(m)?;
        place.write(m, Entry { value, ..entry })?;
        self.commit(m, data)?;
        data.values.relinquish(m, entry.value)
    }

    /// `key` must equal the one that it replaces.
    pub fn set_key_at(self, m: &mut Machine, position: u32, key: Id) -> Result<()> {
        let key = self.0.read(m)?.keys.acquire(m, key)?;
        let data = self.0.read(m)?;
        let place = data.entries.at(position.into());
        let entry = place.read(m)?;
        place.write(m, Entry { key, ..entry })?;
        self.commit(m, data)?;
        data.keys.relinquish(m, entry.key)
    }

    fn commit(self, m: &mut Machine, mut data: TableData) -> Result<()> {
        data.mutations = data.mutations.wrapping_add(1);
        self.0.write(m, data)
    }

    pub fn remove(self, m: &mut Machine, key: Id) -> Result<()> {
        self.find(m, key)?
            .map_or(Ok(()), |found| self.remove_at(m, found.position))
    }

    pub fn remove_at(self, m: &mut Machine, position: u32) -> Result<()> {
        let mut data = self.0.read(m)?;
        let place = data.entries.at(position.into());
        let entry = place.read(m)?;
        if entry.is_live == 0 {
            return Ok(());
        }
        place.write(m, Entry::default())?;
        data.count = data.count.saturating_sub(1);
        while data.first < data.used && data.entries.at(data.first.into()).read(m)?.is_live == 0 {
            data.first += 1;
        }
        if let Some(bucket) = entry.bucket() {
            data.vacate(m, bucket)?;
        }
        data.resize_buckets(m, data.buckets.size_after_removal(data.count))?;
        self.commit(m, data)?;
        data.keys.relinquish(m, entry.key)?;
        data.values.relinquish(m, entry.value)
    }

    /// Drops the entries whose weak key or value has gone.
    fn remove_gone(self, m: &mut Machine) -> Result<()> {
        let data = self.0.read(m)?;
        let mut position = 0;
        while (data.keys.is_weak() || data.values.is_weak()) && position < self.0.read(m)?.used {
            if self.load(m, position)?.is_none() {
                self.remove_at(m, position)?;
            }
            position += 1;
        }
        Ok(())
    }

    /// The first entry at or after `position`, in the order of insertion.
    pub fn next(self, m: &mut Machine, position: u64) -> Result<Option<Found>> {
        let data = self.0.read(m)?;
        for position in position.max(data.first.into())..data.used.into() {
            if let Some(found) = self.load(m, position as u32)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// One step of an enumeration, whose cursor starts at zero: an entry, and the cursor after it.
    pub fn step(self, m: &mut Machine, mut cursor: u64) -> Result<Option<(Found, u64)>> {
        let data = self.0.read(m)?;
        while let Some((bucket, position)) = data.buckets.next(m, cursor)? {
            cursor = u64::from(bucket) + 1;
            if let Some(found) = self.load(m, position)? {
                return Ok(Some((found, cursor)));
            }
        }
        let buckets = u64::from(data.buckets.len());
        let mut position = cursor.saturating_sub(buckets);
        while data.count > data.buckets.filled()
            && let Some(found) = self.next(m, position)?
        {
            position = u64::from(found.position) + 1;
            if data.entries.at(found.position.into()).read(m)?.place == 0 {
                return Ok(Some((found, buckets + position)));
            }
        }
        Ok(None)
    }

    pub fn entries(self, m: &mut Machine) -> Result<Vec<(Id, Id)>> {
        let (mut entries, mut cursor) = (Vec::with_capacity(self.len(m)?.min(1024) as usize), 0);
        while let Some((found, after)) = self.step(m, cursor)? {
            entries.push((found.key, found.value));
            cursor = after;
        }
        Ok(entries)
    }

    pub fn keys(self, m: &mut Machine) -> Result<Vec<Id>> {
        Ok(self.entries(m)?.into_iter().map(|(key, _)| key).collect())
    }

    /// An owned instance of `class` with the same policies and entries, in the same order.
    pub fn duplicate(self, m: &mut Machine, class: &'static str) -> Result<Id> {
        let data = self.0.read(m)?;
        let (keys, values) = (data.keys.duplicate(m)?, data.values.duplicate(m)?);
        self.duplicate_with(m, class, TableData::new(keys, values))
    }

    /// [`Self::duplicate`] with the policies of `copy`, which must compare keys as this table does.
    pub fn duplicate_with(
        self,
        m: &mut Machine,
        class: &'static str,
        mut copy: TableData,
    ) -> Result<Id> {
        let data = self.0.read(m)?;
        (copy.buckets, copy.has_buckets) = (data.buckets.duplicate(m)?, data.has_buckets);
        // Acquiring can run guest code, so everything is read first.
        let (mut entries, mut position) = (SmallVec::<[_; 8]>::new(), 0);
        while let Some(found) = self.next(m, position)? {
            entries.push((found, data.entries.at(found.position.into()).read(m)?));
            position = u64::from(found.position) + 1;
        }
        for (found, mut entry) in entries {
            entry.key = copy.keys.acquire(m, found.key)?;
            entry.value = copy.values.acquire(m, found.value)?;
            copy.make_room(m)?;
            copy.append(m, entry)?;
        }
        super::cluster::instantiate(m, class, copy)
    }

    pub fn clear(self, m: &mut Machine) -> Result<()> {
        let data = self.0.read(m)?;
        let live = data.live_entries(m)?;
        m.free(data.entries.0)?;
        data.buckets.free(m)?;
        self.commit(
            m,
            TableData {
                mutations: data.mutations,
                buckets: data.buckets.emptied(),
                has_buckets: data.has_buckets,
                ..TableData::new(data.keys, data.values)
            },
        )?;
        live.iter().try_for_each(|entry| {
            data.keys.relinquish(m, entry.key)?;
            data.values.relinquish(m, entry.value)
        })
    }

    pub fn free(self, m: &mut Machine) -> Result<()> {
        self.clear(m)?;
        let data = self.0.read(m)?;
        data.keys.free(m)?;
        data.values.free(m)
    }
}
