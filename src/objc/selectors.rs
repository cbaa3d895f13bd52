//! The selector table.
//!
//! A selector is the address of the first copy of its name to be registered, and that address
//! decides both its bucket and its place in a sorted method list. Every name in an image's
//! `__objc_methname` is registered when the image is mapped, at launch before any of objemu's own.
//! So the program's method lists keep their order whatever selectors objemu knows.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::check;
use super::types::Sel;
use crate::machine::{CStr, Machine, Result};

#[derive(Clone, Default)]
struct Selectors {
    all: imbl::GenericHashMap<Rc<[u8]>, Sel, FxBuildHasher, imbl::shared_ptr::RcK>,
    /// Those of an object's life and death again, by [`vital_index`].
    vital: [Option<Sel>; 4],
    recent: Recent,
}

/// A name of 4 to 32 bytes, whole: its length, and words from both of its ends.
#[derive(Clone, Copy, Default)]
struct Spelling([u64; 5]);

impl Spelling {
    #[inline(always)]
    fn of(name: &[u8]) -> Option<Self> {
        let len = name.len();
        let word = |at: usize| bytemuck::pod_read_unaligned::<u64>(&name[at..at + 8]);
        let half = |at: usize| u64::from(bytemuck::pod_read_unaligned::<u32>(&name[at..at + 4]));
        Some(Self(match len {
            4..8 => [len as u64, half(0), half(len - 4), 0, 0],
            8..16 => [len as u64, word(0), word(len - 8), 0, 0],
            16..=32 => [len as u64, word(0), word(8), word(len - 16), word(len - 8)],
            _ => return None,
        }))
    }

    #[inline(always)]
    fn is(self, other: Self) -> bool {
        std::iter::zip(self.0, other.0).fold(0, |found, (a, b)| found | (a ^ b)) == 0
    }
}

/// The names that host code has lately asked for. They stay true as long as the table that they
/// are part of, so filling one in is no change that a checkpoint has to undo.
#[derive(Clone)]
struct Recent([Cell<(Spelling, Sel)>; 256]);

impl Default for Recent {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Cell::default()))
    }
}

impl Recent {
    #[inline(always)]
    fn slot(&self, name: Spelling) -> &Cell<(Spelling, Sel)> {
        let mixed = (name.0.iter()).fold(0u64, |mixed, word| mixed.rotate_left(13) ^ word);
        &self.0[(mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize]
    }
}

impl Selectors {
    #[inline(never)]
    fn find(&self, name: &[u8]) -> Option<Sel> {
        self.all.get(name).copied()
    }

    /// For a name that is likely to be asked for again.
    #[inline(never)]
    fn find_again(&self, name: &[u8]) -> Option<Sel> {
        let Some(spelling) = Spelling::of(name) else {
            return self.find(name);
        };
        let slot = self.recent.slot(spelling);
        match slot.get() {
            (known, selector) if known.is(spelling) => Some(selector),
            _ => (self.find(name)).inspect(|&selector| slot.set((spelling, selector))),
        }
    }
}

#[inline(always)]
fn vital_index(name: &[u8]) -> Option<usize> {
    match name {
        b"init" => Some(0),
        b"dealloc" => Some(1),
        b".cxx_construct" => Some(2),
        b".cxx_destruct" => Some(3),
        _ => None,
    }
}

impl Sel {
    pub fn name(self, m: &Machine) -> Result<String> {
        match self {
            Self::NIL => Ok("<null selector>".to_owned()),
            _ => m.mem.text(self.0),
        }
    }
}

/// [`selector`] for a constant name on a hot path. That of a vital one costs a single load.
#[inline(always)]
pub fn vital_selector(m: &mut Machine, name: &'static str) -> Result<Sel> {
    let known = vital_index(name.as_bytes()).and_then(|index| m.state::<Selectors>()?.vital[index]);
    known.map_or_else(|| selector(m, name), Ok)
}

/// The selector of this name, if it has been registered.
#[inline]
pub fn find_selector(m: &Machine, name: &[u8]) -> Option<Sel> {
    let selectors = m.state::<Selectors>()?;
    match vital_index(name) {
        Some(index) => selectors.vital[index],
        None => selectors.find(name),
    }
}

/// The selector of this name, which is registered if need be.
#[inline]
pub fn selector(m: &mut Machine, name: impl AsRef<[u8]>) -> Result<Sel> {
    let name = name.as_ref();
    if let Some(known) = m.state::<Selectors>().and_then(|it| it.find_again(name)) {
        return Ok(known);
    }
    register_copy(m, name)
}

#[cold]
fn register_copy(m: &mut Machine, name: &[u8]) -> Result<Sel> {
    let copy = Sel(m.static_c_str(name)?.0);
    Ok(register(m, name.into(), copy))
}

/// Like [`selector`] for a name in guest memory, which must be copied unless it `stays` for good.
pub fn unique_selector(m: &mut Machine, name: CStr, stays: bool) -> Result<Sel> {
    let bytes = name.bytes(m)?;
    if let Some(known) = find_selector(m, bytes) {
        return Ok(known);
    }
    let bytes: Rc<[u8]> = bytes.into();
    if !stays {
        return selector(m, bytes);
    }
    Ok(register(m, bytes, Sel(name.0)))
}

fn register(m: &mut Machine, name: Rc<[u8]>, selector: Sel) -> Sel {
    check::tell(m, |model| model.register_selector(&name, selector.0));
    let selectors = m.state_mut::<Selectors>();
    if let Some(index) = vital_index(&name) {
        selectors.vital[index] = Some(selector);
    }
    selectors.all.insert(name, selector);
    selector
}
