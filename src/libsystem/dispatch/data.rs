//! `dispatch_data_t`: bytes that lie in several buffers, which other data may share.

use std::rc::Rc;

use super::lanes::{self, Job, Lane};
use super::object::{self, Kind};
use super::work::Work;
use super::{misuse, queue};
use crate::dyld::{self, Exports};
use crate::libsystem::block;
use crate::machine::{Machine, Ptr, Result};

const EMPTY: &str = "_dispatch_data_empty";
/// The blocks that stand for these destructors are never called.
const STANDARD_DESTRUCTORS: [(&str, Destructor); 3] = [
    ("_dispatch_data_destructor_free", Destructor::Free),
    ("_dispatch_data_destructor_munmap", Destructor::Unmap),
    ("_dispatch_data_destructor_none", Destructor::None),
];

#[derive(Clone, Copy)]
enum Destructor {
    Free,
    Unmap,
    None,
    Block(u64),
}

#[derive(Clone, Copy)]
pub struct Region {
    /// The data that owns the buffer.
    owner: u64,
    /// Of the region's first byte, in the data that lists it.
    offset: u64,
    pub address: u64,
    pub len: u64,
}

#[derive(Clone, Default)]
pub struct Data {
    pub regions: Rc<[Region]>,
    /// With one, it owns its one region. Otherwise it retains the owner of each.
    destructor: Option<Destructor>,
    /// A copy of all the regions that NSData asked for, or zero.
    flattened: u64,
}

impl Data {
    pub fn len(&self) -> u64 {
        self.regions.last().map_or(0, |last| last.offset + last.len)
    }

    /// From the one that holds the byte at `offset`.
    fn regions_from(&self, offset: u64) -> &[Region] {
        &self.regions[self
            .regions
            .partition_point(|region| region.offset + region.len <= offset)..]
    }

    fn copy_to(&self, m: &mut Machine, to: u64) -> Result<()> {
        (self.regions.iter())
            .try_for_each(|region| m.mem.copy(to + region.offset, region.address, region.len))
    }

    pub fn dispose(self, m: &mut Machine, queue: u64) -> Result<()> {
        if self.flattened != 0 {
            m.free(self.flattened)?;
        }
        self.regions
            .iter()
            .try_for_each(|region| match self.destructor {
                Some(destructor) => destructor.run(m, region.address, region.len, queue),
                None => object::release(m, region.owner),
            })
    }
}

impl Destructor {
    fn of(m: &mut Machine, block: u64) -> Result<Self> {
        for (name, destructor) in STANDARD_DESTRUCTORS {
            let variable = dyld::system_symbol(m, name)?;
            if m.mem.read::<u64>(variable)? == block {
                return Ok(destructor);
            }
        }
        block::copy(m, block).map(Self::Block)
    }

    fn run(self, m: &mut Machine, address: u64, len: u64, queue: u64) -> Result<()> {
        match self {
            Self::Free => m.free(address),
            Self::Unmap => {
                dyld::system_symbol(m, "munmap").and_then(|unmap| m.call(unmap, (address, len)))
            }
            Self::None => Ok(()),
            Self::Block(block) => lanes::submit(m, Job::new(queue, Work::Block(block))),
        }
    }
}

pub fn exports(e: &mut Exports) {
    e.symbol(EMPTY, |m| {
        object::create_immortal(
            m,
            "data_empty",
            Kind::Data(Data::default()),
            Lane::default(),
        )
    });
    for (name, _) in STANDARD_DESTRUCTORS {
        e.symbol(name, move |m| {
            let function = m.add_function(name, move |_: &mut Machine| -> Result<()> {
                Err(misuse(format_args!("{name} was called")))
            })?;
            let block = block::make_global(m, function)?;
            m.static_value(block)
        });
    }
    e.function("dispatch_data_create", create);
    e.function("dispatch_data_get_size", data_len);
    e.function("dispatch_data_create_concat", concatenate);
    e.function("dispatch_data_create_subrange", subrange);
    e.function("dispatch_data_create_map", map);
    e.function("dispatch_data_apply", apply);
    e.function("dispatch_data_copy_region", copy_region);
}

pub fn find(m: &mut Machine, address: u64) -> Result<Data> {
    match object::find(m, address).map(|object| &object.kind) {
        Ok(Kind::Data(data)) => Ok(data.clone()),
        _ => Err(object::wrong_kind(address, "data")),
    }
}

pub fn data_len(m: &mut Machine, address: u64) -> Result<u64> {
    Ok(find(m, address)?.len())
}

/// They last as long as the data does.
pub fn contiguous_bytes(m: &mut Machine, address: u64) -> Result<u64> {
    let data = find(m, address)?;
    if let [only] = *data.regions {
        return Ok(only.address);
    } else if data.regions.is_empty() || data.flattened != 0 {
        return Ok(data.flattened);
    }
    let flattened = m.alloc(data.len())?;
    data.copy_to(m, flattened)?;
    object::find(m, address)?.kind = Kind::Data(Data { flattened, ..data });
    Ok(flattened)
}

