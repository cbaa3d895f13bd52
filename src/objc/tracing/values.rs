//! Arguments and results as text. Nothing here runs guest code, writes to the guest's memory or
//! fails: what cannot be read is `?`.

use crate::encoding::{Kind, Signature, Type};
use crate::machine::abi::{Place, Places, RESULT_ADDRESS};
use crate::machine::layout::{is_user_code, strip_signature};
use crate::machine::{FP, LR, Machine, Shape};
use crate::objc::messenger::SAVED_ARGUMENTS_SIZE;
use crate::objc::names::{object_name, object_number};
use crate::objc::tagged;
use crate::objc::types::{Class, Id, Sel};
use crate::trace::{ErrorCode, Event};

pub(super) const UNKNOWN: &str = "?";
pub(super) const POINTER: &str = "<pointer>";
/// Strings and structs are cut short after about this many characters.
pub const MAX_SHOWN_LENGTH: usize = 120;
const MAX_VALUE_SIZE: u64 = 1 << 16;
const MAX_ENCODING_LENGTH: u64 = 1 << 12;
/// Ends the search in a corrupt hierarchy, which is for the send itself to report.
const MAX_ANCESTORS: usize = 1 << 10;

/// Only Foundation knows how its objects are laid out.
#[derive(Clone, Copy)]
pub struct Literals {
    /// Gives the literal for an object that stands for a value, such as `@"tea"`.
    pub literal: fn(&mut Machine, Id) -> Option<String>,
    /// Is given only a kind of NSError.
    pub error: fn(&mut Machine, Id) -> Option<ErrorCode>,
}

pub fn set_literals(m: &mut Machine, literals: Literals) {
    *m.state_mut() = Some(literals);
}

/// In quotes, with escapes, and followed by `...` if it is too long to show whole.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_SHOWN_LENGTH) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The digits of at most `limit` bytes, followed by `...` if there are more.
pub fn hex_digits(m: &Machine, address: u64, length: u64, limit: u64) -> Option<String> {
    if length == 0 {
        return Some(String::new());
    }
    let digits = hex::encode(m.mem.bytes(address, length.min(limit)).ok()?);
    Some(digits + if length > limit { "..." } else { "" })
}

/// An argument through which a method may give an error.
struct ErrorSlot {
    address: u64,
    /// What it held at first, and that error if it was a live one.
    before: (Id, Option<ErrorCode>),
}

impl ErrorSlot {
    /// An encoding tells only that it points at an object.
    fn of(m: &mut Machine, place: Place, ty: &Type) -> Option<Self> {
        if !matches!(&ty.kind, Kind::Pointer(pointee) if pointee.is_object()) {
            return None;
        }
        let mut address = [0; 8];
        m.read_place(place, Shape::POINTER, &mut address).ok()?;
        let address = u64::from_le_bytes(address);
        let before = Self::contents(m, address)?;
        Some(Self { address, before })
    }

    fn contents(m: &mut Machine, address: u64) -> Option<(Id, Option<ErrorCode>)> {
        let object = Id(m.mem.read(address).ok()?);
        Some((object, error(m, object)))
    }

    fn received(&self, m: &mut Machine) -> Option<ErrorCode> {
        let now = Self::contents(m, self.address)?;
        (now != self.before).then_some(now.1)?
    }
}

/// With the registers as the method gets them, adds its arguments to `send`, and has its result
/// traced when it comes.
pub fn follow(m: &mut Machine, send: &mut Event, class: Class, selector: Sel, is_internal: bool) {
    let (
        Some(signature),
        Event::Send {
            args: arguments, ..
        },
    ) = (signature(m, class, selector), &mut *send)
    else {
        return;
    };
    let (mut places, mut error_slots) = (Places::default(), Vec::new());
    for (index, slot) in signature.arguments.iter().enumerate() {
        // Where the rest lie depends on this one.
        let Some(shape) = Shape::of(&slot.ty) else {
            arguments.resize(
                signature.arguments.len().saturating_sub(2),
                UNKNOWN.to_owned(),
            );
            break;
        };
        let place = places.next(shape);
        if index >= 2 {
            arguments.push(read(m, place, shape, &slot.ty));
            error_slots.extend(ErrorSlot::of(m, place, &slot.ty));
        }
    }
    if signature.result.ty.kind != Kind::Void || !error_slots.is_empty() {
        await_result(m, send, signature.result.ty, error_slots, is_internal);
    }
}

