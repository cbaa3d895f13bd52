//! `<objc/runtime.h>`, `<objc/message.h>`, and their private counterparts.

mod attributes;
mod class_lists;
mod class_names;
mod class_pairs;
mod classes;
mod debugger;
mod hooks;
mod images;
mod ivar_layouts;
mod ivars;
mod messages;
mod method_types;
mod methods;
mod objects;
mod properties;
mod protocol_building;
mod protocols;
mod selectors;
mod support;
mod swift;

use crate::dyld::Exports;

pub use hooks::set_enumeration_mutation_handler;

pub fn exports(e: &mut Exports) {
    attributes::exports(e);
    class_lists::exports(e);
    class_names::exports(e);
    class_pairs::exports(e);
    classes::exports(e);
    debugger::exports(e);
    hooks::exports(e);
    images::exports(e);
    ivar_layouts::exports(e);
    ivars::exports(e);
    messages::exports(e);
    method_types::exports(e);
    methods::exports(e);
    objects::exports(e);
    properties::exports(e);
    protocol_building::exports(e);
    protocols::exports(e);
    selectors::exports(e);
    swift::exports(e);
}