pub fn empty(m: &mut Machine) -> Result<u64> {
    dyld::system_symbol(m, EMPTY)
}

fn retained(m: &mut Machine, data: u64) -> Result<u64> {
    object::retain(m, data).map(|()| data)
}

fn owning(
    m: &mut Machine,
    address: u64,
    len: u64,
    queue: u64,
    destructor: Destructor,
) -> Result<u64> {
    let owner = object::create(
        m,
        "data",
        Kind::Data(Data::default()),
        queue,
        Lane::default(),
    )?;
    object::find(m, owner)?.kind = Kind::Data(Data {
        regions: [Region {
            owner,
            offset: 0,
            address,
            len,
        }]
        .into(),
        destructor: Some(destructor),
        flattened: 0,
    });
    Ok(owner)
}

pub fn with_bytes(m: &mut Machine, bytes: &[u8]) -> Result<u64> {
    if bytes.is_empty() {
        return empty(m);
    }
    let buffer = m.alloc_bytes(bytes)?;
    owning(m, buffer, bytes.len() as u64, 0, Destructor::Free)
}

fn create(m: &mut Machine, buffer: u64, len: u64, queue: u64, destructor: u64) -> Result<u64> {
    let destructor = (destructor != 0)
        .then(|| Destructor::of(m, destructor))
        .transpose()?;
    let queue = if queue == 0 {
        queue::default_global(m)?
    } else {
        queue
    };
    if buffer == 0 || len == 0 {
        queue::find(m, queue)?;
        destructor
            .unwrap_or(Destructor::None)
            .run(m, buffer, len, queue)?;
        return empty(m);
    }
    if let Some(destructor) = destructor {
        return owning(m, buffer, len, queue, destructor);
    }
    let Some(copy) = m.try_alloc(len, 16) else {
        return Ok(0);
    };
    m.mem.copy(copy, buffer, len)?;
    owning(m, copy, len, queue, Destructor::Free)
}

fn sharing(m: &mut Machine, mut regions: Vec<Region>) -> Result<u64> {
    let mut offset = 0u64;
    for region in &mut regions {
        m.count_host_call()?;
        region.offset = offset;
        offset = (offset.checked_add(region.len))
            .ok_or_else(|| misuse("the size of dispatch data overflows"))?;
        object::retain(m, region.owner)?;
    }
    let data = Data {
        regions: regions.into(),
        destructor: None,
        flattened: 0,
    };
    object::create(m, "data", Kind::Data(data), 0, Lane::default())
}

fn concatenate(m: &mut Machine, first: u64, second: u64) -> Result<u64> {
    match [&*find(m, first)?.regions, &*find(m, second)?.regions] {
        [[], _] => retained(m, second),
        [_, []] => retained(m, first),
        both => sharing(m, both.concat()),
    }
}

pub fn subrange(m: &mut Machine, address: u64, start: u64, len: u64) -> Result<u64> {
    let data = find(m, address)?;
    let end = start.saturating_add(len).min(data.len());
    if start >= end {
        return empty(m);
    } else if len == data.len() && start == 0 {
        return retained(m, address);
    }
    let touched = data
        .regions_from(start)
        .iter()
        .take_while(|region| region.offset < end);
    let regions = Vec::from_iter(touched.map(|region| {
        let skipped = start.saturating_sub(region.offset);
        Region {
            address: region.address.wrapping_add(skipped),
            len: region.len.min(end - region.offset) - skipped,
            ..*region
        }
    }));
    match regions[..] {
        [only] if only.len == find(m, only.owner)?.len() => retained(m, only.owner),
        _ => sharing(m, regions),
    }
}

fn map(m: &mut Machine, address: u64, buffer_out: Ptr<u64>, len_out: Ptr<u64>) -> Result<u64> {
    let data = find(m, address)?;
    let (mapped, buffer) = match *data.regions {
        [] => (address, 0),
        [only] => (retained(m, address)?, only.address),
        _ => match m.try_alloc(data.len(), 16) {
            Some(flat) => {
                data.copy_to(m, flat)?;
                (owning(m, flat, data.len(), 0, Destructor::Free)?, flat)
            }
            None => (0, 0),
        },
    };
    buffer_out.write_unless_null(m, buffer)?;
    len_out.write_unless_null(m, if mapped == 0 { 0 } else { data.len() })?;
    Ok(mapped)
}

fn apply(m: &mut Machine, address: u64, applier: u64) -> Result<bool> {
    let regions = find(m, address)?.regions;
    for region in regions.iter() {
        let holder = if regions.len() == 1 {
            address
        } else {
            region.owner
        };
        if !block::invoke::<bool>(
            m,
            applier,
            (holder, region.offset, region.address, region.len),
        )? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn copy_region(m: &mut Machine, address: u64, location: u64, offset_out: Ptr<u64>) -> Result<u64> {
    let data = find(m, address)?;
    let found = data.regions_from(location).first();
    let (offset, len) = found.map_or((data.len(), 0), |region| (region.offset, region.len));
    offset_out.write(m, offset)?;
    subrange(m, address, offset, len)
}
