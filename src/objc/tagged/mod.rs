//! Tagged pointers: the class tables, their obfuscation, and the variables that describe them.

mod values;

use super::host_class::host_class;
use super::log::{self, Env};
use super::profile::TagLayout;
use super::runtime::{profile, runtime, sdk_is_at_least};
use super::types::{Class, Id};
use crate::dyld::{self, Exports};
use crate::machine::{Machine, Ptr, Result};

pub use values::{Kind, claimed_retain_count, was_made};

// One area holds the extended table, the basic table, and the words below.
pub const BASIC_TABLE_OFFSET: u64 = 256 * 8;
/// From the basic table: the slot that stands for every extended tag.
pub const EXTENDED_SLOT_OFFSET: u64 = 16 * 8;
const OBFUSCATOR_OFFSET: u64 = BASIC_TABLE_OFFSET + EXTENDED_SLOT_OFFSET + 8;
const PERMUTATIONS_OFFSET: u64 = OBFUSCATOR_OFFSET + 8;
const AREA_SIZE: u64 = PERMUTATIONS_OFFSET + 8;

const MARKER: u64 = 1 << 63;
const EXTENDED_TAG: u64 = 7;
const FIRST_EXTENDED: u64 = 8;
/// With the split layout, extended tags from here on are not obfuscated.
const FIRST_UNOBFUSCATED: u64 = 136;

pub fn exports(e: &mut Exports) {
    let in_area = |offset: u64| move |m: &mut Machine| Ok(runtime(m).tag_tables + offset);
    e.symbol("objc_debug_taggedpointer_ext_classes", in_area(0));
    e.symbol(
        "objc_debug_taggedpointer_classes",
        in_area(BASIC_TABLE_OFFSET),
    );
    e.symbol(
        "objc_debug_taggedpointer_obfuscator",
        in_area(OBFUSCATOR_OFFSET),
    );
    e.symbol(
        "objc_debug_tag60_permutations",
        in_area(PERMUTATIONS_OFFSET),
    );
    for (name, high, split) in DESCRIPTIONS {
        e.symbol(name, move |m| {
            m.static_value(if profile(m).tags == TagLayout::Split {
                split
            } else {
                high
            })
        });
    }
    e.function("_objc_registerTaggedPointerClass", register_class);
    e.function("_objc_getClassForTag", |m: &mut Machine, tag: u16| {
        values::register_owner(m, tag.into())?;
        slot(m, tag.into())?.map_or(Ok(Class::NIL), |slot| slot.read(m))
    });
}

/// Each variable, with its value in the high layouts and in the split one.
const DESCRIPTIONS: [(&str, u64, u64); 11] = [
    (
        "objc_debug_constant_cfstring_tag_bits",
        0,
        MARKER | 7 | (FIRST_UNOBFUSCATED - FIRST_EXTENDED) << 55,
    ),
    ("objc_debug_taggedpointer_mask", MARKER, MARKER),
    ("objc_debug_taggedpointer_slot_shift", 60, 0),
    ("objc_debug_taggedpointer_slot_mask", 15, 7),
    ("objc_debug_taggedpointer_payload_lshift", 4, 1),
    ("objc_debug_taggedpointer_payload_rshift", 4, 4),
    ("objc_debug_taggedpointer_ext_mask", 15 << 60, MARKER | 7),
    ("objc_debug_taggedpointer_ext_slot_shift", 52, 55),
    ("objc_debug_taggedpointer_ext_slot_mask", 255, 255),
    ("objc_debug_taggedpointer_ext_payload_lshift", 12, 9),
    ("objc_debug_taggedpointer_ext_payload_rshift", 12, 12),
];

pub fn allocate_tables(m: &mut Machine) -> Result<u64> {
    m.alloc_static(AREA_SIZE, 16)
}

#[inline(always)]
fn word(m: &Machine, offset: u64) -> Ptr<u64> {
    Ptr::new(runtime(m).tag_tables + offset)
}

