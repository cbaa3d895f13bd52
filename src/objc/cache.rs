//! The host's side of a method cache: reading, filling, growing and emptying it.

use super::frames::{self, Step};
use super::log::{self, Env};
use super::names::imp_name;
use super::profile::{CacheLayout, ImpEncoding};
use super::runtime::{profile, runtime};
use super::types::{Class, Id, Imp, Sel};
use crate::machine::layout::strip_signature;
use crate::machine::{Machine, Note, Ptr, Result, Stop};
use crate::trace::Event;

pub const CACHE_OFFSET: u64 = 16;
pub const BUCKET_SIZE: u64 = 16;
/// `_objc_empty_cache` serves any empty table up to this capacity.
const EMPTY_CAPACITY: u32 = 1024;
/// Old tables are freed once this many bytes of them have piled up.
const GARBAGE_THRESHOLD: u64 = 32 << 10;
pub const KEY_IB: u8 = 1;

/// A class's `cache_t`, as it was when read.
#[derive(Debug, Clone, Copy)]
pub struct Cache {
    class: Class,
    layout: CacheLayout,
    pub buckets: u64,
    pub mask: u32,
    pub occupied: u32,
}

#[derive(Clone, Default)]
struct Tables {
    garbage: Vec<u64>,
    garbage_bytes: u64,
    /// A shared empty table larger than `_objc_empty_cache`, and its capacity.
    large_empty: (u64, u32),
    /// How many live tables have each power of two as their capacity.
    counts: [u32; 32],
    allocations: u64,
    collections: u64,
}

pub fn allocate_empty_buckets(m: &mut Machine) -> Result<u64> {
    m.alloc_static(u64::from(EMPTY_CAPACITY) * BUCKET_SIZE, BUCKET_SIZE)
}

/// What a send would find in the class's cache. `None` too if the cache is corrupt.
#[inline]
pub fn cached_imp(m: &Machine, class: Class, selector: Sel) -> Option<Imp> {
    let cache = Cache::of(m, class).ok()?;
    let index = cache.probe(m, selector).ok()??;
    Some(cache.entry(m, index).ok()??.1)
}

impl Cache {
    #[inline(always)]
    pub fn of(m: &Machine, class: Class) -> Result<Self> {
        let layout = profile(m).cache;
        let [first, second] = m.mem.read::<[u64; 2]>(class.0.wrapping_add(CACHE_OFFSET))?;
        let occupied = (second >> (8 * (layout.occupied_offset - 24))) as u32;
        Ok(match layout.packs_mask {
            true => Self {
                class,
                layout,
                buckets: first & (u64::MAX >> 16),
                mask: (first >> 48) as u32,
                occupied: occupied & 0xffff,
            },
            false => Self {
                class,
                layout,
                buckets: first,
                mask: second as u32,
                occupied,
            },
        })
    }

    fn store(&self, m: &mut Machine) -> Result<()> {
        let (start, occupied) = (
            self.class.0 + CACHE_OFFSET,
            self.class.0 + self.layout.occupied_offset,
        );
        if self.layout.packs_mask {
            m.mem
                .write(start, self.buckets | u64::from(self.mask) << 48)?;
            return m.mem.write(occupied, self.occupied as u16);
        }
        m.mem.write(start, [self.buckets, u64::from(self.mask)])?;
        m.mem.write(occupied, self.occupied)
    }

    pub fn capacity(&self) -> u32 {
        if self.mask == 0 {
            0
        } else {
            self.mask.saturating_add(1)
        }
    }

    /// A bucket's selector and encoded implementation.
    fn bucket(&self, index: u32) -> (Ptr<Sel>, Ptr<u64>) {
        let address = self.buckets.wrapping_add(u64::from(index) * BUCKET_SIZE);
        let selector_offset = if self.layout.selector_comes_first {
            0
        } else {
            8
        };
        let bucket = Ptr::<u8>::new(address);
        (
            bucket.field(selector_offset),
            bucket.field(8 - selector_offset),
        )
    }

