//! Carries the contents of method caches across a reset, by name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cache::Cache;
use super::lookup::{Lookup, look_up};
use super::types::{Class, Id, Sel};
use super::{hierarchy, registry, selector};
use crate::machine::{Machine, Result};
use crate::trace::method_name;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct CacheEntry {
    pub class: String,
    pub is_meta: bool,
    /// `None` stands for the class being realized.
    pub selector: Option<String>,
}

/// What the caches of all realized classes held at one moment.
#[derive(Default)]
pub struct CacheSurvey {
    /// Each class's table, and how much of it was occupied.
    tables: FxHashMap<Class, (u64, u32)>,
    entries: FxHashSet<(Class, Sel)>,
}

fn selectors(m: &Machine, cache: Cache) -> Result<Vec<Sel>> {
    let entries = (0..cache.capacity()).filter_map(|index| cache.entry(m, index).transpose());
    entries.map(|entry| Ok(entry?.0)).collect()
}

impl CacheSurvey {
    pub fn of(m: &mut Machine) -> Result<Self> {
        let mut survey = Self::default();
        for class in hierarchy::subtree(m, None)? {
            let cache = Cache::of(m, class)?;
            survey.tables.insert(class, (cache.buckets, cache.occupied));
            let selectors = selectors(m, cache)?.into_iter();
            survey.entries.extend(selectors.map(|it| (class, it)));
        }
        Ok(survey)
    }

    /// What has been realized or cached since then.
    pub fn additions(&self, m: &mut Machine) -> Result<Vec<CacheEntry>> {
        let mut entries = Vec::new();
        for class in hierarchy::subtree(m, None)? {
            let (cache, before) = (Cache::of(m, class)?, self.tables.get(&class));
            if before == Some(&(cache.buckets, cache.occupied)) {
                continue;
            }
            let (name, is_meta) = (class.name(m)?, class.is_meta(m)?);
            let entry = |selector| CacheEntry {
                class: name.clone(),
                is_meta,
                selector,
            };
            if before.is_none() && !is_meta {
                entries.push(entry(None));
            }
            for selector in selectors(m, cache)? {
                if !self.entries.contains(&(class, selector)) {
                    entries.push(entry(Some(selector.name(m)?)));
                }
            }
        }
        Ok(entries)
    }
}

/// Looks the method up as a send would, +initialize included, unless its class does not exist. What
/// a resolver may add is left for a real send to ask for.
pub fn prefill(m: &mut Machine, entry: &CacheEntry) -> Result<()> {
    let class = registry::look_up_class(m, &entry.class)?;
    let Some((class, name)) = class.zip(entry.selector.as_ref()) else {
        return Ok(());
    };
    let (receiver, searched) = match entry.is_meta {
        true => (class.into(), class.metaclass(m)?),
        false => (Id::NIL, class),
    };
    let (selector, flags) = (selector(m, name)?, Lookup::INITIALIZE | Lookup::CACHE);
    let trying = flags | Lookup::NO_FILL | Lookup::NIL;
    if look_up(m, receiver, selector, searched, trying)?.is_nil() && has_resolver(m, class)? {
        return Ok(());
    }
    look_up(m, receiver, selector, searched, flags).map(drop)
}

/// Other than NSObject's, which add nothing.
pub fn has_resolver(m: &mut Machine, class: Class) -> Result<bool> {
    for name in ["resolveInstanceMethod:", "resolveClassMethod:"] {
        let resolver = selector(m, name)?;
        if let Some(method) = class.metaclass(m)?.method(m, resolver)? {
            let imp = method.imp(m)?;
            if m.stub_name(imp.0) != Some(method_name("NSObject", true, name).as_str()) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
