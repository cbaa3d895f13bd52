//! NSTaggedPointerString, which keeps a short ASCII string in the pointer itself.
//!
//! The low 4 bits of the payload are the length. Up to 7 characters take 8 bits each, the first
//! lowest. Up to 9 take 6 bits and up to 11 take 5, as indices into an alphabet, the first highest.

use super::encoding::ASCII;
use super::narrow::Unit;
use crate::dyld::Exports;
use crate::frameworks::foundation::collection::cluster::describe_copy_as_retain;
use crate::frameworks::support::objects::{self, misuse};
use crate::machine::{Machine, Result};
use crate::objc::tagged::Kind;
use crate::objc::{self, ClassBuilder, Id};

pub use super::storage::untagged_string;

const KIND: Kind = Kind {
    tag: 2,
    class: "NSTaggedPointerString",
    retain_count: u64::MAX,
};
const ALPHABET: &[u8; 64] = b"eilotrm.apdnsIc ufkMShjTRxgC4013bDNvwyUL2O856P-B79AFKEWV_zGJ/HYX";
pub const MAX_LENGTH: usize = 11;
/// Each ASCII character's place in the alphabet, or a number past its end.
const PLACES: [u8; 128] = {
    let (mut places, mut place) = ([u8::MAX; 128], 0);
    while place < ALPHABET.len() {
        places[ALPHABET[place] as usize] = place as u8;
        place += 1;
    }
    places
};

pub fn exports(e: &mut Exports) {
    KIND.reserve(e);
    objc::define_class(e, KIND.class, Some("NSString"), describe);
}

fn bits_for_each(length: usize) -> usize {
    match length {
        ..=7 => 8,
        8 | 9 => 6,
        _ => 5,
    }
}

fn pack(units: &[impl Unit]) -> Option<u64> {
    let mut codes = units.iter().map(|&unit| u64::from(unit.code()));
    if !(1..=MAX_LENGTH).contains(&units.len()) || codes.clone().any(|code| code >= 0x80) {
        return None;
    }
    let characters = match bits_for_each(units.len()) {
        8 => codes.rev().fold(0, |packed, code| packed << 8 | code),
        bits => codes.try_fold(0, |packed, code| {
            let place = u64::from(PLACES[code as usize]);
            (place < 1 << bits).then_some(packed << bits | place)
        })?,
    };
    Some(characters << 4 | units.len() as u64)
}

/// The characters of a tagged string.
#[derive(Clone, Copy)]
pub struct Packed(u64);

impl Packed {
    #[inline(always)]
    pub fn of(m: &Machine, string: Id) -> Result<Option<Self>> {
        Ok(KIND.payload(m, string)?.map(Self))
    }

    pub fn length(self) -> usize {
        (self.0 as usize & 15).min(MAX_LENGTH)
    }

    /// The first [`Self::length`] are the characters.
    pub fn bytes(self) -> [u8; MAX_LENGTH] {
        let mut bytes = [0; MAX_LENGTH];
        match bits_for_each(self.length()) {
            8 => bytes[..8].copy_from_slice(&(self.0 >> 4).to_le_bytes()),
            _ => std::iter::zip(&mut bytes, self.units()).for_each(|(to, unit)| *to = unit as u8),
        }
        bytes
    }

    pub fn units(self) -> impl Iterator<Item = u16> {
        let (length, characters) = (self.length(), (self.0 >> 4) as usize);
        (0..length).map(move |index| match bits_for_each(length) {
            8 => (characters >> (8 * index)) as u16 & 0xff,
            bits => {
                let code = characters >> (bits * (length - 1 - index));
                ALPHABET[code & ((1 << bits) - 1)].into()
            }
        })
    }
}

/// `None` for a string that a device would keep on the heap.
pub(super) fn make(m: &mut Machine, units: &[impl Unit]) -> Result<Option<Id>> {
    pack(units).map_or(Ok(None), |payload| KIND.make(m, payload))
}

/// An instance that was forced onto the heap is empty.
fn packed(m: &Machine, this: Id) -> Result<Packed> {
    Ok(Packed::of(m, this)?.unwrap_or(Packed(0)))
}

fn describe(c: &mut ClassBuilder) {
    describe_copy_as_retain(c);
    c.method("length", |m: &mut Machine, this: Id| {
        Ok(packed(m, this)?.length() as u64)
    });
    c.method(
        "characterAtIndex:",
        |m: &mut Machine, this: Id, index: u64| {
            let packed = packed(m, this)?;
            packed.units().nth(index as usize).ok_or_else(|| {
                let length = packed.length();
                let problem = format!("Index {index} out of bounds; string length {length}");
                misuse(m, "NSRangeException", this, "characterAtIndex:", problem)
            })
        },
    );
    c.method("fastestEncoding", |_: &mut Machine, _: Id| Ok(ASCII));
    c.method("classForCoder", |m: &mut Machine, _: Id| {
        objects::class(m, "NSString")
    });
}
