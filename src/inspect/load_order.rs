//! The order in which +load methods will run at launch.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::catalog::{Catalog, Entry};
use super::metadata::Members;
use crate::dyld;
use crate::machine::{Machine, Result};

#[derive(Serialize)]
pub struct Load {
    /// As in traces: `+[Cat(White) load]`.
    pub name: String,
    pub image: String,
}

fn load_of(entry: &Entry, owner: &str, members: &Members) -> Option<Load> {
    let has_load = members.selectors(true).any(|selector| selector == "load");
    has_load.then(|| Load {
        name: format!("+[{owner} load]"),
        image: entry.image.name().to_owned(),
    })
}

/// Image by image: classes, each after its superclasses, and then categories.
pub fn load_order(m: &Machine, catalog: &Catalog) -> Result<Vec<Load>> {
    let mut order = Vec::new();
    let mut scheduled = FxHashSet::default();
    for id in dyld::initialization_order(m) {
        let Some(entry) = catalog.entries.iter().find(|entry| entry.image.id == id) else {
            continue;
        };
        for &offset in &entry.metadata.non_lazy_classes {
            let (mut class, first) = (entry.class_at(offset), order.len());
            while let Some((entry, definition)) = catalog.definition(class)
                && catalog.is_kept(class)
                && scheduled.insert(class)
            {
                order.extend(load_of(entry, &definition.name, &definition.members));
                class = class.superclass(m)?;
            }
            order[first..].reverse();
        }
        let categories = entry.metadata.categories.iter();
        let mut categories: FxHashMap<_, _> = categories
            .map(|category| (category.offset, category))
            .collect();
        for offset in &entry.metadata.non_lazy_categories {
            if let Some(category) = categories.remove(offset)
                && catalog.is_kept(entry.class_of(m, category)?)
            {
                order.extend(load_of(entry, &category.owner(), &category.members));
            }
        }
    }
    Ok(order)
}
