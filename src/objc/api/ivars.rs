//! Finding and adding instance variables.

use super::support::{append_entry, copy_list, keep_string, trace_change, with_class};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::Class;
use crate::objc::layout::{IvarData, RwFlags};
use crate::objc::lists::EntryList;
use crate::objc::member_index::{Members, index_of, note_ivar};

pub type Ivar = Ptr<IvarData>;

pub fn exports(e: &mut Exports) {
    e.function(
        "class_copyIvarList",
        |m: &mut Machine, class: Class, count: Ptr<u32>| {
            let ivars = with_class(m, class, |m, class| own_ivars(m, class))?;
            copy_list(m, &ivars, count)
        },
    );
    e.function("class_addIvar", add);
    e.function("class_getInstanceVariable", find_ivar);
    e.function(
        "class_getClassVariable",
        |m: &mut Machine, class: Class, name: CStr| {
            with_class(m, class, |m, class| find_ivar(m, class.metaclass(m)?, name))
        },
    );
    e.function("ivar_getName", |m: &mut Machine, ivar: Ivar| {
        Ok(if ivar.is_null() {
            CStr::NULL
        } else {
            ivar.read(m)?.name
        })
    });
    e.function("ivar_getTypeEncoding", |m: &mut Machine, ivar: Ivar| {
        Ok(if ivar.is_null() {
            CStr::NULL
        } else {
            ivar.read(m)?.types
        })
    });
    e.function("ivar_getOffset", |m: &mut Machine, ivar: Ivar| {
        offset(m, ivar)
    });
}

pub fn offset(m: &Machine, ivar: Ivar) -> Result<u64> {
    if ivar.is_null() {
        return Ok(0);
    }
    Ok(ivar.read(m)?.offset.read(m)?.into())
}

/// Without anonymous bit-fields.
fn own_ivars(m: &Machine, class: Class) -> Result<Vec<Ivar>> {
    let mut ivars = Vec::new();
    for ivar in EntryList::read(m, class.ro(m)?.ivars)?.entries::<IvarData>() {
        if !ivar.read(m)?.offset.is_null() {
            ivars.push(ivar);
        }
    }
    Ok(ivars)
}

fn own_ivar(m: &Machine, class: Class, name: CStr) -> Result<Option<Ivar>> {
    if let Some(index) = index_of(m, class, Members::Ivars) {
        let list = EntryList::read(m, class.ro(m)?.ivars)?;
        return Ok(index.get(name.bytes(m)?).map(|&place| list.entry(place)));
    }
    for ivar in own_ivars(m, class)? {
        let own = ivar.read(m)?.name;
        if !own.is_null() && own.bytes(m)? == name.bytes(m)? {
            return Ok(Some(ivar));
        }
    }
    Ok(None)
}

pub fn find_ivar(m: &mut Machine, class: Class, name: CStr) -> Result<Ivar> {
    with_class(m, class, |m, class| {
        let mut ancestry = class.ancestry();
        while let Some(class) = ancestry.next(m)?.filter(|_| !name.is_null()) {
            if let Some(ivar) = own_ivar(m, class, name)? {
                return Ok(ivar);
            }
        }
        Ok(Ivar::NULL)
    })
}

/// Only to a class that is not registered yet.
fn add(
    m: &mut Machine,
    class: Class,
    name: CStr,
    size: u64,
    log2_alignment: u8,
    types: CStr,
) -> Result<bool> {
    if class.is_nil() || !class.flags(m)?.contains(RwFlags::CONSTRUCTING) || class.is_meta(m)? {
        return Ok(false);
    }
    let is_named = !name.is_null() && !name.bytes(m)?.is_empty();
    if is_named && own_ivar(m, class, name)?.is_some() {
        return Ok(false);
    }
    let mut ro = class.ro(m)?;
    let offset = 1u32
        .checked_shl(log2_alignment.into())
        .and_then(|alignment| ro.instance_size.checked_next_multiple_of(alignment));
    let (Some(offset), Ok(size)) = (offset, u32::try_from(size)) else {
        return Ok(false);
    };
    let ivar = IvarData {
        offset: Ptr::new(m.alloc_bytes(&offset.to_le_bytes())?),
        name: if is_named {
            keep_string(m, name)?
        } else {
            CStr::NULL
        },
        types: keep_string(m, types)?,
        raw_alignment: log2_alignment.into(),
        size,
    };
    trace_change(m, class, "class_addIvar", |m| {
        if is_named {
            name.text(m)
        } else {
            Ok(String::new())
        }
    })?;
    append_entry(m, &mut ro.ivars, ivar)?;
    ro.instance_size = offset.wrapping_add(size);
    class.update_ro(m, |old| *old = ro)?;
    note_ivar(m, class)?;
    class.note_instance_size(m).map(|()| true)
}
