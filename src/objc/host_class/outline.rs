//! What objemu's classes have, told without building them.

use std::collections::BTreeMap;

use super::sdk::Interface;
use super::{ClassBuilder, Part, host_class_names};
use crate::dyld::Exports;

pub struct Outline {
    pub superclass: Option<&'static str>,
    /// Whether one of the SDK's headers declares it.
    pub is_declared: bool,
    /// Its own methods, by whether each is a class method and its selector. The value is false for
    /// one that only stops by name.
    pub methods: BTreeMap<(bool, &'static str), bool>,
}

pub fn outlines(exports: &Exports) -> BTreeMap<&str, Outline> {
    let outline = |class: &str| {
        let builder = ClassBuilder::describing(exports, class);
        let methods = [false, true].into_iter().flat_map(|is_meta| {
            (builder.selectors(is_meta)).map(move |selector| (is_meta, selector))
        });
        Outline {
            superclass: (exports.annotations::<Part>())
                .filter(|part| part.class == class)
                .find_map(|part| part.superclass),
            is_declared: Interface::of_class(class).is_some(),
            methods: methods
                .map(|method| (method, !builder.missing.contains(&method)))
                .collect(),
        }
    };
    host_class_names(exports)
        .map(|class| (class, outline(class)))
        .collect()
}
