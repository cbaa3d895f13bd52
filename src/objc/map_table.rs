//! `NXMapTable`: open addressing in guest memory, in the layout that debuggers read.

use bytemuck::{Pod, Zeroable};

use super::log;
use super::types::Imp;
use crate::dyld::{self, Exports};
use crate::machine::{CStr, Machine, Ptr, Result, Stop};

const NOT_A_KEY: u64 = u64::MAX;
const EMPTY: Pair = Pair {
    key: NOT_A_KEY,
    value: 0,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct TableData {
    prototype: Ptr<Prototype>,
    count: u32,
    mask: u32,
    buckets: Ptr<Pair>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Prototype {
    hash: Imp,
    is_equal: Imp,
    free: Imp,
    style: u32,
    padding: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Pair {
    key: u64,
    value: u64,
}

pub type Table = Ptr<TableData>;

/// The functions of `NXStrValueMapPrototype`, which need no call into the guest.
#[derive(Clone, Copy, Default)]
struct StringFunctions {
    hash: Imp,
    is_equal: Imp,
}

pub fn exports(e: &mut Exports) {
    e.symbol("NXStrValueMapPrototype", |m| {
        let hash = Imp(
            m.add_function("_mapStrHash", |m: &mut Machine, _: Table, key: CStr| {
                hash_string(m, key)
            })?,
        );
        let is_equal = Imp(m.add_function(
            "_mapStrIsEqual",
            |m: &mut Machine, _: Table, first: CStr, second: CStr| {
                Ok(i32::from(strings_match(m, first, second)?))
            },
        )?);
        *m.state_mut() = StringFunctions { hash, is_equal };
        static_prototype(m, hash, is_equal)
    });
    e.symbol("NXPtrValueMapPrototype", |m| {
        let hash = m.add_function("_mapPtrHash", |_: &mut Machine, _: Table, key: u64| {
            Ok((key >> 3) as u32)
        })?;
        let is_equal = m.add_function(
            "_mapPtrIsEqual",
            |_: &mut Machine, _: Table, first: u64, second: u64| Ok(i32::from(first == second)),
        )?;
        static_prototype(m, Imp(hash), Imp(is_equal))
    });
    e.function("NXCreateMapTable", create);
    e.function("NXCreateMapTableFromZone", create);
    e.function("NXFreeMapTable", free);
    e.function("NXResetMapTable", reset);
    e.function("NXCompareMapTables", have_same_keys);
    e.function("NXCountMapTable", |m: &mut Machine, table: Table| {
        Ok(table.read(m)?.count)
    });
    e.function(
        "NXMapMember",
        |m: &mut Machine, table: Table, key: u64, value: Ptr<u64>| match find(m, table, key)? {
            (_, Pair { key: NOT_A_KEY, .. }) => Ok(NOT_A_KEY),
            (_, pair) => value.write(m, pair.value).map(|()| pair.key),
        },
    );
    e.function("NXMapGet", |m: &mut Machine, table: Table, key: u64| {
        Ok(find(m, table, key)?.1.value)
    });
    e.function("NXMapInsert", insert);
    e.function("NXMapRemove", remove);
    e.function("NXInitMapState", |m: &mut Machine, table: Table| {
        Ok(table.read(m)?.mask.wrapping_add(1))
    });
    e.function("NXNextMapState", next);
}

fn static_prototype(m: &mut Machine, hash: Imp, is_equal: Imp) -> Result<u64> {
    let free = Imp(m.add_function("_mapNoFree", |_: &mut Machine| Ok(()))?);
    let prototype = Prototype {
        hash: hash.for_guest(m)?,
        is_equal: is_equal.for_guest(m)?,
        free: free.for_guest(m)?,
        ..Prototype::zeroed()
    };
    m.static_value(prototype)
}

fn hash_string(m: &Machine, key: CStr) -> Result<u32> {
    let bytes = if key.is_null() { &[] } else { key.bytes(m)? };
    let hash = (bytes.iter().enumerate()).fold(0, |hash, (index, &byte)| {
        hash ^ u32::from(byte) << (index % 4 * 8)
    });
    Ok((hash & 0xffff ^ hash >> 16)
        .wrapping_mul(65521)
        .wrapping_add(hash))
}

/// Null counts as the empty string.
fn strings_match(m: &Machine, first: CStr, second: CStr) -> Result<bool> {
    let bytes = |key: CStr| {
        if key.is_null() {
            Ok(&[][..])
        } else {
            key.bytes(m)
        }
    };
    Ok(bytes(first)? == bytes(second)?)
}

fn empty_buckets(m: &mut Machine, count: u64) -> Result<Ptr<Pair>> {
    let buckets = Ptr::new(m.alloc(count * size_of::<Pair>() as u64)?);
    (0..count).try_for_each(|index| buckets.at(index).write(m, EMPTY))?;
    Ok(buckets)
}

pub fn create_for_strings(m: &mut Machine) -> Result<Table> {
    let prototype = dyld::system_symbol(m, "NXStrValueMapPrototype")?;
    create(m, Ptr::new(prototype), 16)
}

/// The prototype is too large for registers, so it comes by address.
fn create(m: &mut Machine, prototype: Ptr<Prototype>, capacity: u32) -> Result<Table> {
    let prototype = prototype.read(m)?;
    if [prototype.hash, prototype.is_equal, prototype.free].contains(&Imp::NIL)
        || prototype.style != 0
    {
        log::inform(m, "*** NXCreateMapTable: invalid creation parameters\n")?;
        return Ok(Table::NULL);
    }
    let size = 2u64 << capacity.max(1).ilog2();
    let table = TableData {
        buckets: empty_buckets(m, size)?,
        prototype: Ptr::new(m.alloc_bytes(bytemuck::bytes_of(&prototype))?),
        count: 0,
        mask: (size - 1) as u32,
    };
    m.alloc_bytes(bytemuck::bytes_of(&table)).map(Ptr::new)
}

fn pairs(m: &Machine, table: Table) -> Result<Vec<Pair>> {
    let data = table.read(m)?;
    let mut pairs: Vec<Pair> = m.mem.read_array(data.buckets.0, u64::from(data.mask) + 1)?;
    pairs.retain(|pair| pair.key != NOT_A_KEY);
    Ok(pairs)
}

fn reset(m: &mut Machine, table: Table) -> Result<()> {
    let data = table.read(m)?;
    for pair in pairs(m, table)? {
        m.call::<()>(
            data.prototype.read(m)?.free.0,
            (table, pair.key, pair.value),
        )?;
    }
    (0..=data.mask).try_for_each(|index| data.buckets.at(index.into()).write(m, EMPTY))?;
    table.update(m, |data| data.count = 0)
}

fn free(m: &mut Machine, table: Table) -> Result<()> {
    reset(m, table)?;
    let data = table.read(m)?;
    [data.buckets.0, data.prototype.0, table.0]
        .into_iter()
        .try_for_each(|block| m.free(block))
}

fn have_same_keys(m: &mut Machine, first: Table, second: Table) -> Result<bool> {
    for pair in pairs(m, first)? {
        if find(m, second, pair.key)?.1.key == NOT_A_KEY {
            return Ok(false);
        }
    }
    Ok(first.read(m)?.count == second.read(m)?.count)
}

/// The index and contents of the bucket that holds `key`, or of the empty one where it belongs.
fn find(m: &mut Machine, table: Table, key: u64) -> Result<(u32, Pair)> {
    let data = table.read(m)?;
    let (prototype, strings) = (
        data.prototype.read(m)?,
        m.state::<StringFunctions>().copied().unwrap_or_default(),
    );
    let hash = match prototype.hash.unsigned() {
        function if function == strings.hash => hash_string(m, CStr(key))?,
        function => m.call(function.0, (table, key))?,
    };
    for step in 0..=data.mask {
        let index = hash.wrapping_add(step) & data.mask;
        let pair = data.buckets.at(index.into()).read(m)?;
        let is_place = match prototype.is_equal.unsigned() {
            _ if pair.key == NOT_A_KEY || pair.key == key => true,
            function if function == strings.is_equal => {
                strings_match(m, CStr(pair.key), CStr(key))?
            }
            function => m.call::<i32>(function.0, (table, pair.key, key))? != 0,
        };
        if is_place {
            return Ok((index, pair));
        }
    }
    Err(Stop::abort(format!(
        "the NXMapTable at {:#x} is corrupt: it has no empty bucket",
        table.0
    )))
}

fn set_bucket(m: &mut Machine, table: Table, index: u32, pair: Pair) -> Result<()> {
    table.read(m)?.buckets.at(index.into()).write(m, pair)
}

/// Puts back a pair that is already counted.
fn place(m: &mut Machine, table: Table, pair: Pair) -> Result<()> {
    let (index, _) = find(m, table, pair.key)?;
    set_bucket(m, table, index, pair)
}

/// Gives the value that was replaced.
pub fn insert(m: &mut Machine, table: Table, key: u64, value: u64) -> Result<u64> {
    if key == NOT_A_KEY {
        return log::inform(m, "*** NXMapInsert: invalid key: -1\n").map(|()| 0);
    }
    let (index, old) = find(m, table, key)?;
    if old.key != NOT_A_KEY {
        return set_bucket(m, table, index, Pair { value, ..old }).map(|()| old.value);
    }
    set_bucket(m, table, index, Pair { key, value })?;
    table.update(m, |data| data.count = data.count.wrapping_add(1))?;
    let data = table.read(m)?;
    let size = u64::from(data.mask) + 1;
    if u64::from(data.count) * 4 > size * 3 {
        let (pairs, buckets) = (pairs(m, table)?, empty_buckets(m, size * 2)?);
        table.write(
            m,
            TableData {
                buckets,
                mask: (size * 2 - 1) as u32,
                ..data
            },
        )?;
        pairs
            .into_iter()
            .try_for_each(|pair| place(m, table, pair))?;
        m.free(data.buckets.0)?;
    }
    Ok(0)
}

/// Gives the value that was removed.
pub fn remove(m: &mut Machine, table: Table, key: u64) -> Result<u64> {
    let (index, old) = find(m, table, key)?;
    if old.key == NOT_A_KEY {
        return Ok(0);
    }
    set_bucket(m, table, index, EMPTY)?;
    table.update(m, |data| data.count = data.count.wrapping_sub(1))?;
    // The pairs that follow may have probed past this bucket.
    let data = table.read(m)?;
    for step in 1..=data.mask {
        let index = index.wrapping_add(step) & data.mask;
        let pair = data.buckets.at(index.into()).read(m)?;
        if pair.key == NOT_A_KEY {
            break;
        }
        set_bucket(m, table, index, EMPTY)?;
        place(m, table, pair)?;
    }
    Ok(old.value)
}

fn next(
    m: &mut Machine,
    table: Table,
    state: Ptr<u32>,
    key: Ptr<u64>,
    value: Ptr<u64>,
) -> Result<i32> {
    let buckets = table.read(m)?.buckets;
    for index in (0..state.read(m)?).rev() {
        state.write(m, index)?;
        let pair = buckets.at(index.into()).read(m)?;
        if pair.key != NOT_A_KEY {
            key.write(m, pair.key)?;
            return value.write(m, pair.value).map(|()| 1);
        }
    }
    Ok(0)
}
