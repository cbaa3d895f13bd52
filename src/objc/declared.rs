//! What classes declare, asked without sending them anything.

use super::host_class::{ClassBuilder, host_class_names};
use super::lists::{EntryList, ListKind};
use super::lookup::{Lookup, look_up};
use super::protocols::protocols_in;
use super::types::{Class, Id, Method, Sel};
use super::{realize, registry};
use crate::dyld;
use crate::machine::layout::strip_signature;
use crate::machine::{CStr, Machine, Result};

/// The type encoding of the class's method, after asking the resolver, or else that of the method
/// in one of its protocols.
pub fn declared_types(m: &mut Machine, class: Class, selector: Sel) -> Result<Option<CStr>> {
    if selector.is_nil() {
        return Ok(None);
    }
    let mut method = realize::realize(m, class)?.method(m, selector)?;
    if method.is_none() {
        method = protocol_method(m, class, selector)?;
    }
    if method.is_none() {
        look_up(m, Id::NIL, selector, class, Lookup::RESOLVER)?;
        method = class.method(m, selector)?;
    }
    Ok(method
        .map(|method| method.types(m))
        .transpose()?
        .filter(|types| !types.is_null()))
}

fn protocol_method(m: &mut Machine, class: Class, selector: Sel) -> Result<Option<Method>> {
    let (name, is_meta) = (selector.name(m)?, class.is_meta(m)?);
    let (mut unvisited, mut ancestry) = (Vec::new(), class.ancestry());
    while let Some(ancestor) = ancestry.next(m)? {
        unvisited.extend(ancestor.protocols(m)?);
    }
    unvisited.reverse();
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(protocol) = unvisited.pop() {
        if !seen.insert(protocol) {
            continue;
        }
        let data = protocol.data(m)?;
        let lists = match is_meta {
            true => [data.class_methods, data.optional_class_methods],
            false => [data.instance_methods, data.optional_instance_methods],
        };
        for list in lists
            .map(strip_signature)
            .into_iter()
            .filter(|&list| list != 0)
        {
            if let Some(method) = EntryList::read(m, list)?.find_method_named(m, &name)? {
                return Ok(Some(method));
            }
        }
        unvisited.extend(protocols_in(m, data.protocols)?);
    }
    Ok(None)
}

/// Whether some class, objemu's or the guest's, has a method of this name.
pub fn is_method_of_any_class(m: &Machine, name: &str) -> Result<bool> {
    for class in registry::named_classes(m) {
        for side in [class, class.metaclass(m)?] {
            let lists = match side.is_realized(m)? {
                true => side.lists(m, ListKind::Methods)?,
                false => vec![side.base_list(m, ListKind::Methods)?],
            };
            for list in lists.into_iter().filter(|&list| list != 0) {
                if EntryList::read(m, list)?
                    .find_method_named(m, name)?
                    .is_some()
                {
                    return Ok(true);
                }
            }
        }
    }
    let exports = dyld::system_exports(m);
    Ok(host_class_names(&exports).any(|class| {
        let builder = ClassBuilder::describing(&exports, class);
        builder
            .selectors(false)
            .chain(builder.selectors(true))
            .any(|selector| selector == name)
    }))
}
