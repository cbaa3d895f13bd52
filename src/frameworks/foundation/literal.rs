//! Foundation's own strings, numbers, data, small collections and errors as a trace shows them,
//! read with no message sent.

use super::array::array_items;
use super::collection::cluster::concrete_name;
use super::collection::list::List;
use super::collection::policy::Policy;
use super::collection::table::Table;
use super::data::stored_bytes;
use super::dictionary::dictionary_entries;
use super::error::stored_domain_and_code;
use super::number::{Number, number_value};
use super::set::set_items;
use super::string::stored_prefix;
use crate::machine::Machine;
use crate::objc::{self, Id, Literals, MAX_SHOWN_LENGTH, quoted};
use crate::trace::ErrorCode;

/// Longer data is cut short.
const MAX_DATA_LENGTH: u64 = 4096;
/// A larger collection is only named.
const MAX_COUNT: u64 = 16;
/// So are the collections that would take a value past this many elements, or this depth.
const MAX_ELEMENTS: u64 = 64;
const MAX_DEPTH: u32 = 4;

pub fn install(m: &mut Machine) {
    objc::set_literals(m, Literals { literal, error });
}

fn literal(m: &mut Machine, object: Id) -> Option<String> {
    let mut room = MAX_ELEMENTS;
    literal_within(m, object, &mut room, 0)
}

fn literal_within(m: &mut Machine, object: Id, room: &mut u64, depth: u32) -> Option<String> {
    if let Some(text) = string(m, object) {
        return Some(format!("@{}", quoted(&text)));
    }
    match concrete_name(m, object).ok()? {
        b"__NSCFNumber"
        | b"__NSCFBoolean"
        | b"NSConstantDoubleNumber"
        | b"NSConstantFloatNumber"
        | b"NSConstantIntegerNumber" => Some(match number_value(m, object).ok()? {
            Number::Bool(true) => "@YES".to_owned(),
            Number::Bool(false) => "@NO".to_owned(),
            number => format!("@{number}"),
        }),
        b"NSConcreteData" | b"NSConcreteMutableData" => {
            let bytes = stored_bytes(m, object).ok()?;
            let digits = objc::hex_digits(m, bytes.address, bytes.len, MAX_DATA_LENGTH)?;
            Some(match bytes.len > MAX_DATA_LENGTH {
                true => format!("<{digits} of {} bytes>", bytes.len),
                false => format!("<{digits}>"),
            })
        }
        _ if depth < MAX_DEPTH => collection(m, object, room, depth),
        _ => None,
    }
}

/// As much of one as can be shown, and one character more.
fn string(m: &Machine, object: Id) -> Option<String> {
    let is_string = matches!(
        concrete_name(m, object).ok()?,
        b"__NSCFString" | b"__NSCFConstantString" | b"NSTaggedPointerString"
    );
    // A character may take two units.
    let units = is_string.then(|| stored_prefix(m, object, 2 * (MAX_SHOWN_LENGTH as u64 + 1)))?;
    Some(String::from_utf16_lossy(&units.ok()?))
}

fn collection(m: &mut Machine, object: Id, room: &mut u64, depth: u32) -> Option<String> {
    let ([open, close], entries) = small_contents(m, object)?;
    let count = entries.len() as u64;
    *room = room.checked_sub(count).filter(|_| count <= MAX_COUNT)?;
    let mut show = |item: Id| {
        literal_within(m, item, room, depth + 1).unwrap_or_else(|| objc::object_name(m, item))
    };
    let parts = Vec::from_iter(entries.into_iter().map(|entry| match entry {
        (key, Some(value)) => format!("{}: {}", show(key), show(value)),
        (item, None) => show(item),
    }));
    Some(format!("{open}{}{close}", parts.join(", ")))
}

/// The brackets, and each item or each key with its value.
type Contents = ([&'static str; 2], Vec<(Id, Option<Id>)>);

fn small_contents(m: &mut Machine, object: Id) -> Option<Contents> {
    const ARRAY: [&str; 2] = ["@[", "]"];
    const DICTIONARY: [&str; 2] = ["@{", "}"];
    const SET: [&str; 2] = ["{(", ")}"];
    // Loading a weak reference may run guest code.
    let is_plain = |policy: Policy| policy.holds_objects() && !policy.is_weak();
    let (list, table) = (List::of(object), Table::of(object));
    let is_small_list = |m: &Machine| list.len(m).is_ok_and(|count| count <= MAX_COUNT);
    let is_plain_list = |m: &Machine| is_small_list(m) && list.policy(m).is_ok_and(is_plain);
    let is_plain_table = |m: &Machine, has_values: bool| {
        table.len(m).is_ok_and(|count| count <= MAX_COUNT)
            && (table.0.read(m))
                .is_ok_and(|it| is_plain(it.keys) && is_plain(it.values) == has_values)
    };
    let alone = |items: Vec<Id>| Vec::from_iter(items.into_iter().map(|item| (item, None)));
    let paired = |entries: Vec<(Id, Id)>| {
        Vec::from_iter(entries.into_iter().map(|(key, value)| (key, Some(value))))
    };
    let class = concrete_name(m, object).ok()?.to_vec();
    Some(match &class[..] {
        b"__NSArray0" => (ARRAY, Vec::new()),
        b"NSConstantArray" if is_small_list(m) => (ARRAY, alone(array_items(m, object).ok()?)),
        b"__NSArrayI" | b"__NSArrayM" | b"__NSSingleObjectArrayI" | b"__NSCFArray"
            if is_plain_list(m) =>
        {
            (ARRAY, alone(array_items(m, object).ok()?))
        }
        b"__NSOrderedSetI" | b"__NSOrderedSetM" if is_plain_list(m) => {
            (SET, alone(list.items(m).ok()?))
        }
        b"__NSSetI" | b"__NSSetM" | b"__NSSingleObjectSetI" | b"__NSCFSet"
            if is_plain_table(m, false) =>
        {
            (SET, alone(set_items(m, object).ok()?))
        }
        b"__NSDictionary0" => (DICTIONARY, Vec::new()),
        b"NSConstantDictionary" => (DICTIONARY, paired(dictionary_entries(m, object).ok()?)),
        b"__NSDictionaryI"
        | b"__NSDictionaryM"
        | b"__NSSingleEntryDictionaryI"
        | b"__NSCFDictionary"
            if is_plain_table(m, true) =>
        {
            (DICTIONARY, paired(dictionary_entries(m, object).ok()?))
        }
        _ => return None,
    })
}

/// For an instance of NSError or of a subclass.
fn error(m: &mut Machine, object: Id) -> Option<ErrorCode> {
    let (domain, code) = stored_domain_and_code(m, object).ok()?;
    Some(ErrorCode {
        domain: string(m, domain).unwrap_or_else(|| "?".to_owned()),
        code,
    })
}
