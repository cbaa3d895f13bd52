//! Carries the contents of method caches across a reset, by name.

use super::cache::Cache;
use super::lookup::{Lookup, forwarding_stub, look_up};
use super::types::Id;
use super::{hierarchy, registry, selector};
use crate::machine::{Machine, Result};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct CacheEntry {
    pub class: String,
    pub is_meta: bool,
    pub selector: String,
}

/// The methods in the caches of all realized classes.
pub fn cache_entries(m: &mut Machine) -> Result<Vec<CacheEntry>> {
    let mut entries = Vec::new();
    for class in hierarchy::subtree(m, None)? {
        let cache = Cache::of(m, class)?;
        for index in 0..cache.capacity() {
            if let Some((selector, imp)) = cache.entry(m, index)?
                && imp != forwarding_stub(m)
            {
                entries.push(CacheEntry {
                    class: class.name(m)?,
                    is_meta: class.is_meta(m)?,
                    selector: selector.name(m)?,
                });
            }
        }
    }
    Ok(entries)
}

/// Looks the method up as a send would, +initialize included, unless its class does not exist.
pub fn prefill(m: &mut Machine, entry: &CacheEntry) -> Result<()> {
    let Some(class) = registry::look_up_class(m, &entry.class)? else {
        return Ok(());
    };
    let (receiver, searched) = match entry.is_meta {
        true => (class.into(), class.metaclass(m)?),
        false => (Id::NIL, class),
    };
    let selector = selector(m, &entry.selector)?;
    look_up(
        m,
        receiver,
        selector,
        searched,
        Lookup::INITIALIZE | Lookup::CACHE,
    )
    .map(drop)
}
