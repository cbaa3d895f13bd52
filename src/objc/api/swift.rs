//! The runtime's half of setting up a Swift class.

use std::ops::Range;

use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{Class, categories, check, log, read_images, realize, registry};

/// The bit of a class's data word that marks Swift 5 and later.
pub const STABLE_ABI: u64 = 2;
/// Where a Swift class records its size, and then how far into that its address lies.
const EXTENT_OFFSET: usize = 56;

pub fn exports(e: &mut Exports) {
    e.function("_class_isSwift", |m: &mut Machine, class: Class| {
        Ok(!class.is_nil() && class.is_swift(m)? && class.data().read(m)?.bits & STABLE_ABI != 0)
    });
    e.function("_objc_realizeClassFromSwift", realize_from_swift);
    e.function("objc_loadClassref", load_class_reference);
}

/// The addresses of all of a Swift class's metadata.
pub fn extent(m: &Machine, class: Class) -> Result<Range<u64>> {
    let [size, offset]: [u32; 2] = class.data().field(EXTENT_OFFSET).read(m)?;
    let start = class.0.wrapping_sub(offset.into());
    Ok(start..start.wrapping_add(size.into()))
}

/// `previously` is the class itself, the stub or address that it replaces, or nil for a new class.
fn realize_from_swift(m: &mut Machine, class: Class, previously: Class) -> Result<Class> {
    if class.is_nil() {
        return Err(log::fatal(
            m,
            format!(
                "Swift requested that class {:#x} be ignored, but libobjc does not support that.",
                previously.0
            ),
        ));
    }
    check::class_replaced(m, previously, class, class);
    if previously == class {
        return realize::realize_without_swift(m, class);
    }
    for side in [class, class.metaclass(m)?] {
        registry::add_allocated(m, side);
    }
    if previously.is_nil() {
        let class = read_images::read_class(m, class, false)?;
        return realize::realize_without_swift(m, class);
    }
    registry::add_remapped(m, previously, class);
    registry::add_named(m, class)?;
    categories::move_parked(m, previously, class)?;
    realize::realize_without_swift(m, class)
}

/// A reference with its lowest bit set leads to a stub.
fn load_class_reference(m: &mut Machine, reference: Ptr<Class>) -> Result<Class> {
    let class = reference.read(m)?;
    if class.0 & 1 == 0 {
        return Ok(class);
    }
    let class = realize::initialize_stub(m, Class(class.0 - 1))?;
    reference.write(m, class).map(|()| class)
}
