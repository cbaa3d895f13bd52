//! The tagged pointers of objemu's own classes.
//!
//! A device registers these classes at launch. Here each is built and registered when its first
//! value is made, which keeps start-up short.

use rustc_hash::FxHashSet;

use super::{MARKER, OBFUSCATOR_OFFSET, PERMUTATIONS_OFFSET, basic_slot, class_slot, word};
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::host_class::host_class;
use crate::objc::profile::TagLayout;
use crate::objc::realize::realize;
use crate::objc::runtime::profile;
use crate::objc::types::{Class, Id};

const PAYLOAD_MASK: u64 = (1 << 60) - 1;
/// How many distinct values [`was_made`] knows at most.
const MAX_REMEMBERED: usize = 1 << 18;

/// A class that owns one of the basic tags, whose payloads have 60 bits.
#[derive(Clone, Copy)]
pub struct Kind {
    pub tag: u8,
    pub class: &'static str,
    /// What its tagged values answer to `-retainCount`.
    pub retain_count: u64,
}

#[derive(Clone, Copy, Default)]
struct Owners {
    /// False until the obfuscation has been chosen, and under `OBJC_DISABLE_TAGGED_POINTERS`.
    is_enabled: bool,
    /// By tag, with the retain count. Nil until it is needed.
    classes: [(Class, u64); 8],
}

/// Only kept while tracing.
#[derive(Clone, Default)]
struct Made(FxHashSet<u64>);

pub(super) fn enable(m: &mut Machine) {
    m.state_mut::<Owners>().is_enabled = true;
}

impl Kind {
    pub fn reserve(self, e: &mut Exports) {
        e.annotate(self);
    }

    /// Gives whether the tag is this class's. It is not if the program has taken it first.
    #[inline(always)]
    fn register(self, m: &mut Machine) -> Result<bool> {
        let Some(owners) = m.state::<Owners>().filter(|owners| owners.is_enabled) else {
            return Ok(false);
        };
        let (class, _) = owners.classes[usize::from(self.tag)];
        let slot = basic_slot(m, self.tag.into())?;
        match slot.read(m)? {
            Class::NIL => self.take(m, slot).map(|()| true),
            registered => Ok(registered == class),
        }
    }

    #[cold]
    fn take(self, m: &mut Machine, slot: Ptr<Class>) -> Result<()> {
        let class = host_class(m, self.class)?;
        realize(m, class)?;
        m.state_mut::<Owners>().classes[usize::from(self.tag)] = (class, self.retain_count);
        slot.write(m, class)
    }

    /// `_objc_makeTaggedPointer`. `None` when the value has to lie on the heap instead.
    pub fn make(self, m: &mut Machine, payload: u64) -> Result<Option<Id>> {
        if !self.register(m)? {
            return Ok(None);
        }
        let (tag, payload) = (u64::from(self.tag), payload & PAYLOAD_MASK);
        let plain = match profile(m).tags {
            TagLayout::Split => {
                payload << 3 | word(m, PERMUTATIONS_OFFSET).read(m)? >> (8 * tag) & 7
            }
            _ => tag << 60 | payload,
        };
        let bits = MARKER | plain ^ word(m, OBFUSCATOR_OFFSET).read(m)?;
        if m.tracing() {
            let made = &mut m.state_mut::<Made>().0;
            made.extend((made.len() < MAX_REMEMBERED).then_some(bits));
        }
        Ok(Some(Id(bits)))
    }

    /// `None` for any object but a tagged one of this class.
    #[inline(always)]
    pub fn payload(self, m: &Machine, object: Id) -> Result<Option<u64>> {
        match object.is_tagged() {
            true => Self::payload_under(self.tag, m, object),
            false => Ok(None),
        }
    }

    fn payload_under(tag: u8, m: &Machine, object: Id) -> Result<Option<u64>> {
        let owners = m.state::<Owners>();
        let class = owners.map_or(Class::NIL, |owners| owners.classes[usize::from(tag)].0);
        if class.is_nil() || class_slot(m, object)?.read(m)? != class {
            return Ok(None);
        }
        let plain = object.0 ^ word(m, OBFUSCATOR_OFFSET).read(m)?;
        let shift = if profile(m).tags == TagLayout::Split {
            3
        } else {
            0
        };
        Ok(Some(plain >> shift & PAYLOAD_MASK))
    }
}

/// For a program that asks whose a tag is, before any value has had it.
pub(super) fn register_owner(m: &mut Machine, tag: u64) -> Result<()> {
    let exports = dyld::system_exports(m);
    let mut kinds = exports.annotations::<Kind>();
    match kinds.find(|kind| u64::from(kind.tag) == tag) {
        Some(kind) => kind.register(m).map(drop),
        None => Ok(()),
    }
}

/// `None` for any object but a tagged one of objemu's. A `-retainCount` in the class itself would
/// take its instances on the heap off the fast paths of retain and release.
pub fn claimed_retain_count(m: &Machine, object: Id) -> Result<Option<u64>> {
    let Some(owners) = m.state::<Owners>().filter(|_| object.is_tagged()) else {
        return Ok(None);
    };
    let class = object.class(m)?;
    let owner = owners.classes.iter().find(|(owner, _)| *owner == class);
    Ok(owner.map(|&(_, count)| count))
}

/// Whether a number is a tagged pointer that this traced run has made. Nothing in its bits tells
/// one from a hash.
pub fn was_made(m: &Machine, bits: u64) -> bool {
    m.state::<Made>().is_some_and(|made| made.0.contains(&bits))
}
