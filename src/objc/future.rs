//! Future classes: an address promised for a class whose image is not loaded yet.

use bytemuck::Zeroable;

use super::class::Trait;
use super::layout::{ClassData, ClassRo, ClassRw, RwFlags};
use super::log::{self, Env};
use super::runtime::trace_phase;
use super::types::Class;
use super::{check, hierarchy, realize, registry};
use crate::machine::{CStr, Machine, Result};

#[derive(Clone, Default)]
struct Futures {
    promised: imbl::HashMap<String, Class>,
    /// Read, but not yet realized.
    fulfilled: Vec<Class>,
}

/// `objc_getFutureClass`.
pub fn future_class(m: &mut Machine, name: CStr) -> Result<Class> {
    let name = name.text(m)?;
    if let Some(class) = registry::look_up_class(m, &name)? {
        log::print(m, Env::PRINT_FUTURE_CLASSES, |_| {
            Ok(format!(
                "FUTURE: found {:#x} already in use for {name}",
                class.0
            ))
        })?;
        return Ok(class);
    }
    if let Some(&class) = m.state_mut::<Futures>().promised.get(&name) {
        return Ok(class);
    }
    let ro = ClassRo {
        name: m.alloc_c_str(name.as_bytes())?,
        ..ClassRo::zeroed()
    };
    let rw = ClassRw {
        flags: RwFlags::FUTURE,
        ro_or_ext: m.alloc_bytes(bytemuck::bytes_of(&ro))?,
        ..ClassRw::zeroed()
    };
    let data = ClassData {
        bits: m.alloc_bytes(bytemuck::bytes_of(&rw))?,
        ..ClassData::zeroed()
    };
    let class = Class(m.alloc_bytes(bytemuck::bytes_of(&data))?);
    log::print(m, Env::PRINT_FUTURE_CLASSES, |_| {
        Ok(format!("FUTURE: reserving {:#x} for {name}", class.0))
    })?;
    registry::add_allocated(m, class);
    m.state_mut::<Futures>().promised.insert(name, class);
    Ok(class)
}

/// Moves a class that has just been read to the address promised for it, if there is one.
pub fn fulfil(m: &mut Machine, class: Class) -> Result<Class> {
    if m.state::<Futures>().is_none() {
        return Ok(class);
    }
    let name = class.name(m)?;
    let Some(future) = m.state_mut::<Futures>().promised.remove(&name) else {
        return Ok(class);
    };
    if class.is_swift(m)? {
        return Err(log::fatal(
            m,
            format!(
                "Can't complete future class request for '{name}' because the real class is too big."
            ),
        ));
    }
    check::class_replaced(m, class, class, future);
    m.free(future.ro(m)?.name.0)?;
    m.free(future.ro_address(m)?.0)?;
    let (data, ro) = (class.data().read(m)?, class.ro_address(m)?);
    future.rw(m)?.update(m, |rw| rw.ro_or_ext = ro.0)?;
    future.data().update(m, |own| {
        *own = ClassData {
            bits: own.bits,
            ..data
        }
    })?;
    registry::add_remapped(m, class, future);
    m.state_mut::<Futures>().fulfilled.push(future);
    Ok(future)
}

/// A phase of `_read_images`, which a trace shows only when it has work to do. CoreFoundation
/// writes these classes' isas itself, so they must be raw.
pub fn realize_fulfilled(m: &mut Machine) -> Result<()> {
    if m.state::<Futures>()
        .is_none_or(|futures| futures.fulfilled.is_empty())
    {
        return Ok(());
    }
    trace_phase(m, "future classes")?;
    m.nested(m.shows(false), |m| {
        for class in std::mem::take(&mut m.state_mut::<Futures>().fulfilled) {
            realize::realize(m, class)?;
            for class in hierarchy::subtree(m, Some(class))? {
                class.set_trait(m, Trait::RawIsa, true)?;
            }
        }
        Ok(())
    })
}
