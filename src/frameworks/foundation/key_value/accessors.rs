//! Finds the method that gets or sets a key.

use std::rc::Rc;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::boxing::Boxable;
use crate::machine::{Machine, Result};
use crate::objc::{self, Class, Imp, Method, Sel};

type Map<K, V> = imbl::GenericHashMap<K, V, FxBuildHasher, imbl::shared_ptr::RcK>;
type ByKey = Map<Rc<str>, Rc<Accessor>>;

pub struct Accessor {
    pub selector: Sel,
    pub boxable: Boxable,
    /// While the class's cache has this, the class and the method are still those that were found.
    imp: Imp,
}

/// Like a device, objemu searches once for each class and key. Getters, then setters.
#[derive(Clone, Default)]
struct Found(Map<Class, [ByKey; 2]>);

/// A method's name, in which a key is capitalized unless it comes first.
pub fn method_name(prefix: &str, key: &str, suffix: &str) -> SmallVec<[u8; 64]> {
    let mut name = SmallVec::<[u8; 64]>::new();
    for part in [prefix, key, suffix] {
        name.extend_from_slice(part.as_bytes());
    }
    if !prefix.is_empty() && prefix != "_" && !key.is_empty() {
        u8::make_ascii_uppercase(&mut name[prefix.len()]);
    }
    name
}

/// The method of this name, if the class has it or can resolve it.
pub fn find_method(
    m: &mut Machine,
    class: Class,
    name: impl AsRef<[u8]>,
) -> Result<Option<(Sel, Method)>> {
    let selector = objc::selector(m, name.as_ref())?;
    Ok(
        match objc::responds_to(m, objc::Id::NIL, selector, class)? {
            true => class.method(m, selector)?.map(|method| (selector, method)),
            false => None,
        },
    )
}

pub fn find_accessor(
    m: &mut Machine,
    class: Class,
    key: &str,
    is_setter: bool,
) -> Result<Option<Rc<Accessor>>> {
    let side = usize::from(is_setter);
    let known = (m.state::<Found>()).and_then(|found| found.0.get(&class)?[side].get(key));
    if let Some(known) = known.filter(|it| objc::cached_imp(m, class, it.selector) == Some(it.imp))
    {
        return Ok(Some(known.clone()));
    }
    let accessor = search(m, class, key, is_setter)?.map(Rc::new);
    if let Some(accessor) = &accessor {
        let found = m.state_mut::<Found>().0.entry(class).or_default();
        found[side].insert(key.into(), accessor.clone());
    }
    Ok(accessor)
}

fn search(m: &mut Machine, class: Class, key: &str, is_setter: bool) -> Result<Option<Accessor>> {
    let (prefixes, suffix): (&[&str], _) = match is_setter {
        true => (&["set", "_set"], ":"),
        false => (&["get", "", "is", "_get", "_"], ""),
    };
    for prefix in prefixes {
        if let Some((selector, method)) = find_method(m, class, method_name(prefix, key, suffix))? {
            let imp = method.imp(m)?.unsigned();
            let boxable = Boxable::of_accessor(m, method, is_setter)?;
            return Ok(boxable.map(|boxable| Accessor {
                selector,
                boxable,
                imp,
            }));
        }
    }
    Ok(None)
}
