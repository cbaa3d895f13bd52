//! How attributed strings and character sets are archived.

use super::fields::{get_object, get_packed, get_unsigned, put_packed};
use super::unarchiver::{decode_also, is_mutable};
use super::values::{describe, put_object, put_properties, put_value};
use crate::dyld::Exports;
use crate::frameworks::foundation::array::{array_items, new_array};
use crate::frameworks::foundation::character_set::{STANDARD_SETS, members};
use crate::frameworks::foundation::dictionary::{dictionary_get, new_mutable_dictionary};
use crate::frameworks::foundation::number::{Number, new_number, number_value};
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::support::objects::{self, construct, discard, is_kind_of};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{Id, extend_class, send};

const PREDEFINED_SET_COUNT: u64 = 15;

pub fn exports(e: &mut Exports) {
    extend_class(e, "NSAttributedString", |c| {
        describe(
            c,
            &["NSMutableAttributedString", "NSAttributedString"],
            encode_attributed,
            decode_attributed,
        )
    });
    extend_class(e, "NSCharacterSet", |c| {
        describe(c, &[], encode_set, decode_set)
    });
}

/// The attributes at `start`, and how far they reach.
fn run_at(m: &mut Machine, this: Id, start: u64) -> Result<(Id, u64)> {
    m.with_stack_bytes(16, |m, address| {
        let range = Ptr::<NSRange>::new(address);
        let attributes = send(m, this, "attributesAtIndex:effectiveRange:", (start, range))?;
        Ok((
            attributes,
            range.read(m)?.end().saturating_sub(start).max(1),
        ))
    })
}

fn encode_attributed(m: &mut Machine, this: Id, coder: Id) -> Result<()> {
    put_properties(m, this, coder, &[("NSString", "string")])?;
    let (length, slots): (u64, _) = (
        send(m, this, "length", ())?,
        new_mutable_dictionary(m, &[])?,
    );
    let (mut start, mut distinct, mut runs) = (0, Vec::new(), Vec::new());
    while start < length {
        let (attributes, reach) = run_at(m, this, start)?;
        let mut slot = dictionary_get(m, slots, attributes)?;
        if slot.is_nil() {
            slot = new_number(m, Number::Unsigned(distinct.len() as u64))?;
            send::<()>(m, slots, "setObject:forKey:", (slot, attributes))?;
            distinct.push(attributes);
        }
        runs.extend([reach, number_value(m, slot)?.as_u64()]);
        start += reach;
    }
    match runs.len() / 2 {
        0 => Ok(()),
        1 => put_object(m, coder, "NSAttributes", distinct[0]),
        _ => {
            new_array(m, &distinct).and_then(|all| put_object(m, coder, "NSAttributes", all))?;
            put_packed(m, coder, "NSAttributeInfo", &runs)
        }
    }
}

fn decode_attributed(m: &mut Machine, this: Id, coder: Id) -> Result<Option<Id>> {
    let Some(string) = get_object(m, coder, "NSString", "NSString")? else {
        return Ok(None);
    };
    let classes = [
        "NSArray",
        "NSDictionary",
        "NSString",
        "NSValue",
        "NSData",
        "NSDate",
        "NSURL",
    ];
    let (attributes, length): (_, u64) = (
        decode_also(m, coder, "NSAttributes", &classes)?,
        send(m, string, "length", ())?,
    );
    let (distinct, runs) = match attributes {
        Id::NIL => (Vec::new(), Some(Vec::new())),
        _ if is_kind_of(m, attributes, "NSArray")? => (
            array_items(m, attributes)?,
            get_packed(m, coder, "NSAttributeInfo")?,
        ),
        _ => (vec![attributes], Some(vec![length, 0])),
    };
    let Some(runs) = runs.filter(|runs| runs.len().is_multiple_of(2)) else {
        return Ok(None);
    };
    let class = objects::class(m, "NSMutableAttributedString")?;
    let (built, mut start) = (construct(m, class, "initWithString:", (string,))?, 0);
    for run in runs.chunks_exact(2) {
        let attributes = distinct.get(run[1] as usize).copied().unwrap_or(Id::NIL);
        if run[0] > length - start || !is_kind_of(m, attributes, "NSDictionary")? {
            return Ok(None);
        }
        send::<()>(
            m,
            built,
            "setAttributes:range:",
            (attributes, NSRange::new(start, run[0])),
        )?;
        start += run[0];
    }
    send(m, this, "initWithAttributedString:", (built,)).map(Some)
}

fn encode_set(m: &mut Machine, this: Id, coder: Id) -> Result<()> {
    match members(m, this)?.0[..] {
        [start, end] => put_value(
            m,
            coder,
            "NSRange",
            u64::from(start) << 32 | u64::from(end - start),
        ),
        _ => put_properties(m, this, coder, &[("NSBitmap", "bitmapRepresentation")]),
    }
}

/// The set before any inversion.
fn stored_set(m: &mut Machine, coder: Id) -> Result<Option<Id>> {
    let class = objects::class(m, "NSCharacterSet")?;
    if let Some(number @ 1..=PREDEFINED_SET_COUNT) = get_unsigned(m, coder, "NSBuiltinID")? {
        return send(m, class, STANDARD_SETS[number as usize - 1].0, ()).map(Some);
    }
    if let Some(packed) = get_unsigned(m, coder, "NSRange")? {
        let range = NSRange::new(packed >> 32, packed & 0xffff_ffff);
        let is_valid = range.end() <= u64::from(char::MAX) + 1;
        return is_valid
            .then(|| send(m, class, "characterSetWithRange:", (range,)))
            .transpose();
    }
    for (keys, kind, factory) in [
        (
            ["NSString", "NSStringObject"],
            "NSString",
            "characterSetWithCharactersInString:",
        ),
        (
            ["NSBitmap", "NSBitmapObject"],
            "NSData",
            "characterSetWithBitmapRepresentation:",
        ),
    ] {
        for key in keys {
            if let Some(source) = get_object(m, coder, key, kind)? {
                return send(m, class, factory, (source,)).map(Some);
            }
        }
    }
    Ok(None)
}

fn decode_set(m: &mut Machine, this: Id, coder: Id) -> Result<Option<Id>> {
    let Some(mut set) = stored_set(m, coder)? else {
        return Ok(None);
    };
    if get_unsigned(m, coder, "NSIsInverted")?.is_some_and(|flag| flag != 0) {
        set = send(m, set, "invertedSet", ())?;
    }
    discard(m, this)?;
    let copier = if is_mutable(m, coder) {
        "mutableCopy"
    } else {
        "copy"
    };
    send(m, set, copier, ()).map(Some)
}