    /// The bucket that holds `selector` or would take it; `None` if all are taken by others.
    #[inline(always)]
    pub fn probe(&self, m: &Machine, selector: Sel) -> Result<Option<u32>> {
        let start = self.home(selector);
        for index in (0..=start)
            .rev()
            .chain((start..self.mask).rev().map(|index| index + 1))
        {
            let found = self.bucket(index).0.read(m)?;
            if found.is_nil() || found == selector {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The bucket where the search for `selector` begins.
    fn home(&self, selector: Sel) -> u32 {
        let hash = if self.layout.hash_mixes_selector {
            selector.0 ^ selector.0 >> 7
        } else {
            selector.0
        };
        hash as u32 & self.mask
    }

    /// What a bucket holds, unless it is empty.
    #[inline(always)]
    pub fn entry(&self, m: &Machine, index: u32) -> Result<Option<(Sel, Imp)>> {
        let (selector, imp) = self.bucket(index);
        let (selector, encoded) = (selector.read(m)?, imp.read(m)?);
        let imp = match self.layout.imp_encoding {
            ImpEncoding::Raw => encoded,
            ImpEncoding::XorClass => encoded ^ self.class.0,
            ImpEncoding::Signed { .. } => strip_signature(encoded),
        };
        Ok((!selector.is_nil()).then_some((selector, Imp(imp))))
    }

    pub fn set_entry(&self, m: &mut Machine, index: u32, selector: Sel, imp: Imp) -> Result<()> {
        let (selector_field, imp_field) = self.bucket(index);
        let encoded = match self.layout.imp_encoding {
            ImpEncoding::Raw => imp.0,
            ImpEncoding::XorClass => imp.0 ^ self.class.0,
            ImpEncoding::Signed {
                from_array_base,
                with_class,
            } => {
                let address = if from_array_base {
                    self.buckets
                } else {
                    imp_field.0
                };
                m.sign(
                    imp.0,
                    KEY_IB,
                    address ^ selector.0 ^ if with_class { self.class.0 } else { 0 },
                )?
            }
        };
        selector_field.write(m, selector)?;
        imp_field.write(m, encoded)
    }

    /// `cache_getImp`.
    pub fn get(&self, m: &Machine, selector: Sel) -> Result<Option<Imp>> {
        let Some(index) = self.probe(m, selector)? else {
            return Ok(None);
        };
        let erased = Imp(runtime(m).messenger.uncached);
        Ok(self
            .entry(m, index)?
            .map(|(_, imp)| imp)
            .filter(|&imp| imp != erased && !imp.is_nil()))
    }

    fn has_room(&self) -> bool {
        let capacity = self.capacity();
        let most = match self.layout.fills_densely {
            true if capacity <= 8 => capacity,
            true => capacity / 8 * 7,
            false => capacity / 4 * 3,
        };
        self.occupied < most
    }

    fn is_shared(&self, m: &Machine) -> bool {
        m.block_size(self.buckets) == 0
    }

    /// Swaps in a table that holds nothing, and copies nothing to it.
    fn replace_table(&mut self, m: &mut Machine, buckets: u64, capacity: u32) -> Result<()> {
        let old = *self;
        (self.buckets, self.mask, self.occupied) = (buckets, capacity.saturating_sub(1), 0);
        self.store(m)?;
        if old.is_shared(m) {
            return Ok(());
        }
        let tables = m.state_mut::<Tables>();
        tables.garbage.push(old.buckets);
        tables.garbage_bytes += u64::from(old.capacity()) * BUCKET_SIZE;
        let count = &mut tables.counts[old.capacity().max(1).ilog2() as usize];
        *count = count.saturating_sub(1);
        if tables.garbage_bytes >= GARBAGE_THRESHOLD {
            collect_garbage(m)?;
        }
        Ok(())
    }

    pub fn reallocate(&mut self, m: &mut Machine, capacity: u32) -> Result<()> {
        let buckets = m.alloc_unchecked(u64::from(capacity) * BUCKET_SIZE)?;
        if log::is_set(m, Env::PRINT_CACHE_SETUP) {
            let tables = m.state_mut::<Tables>();
            tables.counts[capacity.ilog2() as usize] += 1;
            tables.allocations += 1;
        }
        self.replace_table(m, buckets, capacity)
    }

    /// Points at a shared empty table of the same capacity.
    pub fn make_empty(&mut self, m: &mut Machine) -> Result<()> {
        let capacity = self.capacity();
        let buckets = match m.state_mut::<Tables>().large_empty {
            _ if capacity <= EMPTY_CAPACITY => runtime(m).empty_cache,
            (buckets, largest) if capacity <= largest => buckets,
            _ => {
                let buckets = m.alloc_static(u64::from(capacity) * BUCKET_SIZE, BUCKET_SIZE)?;
                m.state_mut::<Tables>().large_empty = (buckets, capacity);
                log::print(m, Env::PRINT_CACHE_SETUP, |_| {
                    Ok(format!(
                        "CACHES: new empty buckets at {buckets:#x} (capacity {capacity})"
                    ))
                })?;
                buckets
            }
        };
        self.replace_table(m, buckets, capacity)
    }

    /// Gives up the table, as the class is going away.
    pub fn discard(&mut self, m: &mut Machine) -> Result<()> {
        let old = *self;
        m.observe(|_| Ok(Note::Disposal { class: old.class.0 }))?;
        self.replace_table(m, runtime(m).empty_cache, 0)?;
        // No send can be in progress to a class that is going away, so its table need not wait.
        let tables = m.state_mut::<Tables>();
        if tables
            .garbage
            .pop_if(|table| *table == old.buckets)
            .is_none()
        {
            return Ok(());
        }
        tables.garbage_bytes -= u64::from(old.capacity()) * BUCKET_SIZE;
        m.free(old.buckets)
    }
}

/// Remembers that `class` answers `selector` with `imp`, once the class is fully initialized.
pub fn fill(m: &mut Machine, class: Class, selector: Sel, imp: Imp, receiver: Id) -> Result<()> {
    let words = [
        class.0,
        selector.0,
        imp.0,
        receiver.0,
        class.0 + CACHE_OFFSET,
    ];
    frames::run(m, Step::Fill, words, |m| {
        if selector.is_nil() || !class.is_initialized(m)? {
            return Ok(());
        }
        frames::run(m, Step::Insert, words, |m| {
            insert(m, class, selector, imp, receiver)
        })
    })
}

/// Reads the cache afresh on both sides of the change, where a debugger may run the guest.
fn grow(m: &mut Machine, class: Class, [old, new]: [u32; 2], frees: bool) -> Result<Cache> {
    let this = class.0 + CACHE_OFFSET;
    frames::run_if(
        m,
        Step::Expand,
        |_| frees.then_some([this]),
        |m| {
            let words = [this, old.into(), new.into(), frees.into()];
            frames::run(m, Step::Reallocate, words, |m| {
                Cache::of(m, class)?.reallocate(m, new)
            })
        },
    )?;
    Cache::of(m, class)
}

fn insert(m: &mut Machine, class: Class, selector: Sel, imp: Imp, receiver: Id) -> Result<()> {
    let mut cache = Cache::of(m, class)?;
    let (layout, capacity) = (cache.layout, cache.capacity());
    if cache.occupied == 0 && cache.is_shared(m) {
        cache = grow(
            m,
            class,
            [capacity, capacity.max(layout.first_capacity)],
            false,
        )?;
    } else if !cache.has_room() {
        let doubled = capacity
            .saturating_mul(2)
            .clamp(layout.first_capacity, layout.max_capacity);
        trace_change(m, class, m.is_internal(), Vec::new(), |m| {
            Ok(Event::Grow {
                class: class.name(m)?,
                meta: class.is_meta(m)?,
                from: capacity,
                to: doubled,
                host: class.is_host(),
            })
        })?;
        cache = grow(m, class, [capacity, doubled], true)?;
    }
    let Some(index) = cache.probe(m, selector)? else {
        return Err(report_corruption(m, receiver, selector, class));
    };
    if cache.get(m, selector)?.is_some() {
        return Ok(());
    }
    cache.occupied += u32::from(cache.entry(m, index)?.is_none());
    cache.store(m)?;
    cache.set_entry(m, index, selector, imp)?;
    super::tracing::repeats::forget(m, class, selector);
    trace_change(m, class, m.is_internal(), Vec::new(), |m| {
        Ok(Event::Fill {
            class: class.name(m)?,
            meta: class.is_meta(m)?,
            selector: selector.name(m)?,
            imp: imp_name(m, imp, selector),
            bucket: index,
            home: cache.home(selector),
            occupied: cache.occupied,
            capacity: cache.capacity(),
            host: class.is_host(),
        })
    })
}

/// `stale` has the buckets of a flush that does not empty the table.
pub fn trace_change(
    m: &mut Machine,
    class: Class,
    is_internal: bool,
    stale: Vec<u32>,
    describe: impl Fn(&mut Machine) -> Result<Event>,
) -> Result<()> {
    m.trace_as(is_internal, &describe)?;
    m.observe(|m| {
        let (class, event) = (class.0, describe(m)?);
        Ok(Note::Cache {
            class,
            event,
            stale,
        })
    })
}

/// Frees old tables. No thread can be inside the messenger, as only user code is preempted.
pub fn collect_garbage(m: &mut Machine) -> Result<()> {
    let tables = m.state_mut::<Tables>();
    tables.collections += 1;
    let (garbage, bytes) = (
        std::mem::take(&mut tables.garbage),
        std::mem::take(&mut tables.garbage_bytes),
    );
    let (counts, allocations, collections) =
        (tables.counts, tables.allocations, tables.collections);
    garbage.into_iter().try_for_each(|table| m.free(table))?;
    if !log::is_set(m, Env::PRINT_CACHE_SETUP) {
        return Ok(());
    }
    log::inform(
        m,
        format!(
            "CACHES: COLLECTING {bytes} bytes ({allocations} allocations, {collections} collections)"
        ),
    )?;
    let (mut total_count, mut total_size) = (0, 0);
    for (slots, count) in (0..)
        .map(|power| 1u64 << power)
        .zip(counts)
        .filter(|&(_, count)| count != 0)
    {
        let size = u64::from(count) * slots * BUCKET_SIZE;
        log::inform(
            m,
            format!("CACHES: {slots:4} slots: {count:4} caches, {size:6} bytes"),
        )?;
        (total_count, total_size) = (total_count + count, total_size + size);
    }
    log::inform(
        m,
        format!("CACHES:      total: {total_count:4} caches, {total_size:6} bytes"),
    )
}

/// `bad_cache`.
pub fn report_corruption(m: &mut Machine, receiver: Id, selector: Sel, class: Class) -> Stop {
    const MESSAGE: &str = "Method cache corrupted. This may be a message to an invalid object, or a memory error somewhere else.";
    let describe = |m: &mut Machine| -> Result<()> {
        let cache = Cache::of(m, class)?;
        let role = if receiver.is_nil() {
            "unused"
        } else {
            "receiver"
        };
        let table = match cache.layout.packs_mask {
            true => format!(
                "buckets and mask {:#x}",
                cache.buckets | u64::from(cache.mask) << 48
            ),
            false => format!("buckets {:#x}, mask {:#x}", cache.buckets, cache.mask),
        };
        let (isa, address) = (class.0, class.0 + CACHE_OFFSET);
        let lines = [
            MESSAGE.to_owned(),
            format!(
                "{role} {:#x}, SEL {:#x}, isa {isa:#x}, cache {address:#x}, {table}, occupied {:#x}",
                receiver.0, selector.0, cache.occupied
            ),
            format!(
                "{role} {} bytes, buckets {} bytes",
                m.block_size(receiver.0),
                m.block_size(cache.buckets)
            ),
            format!("selector '{}'", selector.name(m)?),
            format!("isa '{}'", class.name(m)?),
        ];
        lines.into_iter().try_for_each(|line| log::inform(m, line))
    };
    describe(m).err().unwrap_or_else(|| log::fatal(m, MESSAGE))
}
