//! What debuggers and diagnostic tools read and call.

use super::class_names::mangled_name;
use super::support::copy_list;
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::cache::Cache;
use crate::objc::layout::CLASS_DATA_MASK;
use crate::objc::{Class, Id, hierarchy, look_up_class, map_table, registry};

pub fn exports(e: &mut Exports) {
    map_table::exports(e);
    e.symbol("gdb_objc_realized_classes", |m| {
        let table = registry::publish_table(m)?;
        m.static_value(table)
    });
    e.symbol(
        "objc_debug_realized_class_generation_count",
        hierarchy::publish_generation,
    );
    e.function("gdb_class_getClass", class_of_same_name);
    e.function(
        "gdb_object_getClass",
        |m: &mut Machine, object: Id| match object {
            Id::NIL => Ok(Class::NIL),
            _ => class_of_same_name(m, object.class(m)?),
        },
    );
    e.function("class_copyImpCache", copy_cache);
    e.variable("objc_debug_class_rw_data_mask", CLASS_DATA_MASK);
    e.variable("objc_debug_swift_stable_abi_bit", super::swift::STABLE_ABI);
    e.variable("objc_class_abi_version", 1u32);
    // Only 32-bit processes have indexed isas.
    for field in ["magic_mask", "magic_value", "index_mask", "index_shift"] {
        e.variable(format!("objc_debug_indexed_isa_{field}"), 0u64);
    }
    e.variable("objc_indexed_classes", Class::NIL);
    e.variable("objc_indexed_classes_count", 0u64);
}

fn class_of_same_name(m: &mut Machine, class: Class) -> Result<Class> {
    let name = mangled_name(m, class)?.text(m)?;
    Ok(look_up_class(m, &name)?.unwrap_or_default())
}

fn copy_cache(m: &mut Machine, class: Class, count: Ptr<u32>) -> Result<Ptr<[u64; 2]>> {
    let cache = Cache::of(m, class)?;
    let mut entries = Vec::new();
    for index in 0..cache.capacity() {
        if let Some((selector, imp)) = cache.entry(m, index)? {
            entries.push([selector.0, imp.for_guest(m)?.0]);
        }
    }
    copy_list(m, &entries, count)
}
