//! `NSZombieEnabled`: a deallocated object stays, as an instance of a class that has no methods.

use rustc_hash::FxHashMap;

use super::runtime::{Runtime, runtime};
use super::types::{Class, Id, Sel};
use super::{instance, look_up_class};
use crate::dyld;
use crate::machine::{Defect, Machine, Result, Stop};
use crate::trace::method_name;

const PREFIX: &str = "_NSZombie_";

#[derive(Clone, Copy)]
pub struct Zombies {
    /// `NSDeallocateZombies`: the memory is freed all the same.
    pub are_freed: bool,
    /// Writes a line as `NSLog` does.
    pub log: fn(&mut Machine, &str) -> Result<()>,
}

/// The zombie class for each name.
#[derive(Clone, Default)]
struct Classes(FxHashMap<String, Class>);

/// Call it after the runtime has been configured, and before guest code runs.
pub fn enable_zombies(m: &mut Machine, zombies: Zombies) {
    m.state_mut::<Runtime>().zombies = Some(zombies);
}

/// Takes the place of NSObject's `dealloc`.
#[cold]
pub fn zombify(m: &mut Machine, object: Id, zombies: Zombies) -> Result<()> {
    let name = object.class(m)?.name(m)?;
    instance::destruct(m, object)?;
    let class = m.internally(|m| zombie_class(m, name))?;
    if zombies.are_freed {
        m.free_without_reuse(object.0)?;
    }
    match zombies.are_freed && m.is_sanitizing() {
        true => Ok(()),
        false => object.isa().write(m, class.0),
    }
}

fn zombie_class(m: &mut Machine, original: String) -> Result<Class> {
    if let Some(&class) = m.state::<Classes>().and_then(|all| all.0.get(&original)) {
        return Ok(class);
    }
    let name = format!("{PREFIX}{original}");
    let class = match look_up_class(m, &name)? {
        Some(class) => class,
        None => {
            let name = m.static_c_str(name.as_bytes())?;
            let allocate = dyld::system_symbol(m, "objc_allocateClassPair")?;
            let register = dyld::system_symbol(m, "objc_registerClassPair")?;
            let class: Class = m.call(allocate, (Class::NIL, name, 0u64))?;
            m.call::<()>(register, (class,)).map(|()| class)?
        }
    };
    m.state_mut::<Classes>().0.insert(original, class);
    Ok(class)
}

/// For a send that has missed the cache of `class`, as every one to a zombie does.
#[inline]
pub fn trap_if_zombie(m: &mut Machine, receiver: Id, selector: Sel, class: Class) -> Result<()> {
    let Some(zombies) = runtime(m).zombies else {
        return Ok(());
    };
    let name = class.name(m)?;
    let Some(original) = name.strip_prefix(PREFIX) else {
        return Ok(());
    };
    let message = format!(
        "*** {}: message sent to deallocated instance {:#x}",
        method_name(original, false, &selector.name(m)?),
        receiver.0
    );
    (zombies.log)(m, &message)?;
    Err(Stop::abort(message).caused_by(Defect::MessageToFreedObject))
}