/// Done once, as the first images are read.
pub fn choose_obfuscation(m: &mut Machine) -> Result<()> {
    if log::is_set(m, Env::DISABLE_TAGGED_POINTERS) {
        for (name, ..) in DESCRIPTIONS {
            let variable = dyld::system_symbol(m, name)?;
            m.mem.write(variable, 0u64)?;
        }
    } else {
        values::enable(m);
    }
    let layout = profile(m).tags;
    let mut permutations: [u8; 8] = std::array::from_fn(|tag| tag as u8);
    let mut obfuscator = 0;
    if layout != TagLayout::High
        && sdk_is_at_least(m, (10, 14), 12)?
        && !log::is_set(m, Env::DISABLE_TAG_OBFUSCATION)
    {
        let mut random = fastrand::Rng::with_seed(m.seed);
        obfuscator = random.u64(..) & !MARKER;
        if layout == TagLayout::Split {
            obfuscator &= !(1 << 62 | 7);
            random.shuffle(&mut permutations[..7]);
        }
    }
    word(m, OBFUSCATOR_OFFSET).write(m, obfuscator)?;
    word(m, PERMUTATIONS_OFFSET).write(m, u64::from_le_bytes(permutations))?;
    word(m, BASIC_TABLE_OFFSET + EXTENDED_SLOT_OFFSET)
        .write(m, 8 | (EXTENDED_TAG ^ obfuscator >> 60))
}

#[inline(always)]
fn basic_slot(m: &Machine, tag: u64) -> Result<Ptr<Class>> {
    let index = match profile(m).tags {
        TagLayout::Split => word(m, PERMUTATIONS_OFFSET).read(m)? >> (8 * tag) & 7,
        _ => 8 | (tag ^ word(m, OBFUSCATOR_OFFSET).read(m)? >> 60 & 7),
    };
    Ok(word(m, BASIC_TABLE_OFFSET).at(index).field(0))
}

/// `None` for a tag that the layout lacks.
fn slot(m: &Machine, tag: u64) -> Result<Option<Ptr<Class>>> {
    let (layout, obfuscator) = (profile(m).tags, word(m, OBFUSCATOR_OFFSET).read(m)?);
    let scramble = match (layout, tag) {
        (_, ..EXTENDED_TAG) | (TagLayout::High, EXTENDED_TAG) => {
            return basic_slot(m, tag).map(Some);
        }
        (TagLayout::High, _) | (_, EXTENDED_TAG | 264..) => return Ok(None),
        (TagLayout::HighExtended, _) => obfuscator >> 52,
        (TagLayout::Split, ..FIRST_UNOBFUSCATED) => obfuscator >> 55,
        (TagLayout::Split, _) => 0,
    };
    Ok(Some(
        word(m, 0)
            .at(((tag - FIRST_EXTENDED) ^ scramble) & 255)
            .field(0),
    ))
}

fn register_class(m: &mut Machine, tag: u16, class: Class) -> Result<()> {
    if log::is_set(m, Env::DISABLE_TAGGED_POINTERS) {
        return Err(log::fatal(m, "tagged pointers are disabled"));
    }
    let slot =
        slot(m, tag.into())?.ok_or_else(|| log::fatal(m, format!("tag index {tag} is invalid")))?;
    let old = slot.read(m)?;
    if !class.is_nil() && !old.is_nil() && class != old {
        let (was, now) = (
            format!("{:#x} {}", old.0, old.name(m)?),
            format!("{:#x} {}", class.0, class.name(m)?),
        );
        return Err(log::fatal(
            m,
            format!("tag index {tag} used for two different classes (was {was}, now {now})"),
        ));
    }
    slot.write(m, class)?;
    // For the sake of old code that knows only the basic table.
    if u64::from(tag) >= FIRST_EXTENDED {
        let placeholder = host_class(m, "__NSUnrecognizedTaggedPointer")?;
        basic_slot(m, EXTENDED_TAG)?.write(m, placeholder)?;
    }
    Ok(())
}

/// As the messenger finds it.
pub fn class_of(m: &Machine, object: Id) -> Result<Class> {
    class_slot(m, object)?.read(m)
}

#[inline(always)]
fn class_slot(m: &Machine, object: Id) -> Result<Ptr<Class>> {
    let bits = object.0;
    let (basic, extended, extended_slot) = match profile(m).tags {
        TagLayout::High => (bits >> 60, 0, 0),
        TagLayout::HighExtended => (
            bits >> 60,
            bits >> 52,
            word(m, BASIC_TABLE_OFFSET + EXTENDED_SLOT_OFFSET).read(m)?,
        ),
        TagLayout::Split => (bits & 7, bits >> 55, EXTENDED_TAG),
    };
    let slot = if basic == extended_slot {
        word(m, 0).at(extended & 255)
    } else {
        word(m, BASIC_TABLE_OFFSET).at(basic)
    };
    Ok(slot.field(0))
}
