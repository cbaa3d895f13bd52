//! Reads what a compiler declared, before the runtime changes it, and without the runtime's readers.
//!
//! What cannot be read is left out. The runtime then fails as it would without `--check`.

use crate::dyld::LoadedImage;
use crate::machine::Machine;
use crate::model::{Category, Declaration, Imp, Name};

const ROOT: u32 = 1 << 1;
/// Set in the data of a class that the runtime has taken over.
const REALIZED_OR_FUTURE: u32 = 3 << 30;
const RELATIVE: u32 = 1 << 31;

/// Without its signature.
fn pointer(m: &Machine, base: u64, index: u64) -> Option<u64> {
    let word: u64 = m.mem.read(base.checked_add(8 * index)?).ok()?;
    Some(word & ((1 << 47) - 1))
}

fn relative(m: &Machine, field: u64) -> Option<u64> {
    field.checked_add_signed(m.mem.read::<i32>(field).ok()?.into())
}

fn methods(m: &Machine, list: u64) -> Option<Vec<(Name, Imp)>> {
    if list == 0 {
        return Some(Vec::new());
    }
    let [format, count]: [u32; 2] = m.mem.read(list).ok()?;
    let size = u64::from(format & 0xfffc);
    let method = |index| {
        let entry = list + 8 + index * size;
        let (name, imp) = match format & RELATIVE {
            0 => (pointer(m, entry, 0)?, pointer(m, entry, 2)?),
            _ => (pointer(m, relative(m, entry)?, 0)?, relative(m, entry + 8)?),
        };
        (size >= 12).then_some((m.mem.c_str(name).ok()?.into(), Imp::At(imp)))
    };
    (0..count.into()).map(method).collect()
}

pub fn class(m: &Machine, class: u64) -> Option<Declaration> {
    let metaclass = pointer(m, class, 0)?;
    let data = [pointer(m, class, 4)? & !7, pointer(m, metaclass, 4)? & !7];
    let flags: u32 = m.mem.read(data[0]).ok()?;
    if flags & REALIZED_OR_FUTURE != 0 {
        return None;
    }
    let base_methods = |data| methods(m, pointer(m, data, 4)?);
    Some(Declaration {
        pair: [class, metaclass],
        superclasses: [pointer(m, class, 1)?, pointer(m, metaclass, 1)?],
        root_metaclass: pointer(m, metaclass, 0)?,
        is_root: flags & ROOT != 0,
        is_from_system: false,
        methods: data.map(|data| base_methods(data).unwrap_or_default()),
    })
}

/// `None` too if its class is weakly linked and missing.
pub fn category(m: &Machine, address: u64) -> Option<Category> {
    let list = |index| methods(m, pointer(m, address, index)?);
    Some(Category {
        address,
        class: pointer(m, address, 1).filter(|&class| class != 0)?,
        methods: [2, 3].map(|index| list(index).unwrap_or_default()),
    })
}

pub fn listed(m: &Machine, image: &LoadedImage, section: &str) -> impl Iterator<Item = u64> {
    (image.section(section).step_by(8)).filter_map(|entry| pointer(m, entry, 0))
}
