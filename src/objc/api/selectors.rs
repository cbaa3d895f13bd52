//! The `sel_*` functions.

use crate::dyld::Exports;
use crate::libsystem::interned;
use crate::machine::{CStr, Machine, Result};
use crate::objc::Sel;
use crate::objc::runtime::profile;
use crate::objc::selectors::{find_selector, unique_selector};

pub fn exports(e: &mut Exports) {
    e.function("sel_getName", name);
    e.function("sel_registerName", register);
    e.function("sel_getUid", register);
    e.function("sel_hash", |m: &mut Machine, Sel(address): Sel| {
        Ok(if profile(m).cache.hash_mixes_selector {
            address ^ address >> 7
        } else {
            address
        })
    });
    e.function("sel_lookUpByName", look_up);
    e.function("sel_isMapped", |m: &mut Machine, selector: Sel| {
        Ok(!selector.is_nil() && look_up(m, CStr(selector.0))? == selector)
    });
    e.function("sel_isEqual", |_: &mut Machine, first: Sel, second: Sel| {
        Ok(first == second)
    });
}

fn name(m: &mut Machine, selector: Sel) -> Result<CStr> {
    match selector {
        Sel::NIL => interned(m, &selector.name(m)?),
        _ => Ok(CStr(selector.0)),
    }
}

fn register(m: &mut Machine, name: CStr) -> Result<Sel> {
    match name {
        CStr::NULL => Ok(Sel::NIL),
        _ => unique_selector(m, name, false),
    }
}

fn look_up(m: &mut Machine, name: CStr) -> Result<Sel> {
    match name {
        CStr::NULL => Ok(Sel::NIL),
        _ => Ok(find_selector(m, name.bytes(m)?).unwrap_or_default()),
    }
}
