//! Method lists: uniquing, sorting, searching and changing them.

use std::mem::offset_of;

use super::layout::MethodData;
use super::lists::{EntryList, FEW_LISTS, ListKind, list_bytes};
use super::member_index::{Members, index_of};
use super::runtime::runtime;
use super::selectors::unique_selector;
use super::types::{Class, Imp, Method, Sel};
use super::{check, flush, load, names, overrides, patches};
use crate::machine::layout::strip_signature;
use crate::machine::{CStr, Machine, Ptr, Result};

const RELATIVE: u32 = 1 << 31;
/// The list's selectors are uniqued, and it is sorted by them.
const FIXED_UP: u32 = 3;

/// The new implementations of methods in relative lists, which cannot be written to.
#[derive(Clone, Default)]
struct Replacements(imbl::HashMap<Method, Imp>);

impl Imp {
    pub fn unsigned(self) -> Self {
        Self(strip_signature(self.0))
    }

    /// Signed as a C function pointer, if the guest will authenticate it.
    pub fn for_guest(self, m: &mut Machine) -> Result<Self> {
        match self.is_nil() || !runtime(m).is_arm64e {
            true => Ok(self),
            false => m.sign(self.0, 0, 0).map(Self),
        }
    }
}

impl Method {
    pub fn is_relative(self) -> bool {
        self.0 & 1 == 1
    }

    fn pointer<T>(self, offset: usize) -> Ptr<T> {
        Ptr::<u8>::new(self.0).field(offset)
    }

    /// Where one of a relative entry's three offsets leads.
    fn target(self, m: &Machine, index: u64) -> Result<u64> {
        let field = Ptr::<i32>::new(self.0 - 1).at(index);
        Ok(field.0.wrapping_add_signed(field.read(m)?.into()))
    }

    /// Until the list is prepared, this is only some copy of the name.
    #[inline(always)]
    pub fn selector(self, m: &Machine) -> Result<Sel> {
        let address = if self.is_relative() {
            self.target(m, 0)?
        } else {
            self.0
        };
        Ok(Sel(strip_signature(m.mem.read(address)?)))
    }

    /// In a relative entry, an offset of zero means null.
    pub fn types(self, m: &Machine) -> Result<CStr> {
        Ok(CStr(match self.is_relative() {
            true if m.mem.read::<i32>(self.0.wrapping_add(3))? == 0 => 0,
            true => self.target(m, 1)?,
            false => strip_signature(self.pointer(offset_of!(MethodData, types)).read(m)?),
        }))
    }

    pub fn imp(self, m: &Machine) -> Result<Imp> {
        if !self.is_relative() {
            return Ok(self
                .pointer::<Imp>(offset_of!(MethodData, imp))
                .read(m)?
                .unsigned());
        }
        match m
            .state::<Replacements>()
            .and_then(|replaced| replaced.0.get(&self))
        {
            Some(&imp) => Ok(imp),
            None => self.target(m, 2).map(Imp),
        }
    }

    /// Flushes nothing.
    pub fn store_imp(self, m: &mut Machine, imp: Imp) -> Result<()> {
        names::index_images(m);
        load::keep_original(m, self)?;
        patches::note_changed_method(m, self)?;
        if self.is_relative() {
            m.state_mut::<Replacements>().0.insert(self, imp);
            return Ok(());
        }
        m.mem
            .patch(self.pointer::<Imp>(offset_of!(MethodData, imp)).0, imp)
    }
}

impl EntryList {
    fn method(self, index: u64) -> Method {
        Method(self.entry::<u8>(index).0 | u64::from(self.flags & RELATIVE != 0))
    }

    pub fn methods(self) -> impl Iterator<Item = Method> {
        (0..self.count).map(move |index| self.method(index))
    }

    /// The earliest method for `selector`.
    #[inline]
    pub fn find_method(self, m: &Machine, selector: Sel) -> Result<Option<Method>> {
        let mut candidates = 0..self.count;
        if self.flags & (RELATIVE | FIXED_UP) == FIXED_UP {
            while !candidates.is_empty() {
                let middle = candidates.start.midpoint(candidates.end);
                match self.method(middle).selector(m)? < selector {
                    true => candidates.start = middle + 1,
                    false => candidates.end = middle,
                }
            }
            candidates.end = self.count.min(candidates.start + 1);
        }
        for method in candidates.map(|index| self.method(index)) {
            if method.selector(m)? == selector {
                return Ok(Some(method));
            }
        }
        Ok(None)
    }

    /// Like [`Self::find_method`], in a list that need not be prepared.
    pub fn find_method_named(self, m: &Machine, name: &str) -> Result<Option<Method>> {
        for method in self.methods() {
            if m.mem.c_str(method.selector(m)?.0)? == name.as_bytes() {
                return Ok(Some(method));
            }
        }
        Ok(None)
    }
}

/// Uniques a pointer list's selectors and sorts it by them, and gives the list to use from now on.
/// A relative list goes through selector references, which are uniqued already.
pub fn prepare_list(m: &mut Machine, address: u64, is_from_bundle: bool) -> Result<u64> {
    let list = EntryList::read(m, address)?;
    if list.count == 0 || list.flags & RELATIVE != 0 || list.flags & FIXED_UP == FIXED_UP {
        return Ok(list.address);
    }
    let mut methods = Vec::new();
    for entry in list.entries::<MethodData>() {
        let method = entry.read(m)?;
        let name = unique_selector(m, CStr(strip_signature(method.name.0)), !is_from_bundle)?;
        methods.push(MethodData { name, ..method });
    }
    // Apple's runtime sorts only lists whose entries are of the usual size.
    if list.entry_size != size_of::<MethodData>() as u64 {
        for (entry, method) in list.entries::<Sel>().zip(methods) {
            m.mem.patch(entry.0, method.name)?;
        }
        return Ok(list.address);
    }
    methods.sort_by_key(|method| method.name);
    let sorted = list_bytes(&methods, list.flags | FIXED_UP);
    if runtime(m).profile.sorts_copy_of_method_list {
        return m.alloc_bytes(&sorted);
    }
    m.mem.patch_bytes(list.address, &sorted)?;
    Ok(list.address)
}

