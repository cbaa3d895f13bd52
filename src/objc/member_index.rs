//! Finds the members of a class that has very many lists, or very many ivars, with no search.
//!
//! Each `class_addMethod` makes a list, after it has looked through all the others.

use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::layout::{IvarData, PropertyData};
use super::lists::{EntryList, FEW_LISTS, ListKind};
use super::protocols::{protocol_named, protocols_in};
use super::types::Class;
use crate::machine::{Machine, Result};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Members {
    Listed(ListKind),
    Ivars,
}

/// What a search would find first.
///
/// | members | key | value |
/// |---|---|---|
/// | methods | the selector's address | the method |
/// | properties | the name | the property |
/// | protocols, with those that they adopt | the name | zero |
/// | ivars | the name | the place in their list |
pub type Index = FxHashMap<Box<[u8]>, u64>;

#[derive(Clone, Default)]
struct Indexes(
    imbl::GenericHashMap<(Class, Members), Rc<Index>, FxBuildHasher, imbl::shared_ptr::RcK>,
);

/// `None` when the members have to be searched.
#[inline]
pub fn index_of(m: &Machine, class: Class, members: Members) -> Option<&Index> {
    let index = m.state::<Indexes>()?.0.get(&(class, members))?;
    Some(index.as_ref())
}

type Entries = Vec<(Box<[u8]>, u64)>;

/// In search order. `None` for a list that is corrupt, or whose members may yet change.
fn entries(m: &Machine, kind: ListKind, list: u64) -> Option<Entries> {
    let mut entries = Entries::new();
    match kind {
        ListKind::Methods => {
            for method in EntryList::read(m, list).ok()?.methods() {
                let selector = method.selector(m).ok()?;
                entries.push((selector.0.to_le_bytes().into(), method.0));
            }
        }
        ListKind::Properties => {
            for property in EntryList::read(m, list).ok()?.entries::<PropertyData>() {
                let name = property.read(m).ok()?.name.bytes(m).ok()?;
                entries.push((name.into(), property.0));
            }
        }
        ListKind::Protocols => {
            for protocol in protocols_in(m, list).ok()? {
                // One that is not registered may still adopt more.
                protocol_named(m, &protocol.name(m).ok()?)?;
                protocol
                    .any_name(m, |name| {
                        entries.push((name.as_bytes().into(), 0));
                        false
                    })
                    .ok()?;
            }
        }
    }
    Some(entries)
}

/// Later entries win. Without any, the class is searched from now on.
fn extend(m: &mut Machine, key: (Class, Members), entries: Option<Entries>) {
    let indexes = &mut m.state_mut::<Indexes>().0;
    match entries {
        Some(entries) => Rc::make_mut(indexes.entry(key).or_default()).extend(entries),
        None => _ = indexes.remove(&key),
    }
}

/// Call when `added` lists have been put before the class's others, and it has `count` in all.
pub fn note_lists(
    m: &mut Machine,
    class: Class,
    kind: ListKind,
    added: usize,
    count: usize,
) -> Result<()> {
    if count <= FEW_LISTS {
        return Ok(());
    }
    let members = Members::Listed(kind);
    let new = index_of(m, class, members).map_or(count, |_| added);
    let lists = class.each_list(m, kind)?.take(new);
    let found: Option<Vec<_>> = lists.map(|list| entries(m, kind, list)).collect();
    let found = found.map(|found| found.into_iter().flatten().rev().collect());
    extend(m, (class, members), found);
    Ok(())
}

/// Call when an ivar has been put after the class's others.
pub fn note_ivar(m: &mut Machine, class: Class) -> Result<()> {
    let list = EntryList::read(m, class.ro(m)?.ivars)?;
    if list.count <= FEW_LISTS as u64 {
        return Ok(());
    }
    let first = index_of(m, class, Members::Ivars).map_or(0, |_| list.count - 1);
    let mut entries = Entries::new();
    for place in (first..list.count).rev() {
        let ivar = list.entry::<IvarData>(place).read(m)?;
        if !ivar.name.is_null() {
            entries.push((ivar.name.bytes(m)?.into(), place));
        }
    }
    extend(m, (class, Members::Ivars), Some(entries));
    Ok(())
}

/// For a class or a metaclass that is going away.
pub fn forget(m: &mut Machine, class: Class) {
    let listed = ListKind::ALL.map(Members::Listed);
    for members in listed.into_iter().chain([Members::Ivars]) {
        if index_of(m, class, members).is_some() {
            extend(m, (class, members), None);
        }
    }
}

/// For when protocols have gone, and so no longer adopt what they did.
pub fn forget_protocols(m: &mut Machine) {
    if m.state::<Indexes>().is_some() {
        let protocols = Members::Listed(ListKind::Protocols);
        (m.state_mut::<Indexes>().0).retain(|key, _| key.1 != protocols);
    }
}
