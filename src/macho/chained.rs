//! Reads `LC_DYLD_CHAINED_FIXUPS`.

use object::LittleEndian;
use object::macho::{self, DyldChainedPtrFormat, LinkeditDataCommand};
use object::read::macho::{Fixup, FixupAuth};

use super::error::InTable;
use super::fixups::{FixupList, Problem, Slot};
use super::{Error, PointerAuth, Target};

const TABLE: &str = "chained fixups";

/// The others are for kernels, firmware, the shared cache and 32-bit code.
const USER_FORMATS: [DyldChainedPtrFormat; 5] = [
    macho::DYLD_CHAINED_PTR_ARM64E,
    macho::DYLD_CHAINED_PTR_64,
    macho::DYLD_CHAINED_PTR_64_OFFSET,
    macho::DYLD_CHAINED_PTR_ARM64E_USERLAND,
    macho::DYLD_CHAINED_PTR_ARM64E_USERLAND24,
];

/// What a bind in a chain refers to by number.
pub struct BindTarget {
    pub import: usize,
    pub addend: i64,
}

pub fn read(
    command: &LinkeditDataCommand<LittleEndian>,
    bytes: &[u8],
    list: &mut FixupList,
) -> Result<(), Error> {
    let table = command
        .chained_fixups(LittleEndian, bytes)
        .in_table(TABLE)?;
    let mut targets = Vec::new();
    for entry in table.imports(LittleEndian).in_table(TABLE)? {
        let entry = entry.in_table(TABLE)?;
        let import = list
            .import(entry.name, entry.dylib, entry.weak_import)
            .in_table(TABLE)?;
        targets.push(BindTarget {
            import,
            addend: entry.addend,
        });
    }
    for starts in table.segments(LittleEndian).in_table(TABLE)? {
        let starts = starts.in_table(TABLE)?;
        let format = starts.header().pointer_format.get(LittleEndian);
        if !USER_FORMATS.contains(&format) {
            return Err(Error::Unsupported(format!(
                "chained pointer format {}",
                format.0
            )));
        }
        let segment = starts.index() as usize;
        let contents = list.segment_contents(segment).in_table(TABLE)?;
        for link in starts.fixups(LittleEndian, list.preferred_address(), contents) {
            let (offset, fixup) = link.in_table(TABLE)?;
            add(list, Slot { segment, offset }, fixup, &targets).in_table(TABLE)?;
        }
    }
    Ok(())
}

/// Adds one link of a chain.
pub fn add(
    list: &mut FixupList,
    slot: Slot,
    fixup: Fixup,
    targets: &[BindTarget],
) -> Result<(), Problem> {
    match fixup {
        Fixup::Rebase(rebase) => list.rebase(slot, rebase.target_offset, rebase.auth.map(signing)),
        Fixup::Bind(bind) => {
            let target = targets
                .get(bind.ordinal as usize)
                .ok_or("a bind names an import that does not exist")?;
            let addend = target.addend.wrapping_add(bind.addend.into());
            list.push(
                slot,
                Target::Bind {
                    import: target.import,
                    addend,
                },
                bind.auth.map(signing),
            )
        }
        Fixup::KernelCacheRebase(_) | Fixup::SegmentedRebase(_) => {
            Err("a pointer is in a kernel or firmware format")
        }
    }
}

fn signing(auth: FixupAuth) -> PointerAuth {
    PointerAuth {
        key: auth.key as u8,
        diversity: auth.diversity,
        address_diversity: auth.addr_div,
    }
}