/// Runs `body`, from inside `lookUpImpOrForward`, with the registers as `_objc_msgSend_uncached`
/// is about to restore them. So the argument registers need not be put back.
pub fn with_saved_arguments(m: &mut Machine, body: impl FnOnce(&mut Machine)) {
    let (stack_pointer, link, frame) = (m.cpu.sp(), m.cpu.x(LR), m.cpu.x(FP));
    let saved = frame.wrapping_sub(SAVED_ARGUMENTS_SIZE.into());
    let (Ok(vector), Ok(general), Ok(return_address)) = (
        m.mem.read::<[u128; 8]>(saved),
        m.mem
            .read::<[u64; 9]>(saved.wrapping_add(size_of::<[u128; 8]>() as u64)),
        m.mem.read(frame.wrapping_add(8)),
    ) else {
        return;
    };
    (0..)
        .zip(vector)
        .for_each(|(index, value)| m.cpu.set_q(index, value));
    (0..)
        .zip(general)
        .for_each(|(index, value)| m.cpu.set_x(index, value));
    m.cpu.set_x(LR, return_address);
    m.cpu.set_sp(frame.wrapping_add(16));
    body(m);
    m.cpu.set_x(LR, link);
    m.cpu.set_sp(stack_pointer);
}

fn signature(m: &Machine, mut class: Class, selector: Sel) -> Option<Signature> {
    for _ in 0..MAX_ANCESTORS {
        if let Some(method) = class.own_method(m, selector).ok()? {
            let types = method.types(m).ok()?;
            let types = m.mem.c_str_within(types.0, MAX_ENCODING_LENGTH).ok()?;
            let mut signature = Signature::parse(types).ok()?;
            // A compiler encodes a vector as nothing at all, so no other argument can be placed.
            // objemu's own methods only leave out the last ones, which they do not use.
            let named = memchr::memchr_iter(b':', m.mem.c_str(selector.0).ok()?).count();
            if signature.arguments.len() < named + 2 && is_user_code(method.imp(m).ok()?.0) {
                signature.arguments.clear();
            }
            return Some(signature);
        }
        class = class.superclass(m).ok().filter(|class| !class.is_nil())?;
    }
    None
}

fn await_result(
    m: &mut Machine,
    send: &Event,
    ty: Type,
    error_slots: Vec<ErrorSlot>,
    is_internal: bool,
) {
    let Event::Send {
        class,
        meta,
        selector,
        imp,
        object,
        ..
    } = send.clone()
    else {
        return;
    };
    let result_address = m.cpu.x(RESULT_ADDRESS);
    let describe = move |m: &mut Machine| {
        let error = error_slots.iter().rev().find_map(|slot| slot.received(m));
        let value = match ty.kind {
            Kind::Void => error.is_some().then(|| "void".to_owned())?,
            _ => result(m, &ty, result_address),
        };
        Some(Event::Return {
            class,
            meta,
            selector,
            imp,
            object,
            value,
            error,
        })
    };
    m.await_return(is_internal, Box::new(describe));
}

/// `result_address` is x8 as it was at the call, which the callee need not keep.
pub(super) fn result(m: &mut Machine, ty: &Type, result_address: u64) -> String {
    match Shape::of(ty) {
        Some(shape) if shape.is_indirect() => {
            let bytes = m
                .mem
                .bytes(result_address, ty.size.min(MAX_VALUE_SIZE))
                .map(<[u8]>::to_vec);
            show(m, ty, &bytes.unwrap_or_default())
        }
        Some(shape) => read(m, Place::of_result(shape), shape, ty),
        None => UNKNOWN.to_owned(),
    }
}

pub(super) fn read(m: &mut Machine, place: Place, shape: Shape, ty: &Type) -> String {
    if shape.size() > MAX_VALUE_SIZE {
        return UNKNOWN.to_owned();
    }
    let mut bytes = vec![0; shape.size() as usize];
    match m.read_place(place, shape, &mut bytes) {
        Ok(()) => show(m, ty, &bytes),
        Err(_) => UNKNOWN.to_owned(),
    }
}

pub(super) fn show(m: &mut Machine, ty: &Type, bytes: &[u8]) -> String {
    let mut text = String::new();
    // What is shown gets a number, whoever made the send.
    m.visibly(|m| append(m, ty, bytes, &mut text));
    text
}

fn append(m: &mut Machine, ty: &Type, bytes: &[u8], text: &mut String) {
    let Some(bytes) = bytes
        .get(..ty.size as usize)
        .filter(|bytes| !bytes.is_empty())
    else {
        return text.push_str(UNKNOWN);
    };
    match &ty.kind {
        Kind::Struct(aggregate) => {
            let members = aggregate
                .fields
                .iter()
                .map(|field| (&field.ty, field.offset));
            append_members(m, members, bytes, text);
        }
        Kind::Array { length, element } => {
            let members = (0..*length).map(|index| (&**element, index * element.size));
            append_members(m, members, bytes, text);
        }
        Kind::Complex(part) => {
            append_members(
                m,
                [(&**part, 0), (part, part.size)].into_iter(),
                bytes,
                text,
            );
        }
        kind => text.push_str(scalar(m, kind, bytes).as_deref().unwrap_or(UNKNOWN)),
    }
}

