//! Reads what backtraces need: the symbol table and the function starts.

use goblin::mach::symbols::{N_SECT, N_STAB, N_TYPE, Nlist64, SIZEOF_NLIST_64};
use object::{LittleEndian, ReadRef};
use scroll::{LE, Pread};

use super::commands::Commands;
use super::error::InTable;
use super::layout::Layout;
use super::names::{NameBudget, until_nul};
use super::{Error, Symbol};

pub fn defined(
    commands: &Commands,
    bytes: &[u8],
    layout: &Layout,
    budget: &NameBudget,
) -> Result<Vec<Symbol>, Error> {
    const TABLE: &str = "symbol table";
    let Some(table) = commands.symbol_table else {
        return Ok(Vec::new());
    };
    let part = |at: u32, size: u64| {
        bytes
            .read_bytes_at(at.into(), size)
            .map_err(|()| Error::corrupt(TABLE, "it is outside the file"))
    };
    let entries = part(
        table.symoff,
        u64::from(table.nsyms) * SIZEOF_NLIST_64 as u64,
    )?;
    let strings = part(table.stroff, table.strsize.into())?;

    let mut symbols = Vec::new();
    for entry in entries.chunks_exact(SIZEOF_NLIST_64) {
        let entry: Nlist64 = entry.pread_with(0, LE).in_table(TABLE)?;
        let offset = entry.n_value.wrapping_sub(layout.preferred_address);
        if entry.n_type & (N_STAB | N_TYPE) != N_SECT
            || entry.n_strx == 0
            || !layout.contains(offset)
        {
            continue;
        }
        let name = strings
            .get(entry.n_strx as usize..)
            .ok_or_else(|| Error::corrupt(TABLE, "a name is outside the string table"))?;
        let name = budget.copy(until_nul(name)).in_table(TABLE)?;
        if !name.is_empty() {
            symbols.push(Symbol { offset, name });
        }
    }
    symbols.sort_by_key(|symbol| symbol.offset);
    Ok(symbols)
}

pub fn function_starts(
    commands: &Commands,
    bytes: &[u8],
    layout: &Layout,
) -> Result<Vec<u64>, Error> {
    const TABLE: &str = "function starts";
    let Some(command) = commands.function_starts else {
        return Ok(Vec::new());
    };
    // Each entry is a positive step from the last, so they come sorted.
    let starts = command
        .function_starts(LittleEndian, bytes, 0)
        .in_table(TABLE)?;
    let mut starts = starts.collect::<Result<Vec<u64>, _>>().in_table(TABLE)?;
    starts.retain(|&start| layout.contains(start));
    Ok(starts)
}
