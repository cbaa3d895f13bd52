//! Tracks which classes still use NSObject's own allocation, retain and core methods, so that the
//! fast paths may skip sending them. No class does before its +initialize has finished.

use super::class::Trait;
use super::hierarchy;
use super::lists::{EntryList, ListKind};
use super::log::{self, Env};
use super::runtime::{profile, runtime};
use super::selectors::find_selector;
use super::types::{Class, Method};
use crate::machine::{Machine, Result};

struct Family {
    default: Trait,
    selectors: &'static [&'static str],
    option: Env,
    label: &'static str,
}

static FAMILIES: [Family; 3] = [
    Family {
        default: Trait::DefaultAlloc,
        selectors: &["alloc", "allocWithZone:"],
        option: Env::PRINT_CUSTOM_AWZ,
        label: "AWZ",
    },
    Family {
        default: Trait::DefaultRetain,
        selectors: &[
            "retain",
            "release",
            "autorelease",
            "retainCount",
            "_tryRetain",
            "_isDeallocating",
            "allowsWeakReference",
            "retainWeakReference",
        ],
        option: Env::PRINT_CUSTOM_RR,
        label: "RR",
    },
    Family {
        default: Trait::DefaultCore,
        selectors: &[
            "new",
            "self",
            "class",
            "isKindOfClass:",
            "respondsToSelector:",
        ],
        option: Env::PRINT_CUSTOM_CORE,
        label: "Core",
    },
];

/// The families in which a method of NSObject, or of its metaclass, has been replaced.
#[derive(Clone, Default)]
struct Swizzled(Vec<(Class, Trait)>);

impl Family {
    fn applies(&self, m: &Machine, is_meta: bool) -> bool {
        match self.default {
            Trait::DefaultAlloc => is_meta,
            Trait::DefaultRetain => !is_meta || profile(m).has_core_fast_paths,
            _ => profile(m).has_core_fast_paths,
        }
    }

    fn is_in(&self, m: &Machine, lists: &[u64]) -> Result<bool> {
        for selector in self
            .selectors
            .iter()
            .filter_map(|name| find_selector(m, name.as_bytes()))
        {
            for &list in lists {
                if EntryList::read(m, list)?
                    .find_method(m, selector)?
                    .is_some()
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn print(&self, m: &mut Machine, class: Class, is_inherited: bool) -> Result<()> {
        log::print(m, self.option, |m| {
            Ok(format!(
                "CUSTOM {}: {}{}",
                self.label,
                class.name_and_side(m)?,
                if is_inherited { " (inherited)" } else { "" }
            ))
        })
    }

    fn mark_overridden(&self, m: &mut Machine, top: Class, is_inherited: bool) -> Result<()> {
        hierarchy::visit_subtree(m, Some(top), |m, class| {
            let had_default = class.has(m, self.default)?;
            if had_default {
                class.set_trait(m, self.default, false)?;
                self.print(m, class, is_inherited || class != top)?;
            }
            Ok(had_default)
        })
    }

    fn scan_class(&self, m: &mut Machine, class: Class, root: Class) -> Result<()> {
        let (superclass, mut lists) = (class.superclass(m)?, class.lists(m, ListKind::Methods)?);
        let is_swizzled = m
            .state::<Swizzled>()
            .is_some_and(|swizzled| swizzled.0.contains(&(root, self.default)));
        let is_inherited = !is_swizzled
            && class != root
            && !superclass.is_nil()
            && !superclass.has(m, self.default)?;
        if class == root {
            lists.pop();
        }
        let is_foreign_root = class != root && superclass.is_nil();
        if is_swizzled || is_foreign_root || is_inherited || self.is_in(m, &lists)? {
            return self.print(m, class, is_inherited);
        }
        class.set_trait(m, self.default, true)
    }
}

pub fn scan_initialized_class(m: &mut Machine, class: Class) -> Result<()> {
    let root = runtime(m).ns_object;
    let sides = [
        (class, root, false),
        (class.metaclass(m)?, root.metaclass(m)?, true),
    ];
    for family in &FAMILIES {
        for (side, root, is_meta) in sides {
            if family.applies(m, is_meta) {
                family.scan_class(m, side, root)?;
            }
        }
    }
    Ok(())
}

pub fn scan_added_lists(m: &mut Machine, class: Class, lists: &[u64]) -> Result<()> {
    for family in &FAMILIES {
        if class.has(m, family.default)? && family.is_in(m, lists)? {
            family.mark_overridden(m, class, false)?;
        }
    }
    Ok(())
}

pub fn scan_added_subclass(m: &mut Machine, superclass: Class, class: Class) -> Result<()> {
    for family in &FAMILIES {
        if class.has(m, family.default)? && !superclass.has(m, family.default)? {
            family.mark_overridden(m, class, true)?;
        }
    }
    Ok(())
}

/// Only NSObject's methods matter: any other class that has one of these already overrides it.
pub fn scan_changed_method(m: &mut Machine, method: Method) -> Result<()> {
    let name = method.selector(m)?.name(m)?;
    let Some(family) = FAMILIES
        .iter()
        .find(|family| family.selectors.contains(&name.as_str()))
    else {
        return Ok(());
    };
    let root = runtime(m).ns_object;
    for side in [root, root.metaclass(m)?] {
        if side.methods(m)?.contains(&method) {
            let swizzled = &mut m.state_mut::<Swizzled>().0;
            if !swizzled.contains(&(side, family.default)) {
                swizzled.push((side, family.default));
            }
            family.mark_overridden(m, side, false)?;
        }
    }
    Ok(())
}
