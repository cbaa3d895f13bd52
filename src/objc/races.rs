//! What the functions behind nonatomic properties do to their variable, for finding races.

use super::layout::IvarData;
use super::lists::EntryList;
use super::types::{Class, Id};
use crate::machine::{Inspect, Machine, Touch, Use};

/// How far before a variable its object is looked for.
const MAX_INSTANCE_SIZE: usize = 1 << 16;
const MAX_ANCESTORS: usize = 256;

pub fn watch_variables(function: &str) -> Option<Inspect> {
    Some(match function {
        "objc_storeStrong" => |m| store(m, m.cpu.x(0), m.cpu.x(1)),
        "objc_setProperty_nonatomic" | "objc_setProperty_nonatomic_copy" => {
            |m| store(m, ivar(m, 3), m.cpu.x(2))
        }
        "objc_setProperty" => |m| store(m, ivar(m, 2), m.cpu.x(3)).filter(|_| !is_atomic(m, 4)),
        "objc_getProperty" => |m| (!is_atomic(m, 3)).then(|| touch(ivar(m, 2), Use::Read)),
        _ => return None,
    })
}

fn ivar(m: &Machine, offset_register: usize) -> u64 {
    m.cpu.x(0).wrapping_add(m.cpu.x(offset_register))
}

fn is_atomic(m: &Machine, register: usize) -> bool {
    m.cpu.x(register) as u8 != 0
}

fn touch(place: u64, kind: Use) -> Touch {
    Touch {
        place,
        kind,
        is_routine: false,
        describe,
    }
}

fn store(m: &Machine, variable: u64, new: u64) -> Option<Touch> {
    let old: Id = m.mem.read(variable).ok()?;
    let kind = match old.is_tagged_or_nil() || old.0 == new {
        true => Use::Store,
        false => Use::Replace,
    };
    Some(Touch {
        // As every destructor does.
        is_routine: new == 0,
        ..touch(variable, kind)
    })
}

fn describe(m: &Machine, variable: u64) -> String {
    describe_ivar(m, variable).unwrap_or_else(|| format!("the strong variable at {variable:#x}"))
}

fn describe_ivar(m: &Machine, variable: u64) -> Option<String> {
    let mut starts = (0..=variable & !15)
        .rev()
        .take(MAX_INSTANCE_SIZE)
        .step_by(16);
    let object = starts.find(|&start| m.block_size(start) != 0)?;
    let class = Id(object).class(m).ok()?;
    let ivar = std::iter::successors(Some(class), |class| class.superclass(m).ok())
        .take(MAX_ANCESTORS)
        .find_map(|class| own_ivar_at(m, class, variable - object))?;
    let (ivar, class) = (ivar.name.text(m).ok()?, class.name(m).ok()?);
    Some(format!("the ivar {ivar} of the {class} at {object:#x}"))
}

fn own_ivar_at(m: &Machine, class: Class, offset: u64) -> Option<IvarData> {
    let ivars = EntryList::read(m, class.ro(m).ok()?.ivars).ok()?;
    (ivars.entries::<IvarData>())
        .map_while(|ivar| ivar.read(m).ok())
        .find(|ivar| ivar.offset.read(m).is_ok_and(|at| u64::from(at) == offset))
}
