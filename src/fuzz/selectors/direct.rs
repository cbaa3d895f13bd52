//! Finds the classes that have an `objc_direct` initializer, which their metadata does not list.

use rustc_hash::FxHashSet;

use super::constants::{Constants, Tracker, callee};
use crate::inspect::Catalog;
use crate::inspect::metadata::Class;
use crate::objc::is_in_family;

/// Those that list no initializer, though some code of theirs sends one to `super`.
pub fn classes_with_direct_initializers(catalog: &Catalog) -> FxHashSet<&str> {
    let mut names = FxHashSet::default();
    for entry in &catalog.entries {
        let lists_none = |class: &&Class| {
            let mut selectors = class.members.selectors(false);
            !class.is_swift && !selectors.any(|it| is_in_family(it, "init"))
        };
        let classes = Vec::from_iter(entry.metadata.classes.iter().filter(lists_none));
        if !classes.is_empty() {
            let initialized = initializing_classes(&Constants::of(&entry.image.file));
            let direct = classes
                .into_iter()
                .filter(|it| initialized.contains(&it.offset));
            names.extend(direct.map(|it| it.name.as_str()));
        }
    }
    names
}

/// The offsets of the classes on whose behalf `[super init…]` is sent.
fn initializing_classes(constants: &Constants) -> FxHashSet<u64> {
    let mut classes = FxHashSet::default();
    let Some(references) = constants.sections("__objc_superrefs").next() else {
        return classes;
    };
    for function in constants.functions() {
        let (mut tracker, mut class, mut second_argument) = (Tracker::default(), None, None);
        for (address, word) in constants.instructions(function) {
            match tracker.step(address, word) {
                Some(slot) if references.contains(&slot) => class = constants.pointee(slot),
                Some(slot) if word & 31 == 1 => second_argument = Some(slot),
                _ => {}
            }
            if let Some(callee) = callee(address, word)
                && let (Some(slot), Some(class)) = (second_argument.take(), class)
                && (constants.selector_at(slot)).is_some_and(|it| is_in_family(&it, "init"))
                && (constants.stub_name(callee)).is_some_and(|it| it == "objc_msgSendSuper2")
            {
                classes.insert(class);
            }
        }
    }
    classes
}
