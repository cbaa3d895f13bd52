//! Reads the export trie.

use indexmap::IndexMap;
use object::read::macho::{ExportData, ExportSymbol};
use object::{LittleEndian, macho};

use super::commands::Commands;
use super::error::InTable;
use super::layout::Layout;
use super::names::NameBudget;
use super::{Error, Export};

const TABLE: &str = "export trie";

pub fn read(
    commands: &Commands,
    bytes: &[u8],
    layout: &Layout,
    budget: &NameBudget,
) -> Result<IndexMap<String, Export>, Error> {
    let mut exports = IndexMap::new();
    let trie = match (commands.export_trie, commands.dyld_info) {
        (Some(command), _) => command.exports_trie(LittleEndian, bytes),
        (None, Some(command)) => command.exports_trie(LittleEndian, bytes),
        (None, None) => return Ok(exports),
    };
    // The iterator reads no more bytes than the trie has, which ends any cycle.
    for symbol in trie.in_table(TABLE)? {
        let symbol = symbol.in_table(TABLE)?;
        let export =
            describe(&symbol, commands.dependencies.len(), layout, budget).in_table(TABLE)?;
        exports.insert(budget.copy(symbol.name()).in_table(TABLE)?, export);
    }
    Ok(exports)
}

fn describe(
    symbol: &ExportSymbol,
    dependency_count: usize,
    layout: &Layout,
    budget: &NameBudget,
) -> Result<Export, &'static str> {
    let inside = |offset| {
        layout
            .contains(offset)
            .then_some(offset)
            .ok_or("an export is outside the image")
    };
    Ok(match *symbol.data() {
        ExportData::Regular { address } => match symbol.flags().kind() {
            macho::EXPORT_SYMBOL_FLAGS_KIND_REGULAR => Export::Offset {
                offset: inside(address)?,
                weak: symbol
                    .flags()
                    .contains(macho::EXPORT_SYMBOL_FLAGS_WEAK_DEFINITION),
            },
            macho::EXPORT_SYMBOL_FLAGS_KIND_THREAD_LOCAL => Export::ThreadLocal(inside(address)?),
            macho::EXPORT_SYMBOL_FLAGS_KIND_ABSOLUTE => Export::Absolute(address),
            _ => return Err("an export is of an unknown kind"),
        },
        ExportData::StubAndResolver {
            resolver_address, ..
        } => Export::Resolver(inside(resolver_address)?),
        ExportData::Reexport {
            dylib_ordinal,
            import_name,
        } => {
            if !(1..=dependency_count as u64).contains(&dylib_ordinal) {
                return Err("a re-export names a library that is not linked");
            }
            let name = if import_name.is_empty() {
                symbol.name()
            } else {
                import_name
            };
            Export::Reexport {
                dependency: dylib_ordinal as usize - 1,
                name: budget.copy(name)?,
            }
        }
    })
}
