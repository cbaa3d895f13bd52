//! Finding instance variables.

use super::support::{copy_list, with_class};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::Class;
use crate::objc::layout::IvarData;
use crate::objc::lists::EntryList;

pub type Ivar = Ptr<IvarData>;

pub fn exports(e: &mut Exports) {
    e.function(
        "class_copyIvarList",
        |m: &mut Machine, class: Class, count: Ptr<u32>| {
            let ivars = with_class(m, class, |m, class| own_ivars(m, class))?;
            copy_list(m, &ivars, count)
        },
    );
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
pub fn own_ivars(m: &Machine, class: Class) -> Result<Vec<Ivar>> {
    let mut ivars = Vec::new();
    for ivar in EntryList::read(m, class.ro(m)?.ivars)?.entries::<IvarData>() {
        if !ivar.read(m)?.offset.is_null() {
            ivars.push(ivar);
        }
    }
    Ok(ivars)
}

pub fn own_ivar(m: &Machine, class: Class, name: CStr) -> Result<Option<Ivar>> {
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