impl Class {
    /// A realized class's own methods in search order, shadowed ones included.
    pub fn methods(self, m: &Machine) -> Result<Vec<Method>> {
        let mut methods = Vec::new();
        for list in self.each_list(m, ListKind::Methods)? {
            methods.extend(EntryList::read(m, list)?.methods());
        }
        Ok(methods)
    }

    /// Whether `method` lies in one of a realized class's own lists.
    pub fn has_method(self, m: &Machine, method: Method) -> Result<bool> {
        for list in self.each_list(m, ListKind::Methods)? {
            let list = EntryList::read(m, list)?;
            if (list.method(0)..list.method(list.count)).contains(&method) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Searches a realized class, but not its superclasses.
    pub fn own_method(self, m: &Machine, selector: Sel) -> Result<Option<Method>> {
        let lists = self.each_list(m, ListKind::Methods)?;
        if lists.size_hint().0 > FEW_LISTS
            && let Some(index) = index_of(m, self, Members::Listed(ListKind::Methods))
        {
            let found = index.get(&selector.0.to_le_bytes()[..]);
            return Ok(found.map(|&method| Method(method)));
        }
        for list in lists {
            if let Some(method) = EntryList::read(m, list)?.find_method(m, selector)? {
                return Ok(Some(method));
            }
        }
        Ok(None)
    }

    /// Searches a realized class and its superclasses, with no cache and no resolver.
    pub fn method(self, m: &mut Machine, selector: Sel) -> Result<Option<Method>> {
        let mut ancestry = self.ancestry();
        while let Some(class) = ancestry.next(m)? {
            if let Some(method) = class.own_method(m, selector)? {
                return Ok(Some(method));
            }
        }
        Ok(None)
    }
}

/// Puts prepared lists before a realized class's others. `cause` is traced with any flush; without
/// one the class is still being realized, and has nothing cached.
pub fn attach_lists(
    m: &mut Machine,
    class: Class,
    lists: &[u64],
    cause: Option<&str>,
) -> Result<()> {
    if lists.is_empty() {
        return Ok(());
    }
    overrides::scan_added_lists(m, class, lists)?;
    patches::note_added_lists(m, class, lists)?;
    class.prepend_lists(m, ListKind::Methods, lists)?;
    cause.map_or(Ok(()), |cause| flush::after_adding(m, class, lists, cause))
}

/// Adds methods that a realized class does not have itself, as one new list.
pub fn add_methods(
    m: &mut Machine,
    class: Class,
    methods: &mut [MethodData],
    cause: Option<&str>,
) -> Result<()> {
    let list = allocate_list(m, methods)?;
    attach_lists(m, class, &[list], cause)
}

fn allocate_list(m: &mut Machine, methods: &mut [MethodData]) -> Result<u64> {
    methods.sort_by_key(|method| method.name);
    m.alloc_bytes(&list_bytes(methods, FIXED_UP))
}

/// A prepared list's methods as they are now, in a list of their own.
pub fn copy_of_list(m: &mut Machine, list: u64) -> Result<u64> {
    let mut methods = Vec::new();
    for method in EntryList::read(m, list)?.methods() {
        methods.push(MethodData {
            name: method.selector(m)?,
            types: method.types(m)?,
            imp: method.imp(m)?,
        });
    }
    allocate_list(m, &mut methods)
}

/// Gives the old implementation. `class` is the method's own, where that is known.
pub fn set_implementation(
    m: &mut Machine,
    class: Option<Class>,
    method: Method,
    imp: Imp,
    cause: &str,
) -> Result<Imp> {
    let old = method.imp(m)?;
    method.store_imp(m, imp)?;
    flush::after_replacing(m, class, &[(method.selector(m)?, old)], cause)?;
    overrides::scan_changed_method(m, method)?;
    Ok(old)
}

/// Gives a realized class this method of its own, for a stub or hook.
pub fn replace_method(
    m: &mut Machine,
    class: Class,
    name: Sel,
    types: CStr,
    imp: Imp,
) -> Result<()> {
    check::methods_added(m, class, [(name, imp)], true);
    match class.own_method(m, name)? {
        Some(method) => set_implementation(m, Some(class), method, imp, "hook").map(drop),
        None => add_methods(
            m,
            class,
            &mut [MethodData { name, types, imp }],
            Some("hook"),
        ),
    }
}

pub fn exchange_implementations(
    m: &mut Machine,
    first: Method,
    second: Method,
    cause: &str,
) -> Result<()> {
    let old = [
        (first.selector(m)?, first.imp(m)?),
        (second.selector(m)?, second.imp(m)?),
    ];
    first.store_imp(m, old[1].1)?;
    second.store_imp(m, old[0].1)?;
    #[cfg(test)]
    let old = match check::bugs::Bug::ExchangeForgetsSecondMethod.is_in(m) {
        true => [old[0]; 2],
        false => old,
    };
    flush::after_replacing(m, None, &old, cause)?;
    overrides::scan_changed_method(m, first)?;
    overrides::scan_changed_method(m, second)
}
