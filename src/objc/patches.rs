//! Whether the guest has replaced a method that a device's other methods come down to.
//!
//! Host code does such a method's work directly, and sends the message only once that could show.

use super::lists::EntryList;
use super::types::{Class, Method};
use crate::machine::layout::SYSTEM_DATA;
use crate::machine::{Machine, Result};

const SELECTORS: [&str; 3] = [
    "insertObject:atIndex:",
    "initWithObjects:count:",
    "initWithObjects:forKeys:count:",
];

#[derive(Clone, Default)]
struct Patched([bool; SELECTORS.len()]);

/// Whether one of objemu's classes has had a method of this name replaced or added. The name
/// must be among those that are watched.
#[inline]
pub fn is_patched(m: &Machine, name: &str) -> bool {
    debug_assert!(SELECTORS.contains(&name));
    m.state::<Patched>().is_some_and(|patched| {
        std::iter::zip(SELECTORS, patched.0).any(|(it, is_patched)| is_patched && it == name)
    })
}

fn note(m: &mut Machine, method: Method) -> Result<()> {
    let name = m.mem.c_str(method.selector(m)?.0).unwrap_or_default();
    if let Some(index) = SELECTORS.iter().position(|it| it.as_bytes() == name) {
        m.state_mut::<Patched>().0[index] = true;
    }
    Ok(())
}

pub fn note_changed_method(m: &mut Machine, method: Method) -> Result<()> {
    match SYSTEM_DATA.contains(&method.0) {
        true => note(m, method),
        false => Ok(()),
    }
}

pub fn note_added_lists(m: &mut Machine, class: Class, lists: &[u64]) -> Result<()> {
    for &list in lists.iter().filter(|_| class.is_host()) {
        for method in EntryList::read(m, list)?.methods() {
            note(m, method)?;
        }
    }
    Ok(())
}
