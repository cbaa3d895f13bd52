//! Every class and its method lists as they stand, read without realizing anything.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::image::{self, ALL_CATEGORIES};
use super::lists::{EntryList, ListKind};
use super::names::imp_name;
use super::types::Class;
use super::{categories, hierarchy, registry};
use crate::machine::{Machine, Result};

/// One of a class's method lists.
pub struct MethodList {
    list: EntryList,
    pub origin: ListOrigin,
}

pub enum ListOrigin {
    Class,
    Category(String),
    /// Added through the runtime's API.
    Added,
}

impl MethodList {
    pub fn address(&self) -> u64 {
        self.list.address
    }

    /// Each method's selector, and the name of its implementation.
    pub fn methods(&self, m: &mut Machine) -> impl Iterator<Item = Result<(String, String)>> {
        self.list.methods().map(move |method| {
            let (selector, imp) = (method.selector(m)?, method.imp(m)?);
            Ok((selector.name(m)?, imp_name(m, imp, selector)))
        })
    }
}

/// The classes that images define or extend, those that are realized, and their superclasses.
/// A guest that crashed may have overwritten anything, so what cannot be read is left out.
pub fn classes(m: &mut Machine) -> IndexSet<Class> {
    let mut found = Vec::new();
    for image in image::read_images(m) {
        let defined = image::classes(m, &image, "__objc_classlist").unwrap_or_default();
        let categories = image::categories(m, &image, ALL_CATEGORIES).unwrap_or_default();
        let extended = categories.iter().map(|category| category.data.class);
        let listed = defined.into_iter().chain(extended);
        found.extend(listed.map(|class| registry::remap(m, class)));
    }
    let named = registry::named_classes(m).into_iter();
    found.extend(named.filter(|class| !class.is_host()));
    let _ = hierarchy::visit_subtree(m, None, |_, class| {
        found.push(class);
        Ok(true)
    });
    let mut classes = IndexSet::new();
    for mut class in found {
        while matches!(class.is_meta(m), Ok(false)) && classes.insert(class) {
            class = class.superclass(m).unwrap_or_default();
        }
    }
    classes
}

/// A class's or metaclass's lists in search order: for one that is not realized, the order that
/// realizing it would give. `attached` names the category of each list that came from one.
pub fn method_lists(
    m: &Machine,
    class: Class,
    attached: &FxHashMap<u64, String>,
) -> Result<Vec<MethodList>> {
    let base = class.base_list(m, ListKind::Methods)?;
    let mut lists = Vec::new();
    if class.is_realized(m)? {
        for address in class.lists(m, ListKind::Methods)? {
            let origin = match attached.get(&address) {
                _ if address == base => ListOrigin::Class,
                Some(category) => ListOrigin::Category(category.clone()),
                None => ListOrigin::Added,
            };
            lists.push((address, origin));
        }
    } else {
        for category in categories::parked(m, class).iter().rev() {
            let address = category.list(ListKind::Methods, class.is_meta(m)?);
            lists.push((address, ListOrigin::Category(category.name(m)?)));
        }
        lists.push((base, ListOrigin::Class));
    }
    let present = lists.into_iter().filter(|&(address, _)| address != 0);
    present
        .map(|(address, origin)| {
            let list = EntryList::read(m, address)?;
            Ok(MethodList { list, origin })
        })
        .collect()
}
