//! Reads the rebase and bind opcodes of `LC_DYLD_INFO`.

use object::LittleEndian;
use object::macho::{self, DyldInfoCommand};
use object::read::macho::{Bind, BindIterator, RebaseIterator};

use super::error::InTable;
use super::fixups::{FixupList, POINTER_SIZE, Slot};
use super::{Error, Target, threaded};

const NOT_A_POINTER: &str = "a fixup is not of pointer type";

pub fn read(
    command: &DyldInfoCommand<LittleEndian>,
    bytes: &[u8],
    list: &mut FixupList,
) -> Result<(), Error> {
    add_rebases(command.rebases(LittleEndian, bytes, POINTER_SIZE), list)?;

    let table = "bind table";
    let opcodes = command.bind_data(LittleEndian, bytes).in_table(table)?;
    if threaded::is_threaded(opcodes) {
        threaded::read(opcodes, list).in_table(table)?;
    } else {
        add_binds(
            command.binds(LittleEndian, bytes, POINTER_SIZE),
            table,
            list,
        )?;
    }
    add_binds(
        command.lazy_binds(LittleEndian, bytes, POINTER_SIZE),
        "lazy bind table",
        list,
    )?;
    add_binds(
        command.weak_binds(LittleEndian, bytes, POINTER_SIZE),
        "weak bind table",
        list,
    )
}

fn add_rebases(rebases: object::Result<RebaseIterator>, list: &mut FixupList) -> Result<(), Error> {
    let table = "rebase table";
    for rebase in rebases.in_table(table)? {
        let rebase = rebase.in_table(table)?;
        if rebase.kind != macho::REBASE_TYPE_POINTER {
            return Err(Error::corrupt(table, NOT_A_POINTER));
        }
        let slot = Slot {
            segment: rebase.segment_index.into(),
            offset: rebase.segment_offset,
        };
        let address = list.stored(slot).in_table(table)?;
        list.rebase(slot, address.wrapping_sub(list.preferred_address()), None)
            .in_table(table)?;
    }
    Ok(())
}

fn add_binds(
    binds: object::Result<BindIterator>,
    table: &'static str,
    list: &mut FixupList,
) -> Result<(), Error> {
    let mut previous: Option<(Bind, usize)> = None;
    for bind in binds.in_table(table)? {
        let bind = bind.in_table(table)?;
        if bind.kind != macho::BIND_TYPE_POINTER {
            return Err(Error::corrupt(table, NOT_A_POINTER));
        }
        let import = match previous {
            // A run of binds to one symbol pays for its name once.
            Some((last, import))
                if std::ptr::eq(last.symbol, bind.symbol) && last.dylib == bind.dylib =>
            {
                import
            }
            _ => {
                let weak_import = bind.flags.contains(macho::BIND_SYMBOL_FLAGS_WEAK_IMPORT);
                list.import(bind.symbol, bind.dylib, weak_import)
                    .in_table(table)?
            }
        };
        previous = Some((bind, import));
        let slot = Slot {
            segment: bind.segment_index.into(),
            offset: bind.segment_offset,
        };
        list.push(
            slot,
            Target::Bind {
                import,
                addend: bind.addend,
            },
            None,
        )
        .in_table(table)?;
    }
    Ok(())
}