fn append_members<'a>(
    m: &mut Machine,
    members: impl Iterator<Item = (&'a Type, u64)>,
    bytes: &[u8],
    text: &mut String,
) {
    text.push('{');
    for (index, (ty, offset)) in members.enumerate() {
        if index > 0 {
            text.push_str(", ");
        }
        if text.len() > MAX_SHOWN_LENGTH {
            text.push_str("...");
            break;
        }
        append(
            m,
            ty,
            bytes.get(offset as usize..).unwrap_or_default(),
            text,
        );
    }
    text.push('}');
}

fn scalar(m: &mut Machine, kind: &Kind, bytes: &[u8]) -> Option<String> {
    let mut wide = [0; 16];
    wide.get_mut(..bytes.len())?.copy_from_slice(bytes);
    let bits = u128::from_le_bytes(wide);
    let (word, unused_bits) = (bits as u64, 128 - 8 * bytes.len());
    Some(match kind {
        Kind::Bool => if word == 0 { "NO" } else { "YES" }.to_owned(),
        // Such as `-hash` gives.
        Kind::Integer { .. } if bytes.len() == 8 && is_address(m, word) => "<address>".to_owned(),
        Kind::Integer { signed: true } => {
            ((bits << unused_bits) as i128 >> unused_bits).to_string()
        }
        Kind::Integer { signed: false } => bits.to_string(),
        Kind::Float if bytes.len() == 4 => format!("{:?}", f32::from_bits(word as u32)),
        Kind::Float if bytes.len() == 8 => format!("{:?}", f64::from_bits(word)),
        Kind::Object { .. } | Kind::Block(_) if word == 0 => "nil".to_owned(),
        Kind::Class if word == 0 => "Nil".to_owned(),
        Kind::Selector | Kind::CString | Kind::Pointer(_) if word == 0 => "NULL".to_owned(),
        Kind::Object { .. } | Kind::Block(_) | Kind::Class => object(m, Id(word)),
        Kind::Selector => selector_literal(m, Sel(word))?,
        Kind::CString => c_string(m, word)?,
        Kind::Pointer(_) => POINTER.to_owned(),
        _ => return None,
    })
}

pub(super) fn is_address(m: &Machine, word: u64) -> bool {
    word == strip_signature(word) && m.mem.pages.protection(word).is_some()
}

/// For a word that may be anything. It must not be given a number that an object is still to get.
pub(super) fn is_object(m: &Machine, object: Id) -> bool {
    if object.is_tagged() {
        return tagged::was_made(m, object.0);
    }
    let is_instance_of = |class: Class| {
        let root = class.metaclass(m).ok()?.metaclass(m).ok()?;
        let is_known =
            class.is_host() || class.is_meta(m).ok()? || object_number(m, object).is_some();
        Some(is_known && root.metaclass(m).ok()? == root)
    };
    object.0.is_multiple_of(8)
        && is_address(m, object.0)
        && object.class(m).ok().and_then(is_instance_of) == Some(true)
}

fn literals(m: &Machine) -> Option<Literals> {
    m.state::<Option<Literals>>().copied().flatten()
}

pub(super) fn object(m: &mut Machine, object: Id) -> String {
    literals(m)
        .and_then(|literals| (literals.literal)(m, object))
        .unwrap_or_else(|| object_name(m, object))
}

/// `None` for any word that is not a live NSError.
pub(super) fn error(m: &mut Machine, object: Id) -> Option<ErrorCode> {
    let class = is_object(m, object).then(|| object.class(m).ok())?;
    let is_error = std::iter::successors(class, |class| class.superclass(m).ok())
        .take(MAX_ANCESTORS)
        .any(|it| it.is_host() && it.name(m).is_ok_and(|name| name == "NSError"));
    let is_instance = !class?.is_meta(m).ok()?;
    (literals(m).filter(|_| is_error && is_instance)?.error)(m, object)
}

pub fn selector_literal(m: &Machine, selector: Sel) -> Option<String> {
    let name = m.mem.c_str_within(selector.0, MAX_ENCODING_LENGTH).ok()?;
    Some(format!("@selector({})", String::from_utf8_lossy(name)))
}

/// A `char *` is as often a buffer, whose bytes may be anything, addresses included.
pub(super) fn c_string(m: &Machine, address: u64) -> Option<String> {
    let bytes = m
        .mem
        .c_str_within(address, 4 * (MAX_SHOWN_LENGTH as u64 + 1))
        .ok()?;
    let text = String::from_utf8_lossy(bytes);
    let is_binary =
        |c: char| c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
    Some(match text.chars().take(MAX_SHOWN_LENGTH).any(is_binary) {
        true => "<bytes>".to_owned(),
        false => quoted(&text),
    })
}
