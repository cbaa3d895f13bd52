//! The arguments and results of a function whose prototype is known. Like `values`, nothing here
//! runs guest code, writes to the guest's memory or fails.

use std::rc::Rc;

use super::ReadResults;
use super::prototypes::{Declared, Prototype, Rule};
use crate::encoding::{Kind, Type};
use crate::libsystem::common_crypto;
use crate::machine::abi::{Place, Places, RESULT_ADDRESS};
use crate::machine::{Machine, Shape};
use crate::objc::tracing::values::{self, POINTER, UNKNOWN};
use crate::objc::types::Id;
use crate::trace::Parameter;

/// A longer buffer is cut short.
const MAX_BUFFER_LENGTH: u64 = 1 << 16;

/// The start of a `z_stream`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Stream {
    input: u64,
    input_length: u32,
    _padding: u32,
    _total_input: u64,
    output: u64,
}

fn stream(m: &Machine, address: u64) -> Option<Stream> {
    m.mem.read(address).ok()
}

struct Call {
    prototype: Rc<Prototype>,
    /// Each argument, if it is an integer or a pointer.
    words: Vec<u64>,
    /// What each argument pointed at, where that is one value; or a stream's output.
    pointees: Vec<Option<u64>>,
    result: Option<u64>,
}

/// With the registers as the function gets them.
pub fn read_call(m: &mut Machine, prototype: &Rc<Prototype>) -> (Vec<Parameter>, ReadResults) {
    let (mut places, mut placed) = (Places::default(), Vec::new());
    // Where the rest lie depends on the shape of each.
    for shape in (prototype.parameters.iter()).map_while(|declared| Shape::of(&declared.ty)) {
        placed.push((places.next(shape), shape));
    }
    let words = Vec::from_iter(placed.iter().map(|&(place, shape)| word(m, place, shape)));
    let pairs = prototype.parameters.iter().zip(&words);
    let pointees = Vec::from_iter(pairs.map(|(declared, &word)| match declared.rule {
        Rule::Stream => stream(m, word).map(|stream| stream.output),
        _ => pointee(m, &declared.ty, word),
    }));
    let call = Call {
        pointees,
        prototype: prototype.clone(),
        words,
        result: None,
    };
    let mut arguments = Vec::new();
    for ((declared, &word), &(place, shape)) in
        prototype.parameters.iter().zip(&call.words).zip(&placed)
    {
        let shown = match declared.rule {
            Rule::ReadsBytes(length) => buffer(m, word, call.length(m, length)),
            Rule::ReadsText(length) => counted_text(m, word, call.length(m, length)),
            Rule::Stream => match stream(m, word) {
                Some(stream) => buffer(m, stream.input, Some(stream.input_length.into())),
                None => buffer(m, word, None),
            },
            _ => value(m, place, shape, &declared.ty).into(),
        };
        arguments.push(shown.named(declared.name));
    }
    if prototype.is_variadic || placed.len() < prototype.parameters.len() {
        arguments.push("...".to_owned().into());
    }
    let result_address = m.cpu.x(RESULT_ADDRESS);
    let read_results = move |m: &mut Machine| call.read_results(m, result_address);
    (arguments, Box::new(read_results))
}

impl Call {
    fn read_results(mut self, m: &mut Machine, result_address: u64) -> super::Results {
        let prototype = self.prototype.clone();
        let ty = &prototype.result;
        let shown = match Shape::of(ty) {
            Some(Shape::Void) => None,
            Some(shape @ Shape::Integer { .. }) => {
                self.result = Some(word(m, Place::General(0), shape));
                Some(value(m, Place::General(0), shape, ty))
            }
            _ => Some(values::result(m, ty, result_address)),
        };
        // What a buffer holds after a failure is not the function's doing.
        let has_failed = self.result.is_some_and(|result| match ty.kind {
            Kind::Integer { signed: true } => (result as i64) < 0,
            Kind::Integer { .. } => result == 0 && ty.size == 1,
            _ => result == 0,
        });
        let mut outputs = Vec::new();
        for (index, declared) in prototype.parameters.iter().enumerate() {
            if let Some(output) = self.output(m, index, declared, has_failed) {
                let position = format!("arg{}", index + 1);
                outputs.push(output.named(Some(declared.name.unwrap_or(&position))));
            }
        }
        (shown, outputs)
    }

    fn output(
        &self,
        m: &mut Machine,
        index: usize,
        declared: &Declared,
        has_failed: bool,
    ) -> Option<Parameter> {
        let address = *self.words.get(index).filter(|&&address| address != 0)?;
        match (declared.rule, &declared.ty.kind) {
            (Rule::WritesBytes(_) | Rule::WritesText, _) if has_failed => None,
            (Rule::WritesBytes(length), _) => Some(buffer(m, address, self.length(m, length))),
            (Rule::WritesText, _) => values::c_string(m, address).map(Parameter::from),
            (Rule::Stream, _) => {
                let start = self.pointees[index]?;
                Some(buffer(
                    m,
                    start,
                    stream(m, address)?.output.checked_sub(start),
                ))
            }
            (_, Kind::Pointer(ty)) => {
                let now = pointee(m, &declared.ty, address)?;
                let is_number = matches!(ty.kind, Kind::Integer { .. } | Kind::Float | Kind::Bool);
                let is_written = Some(now) != self.pointees[index] || is_number && !has_failed;
                is_written.then(|| written_value(m, ty, now).into())
            }
            _ => None,
        }
    }

    /// Works out a length of the table's.
    fn length(&self, m: &Machine, length: &str) -> Option<u64> {
        // No other `x` is followed by `$`.
        if let Some(at) = length.find("x$") {
            let (first, second) = (&length[..at], &length[at + 1..]);
            return self.length(m, first)?.checked_mul(self.length(m, second)?);
        }
        let digits = length.trim_start_matches(|c: char| !c.is_ascii_digit());
        let number = digits.parse::<usize>().ok();
        let argument = || self.words.get(number?).copied();
        match &length[..length.len() - digits.len()] {
            "" => number.map(|number| number as u64),
            "=" => self.result,
            "$" => argument(),
            "*" => pointee(m, &self.prototype.parameters.get(number?)?.ty, argument()?),
            "block$" => common_crypto::iv_length(argument()? as u32),
            "cryptor$" => common_crypto::iv_length_of_cryptor(m, argument()?),
            "hmac$" => common_crypto::code_length(argument()? as u32),
            "context$" => common_crypto::code_length_of_context(m, argument()?),
            _ => None,
        }
    }
}

/// Zero for what is neither an integer nor a pointer.
fn word(m: &Machine, place: Place, shape: Shape) -> u64 {
    let (Shape::Integer { size, signed }, mut bytes) = (shape, [0; 8]) else {
        return 0;
    };
    let _ = m.read_place(place, shape, &mut bytes[..size.into()]);
    let (word, unused_bits) = (u64::from_le_bytes(bytes), 64 - 8 * u32::from(size));
    match signed {
        true => ((word << unused_bits) as i64 >> unused_bits) as u64,
        false => word,
    }
}

/// The bits of the one value that a pointer of this type leads to.
fn pointee(m: &Machine, pointer: &Type, address: u64) -> Option<u64> {
    let Kind::Pointer(ty) = &pointer.kind else {
        return None;
    };
    if ty.kind == Kind::Void {
        return None;
    }
    let mut bytes = [0; 8];
    (bytes.get_mut(..ty.size as usize)?).copy_from_slice(m.mem.bytes(address, ty.size).ok()?);
    Some(u64::from_le_bytes(bytes))
}

fn value(m: &mut Machine, place: Place, shape: Shape, ty: &Type) -> String {
    match shape {
        Shape::Integer { .. } => scalar(m, ty, word(m, place, shape)),
        _ => values::read(m, place, shape, ty),
    }
}

/// CoreFoundation's types need not be objects, and neither need its collections' values.
fn scalar(m: &mut Machine, ty: &Type, word: u64) -> String {
    match ty.is_object() && word != 0 && !values::is_object(m, Id(word)) {
        true => POINTER.to_owned(),
        false => values::show(m, ty, &word.to_le_bytes()),
    }
}

fn written_value(m: &mut Machine, ty: &Type, word: u64) -> String {
    match ty.is_object().then(|| values::error(m, Id(word))).flatten() {
        Some(error) => error.to_string(),
        None => scalar(m, ty, word),
    }
}

fn buffer(m: &Machine, address: u64, length: Option<u64>) -> Parameter {
    let hex = |length| values::hex_digits(m, address, length, MAX_BUFFER_LENGTH);
    match length {
        _ if address == 0 => "NULL".to_owned().into(),
        None => POINTER.to_owned().into(),
        Some(length) => Parameter {
            name: None,
            value: hex(length).unwrap_or_else(|| UNKNOWN.to_owned()),
            length: Some(length),
        },
    }
}

/// As a buffer, unless it is all text.
fn counted_text(m: &Machine, address: u64, length: Option<u64>) -> Parameter {
    let short = length.filter(|length| (1..=MAX_BUFFER_LENGTH).contains(length));
    let text = short.and_then(|length| str::from_utf8(m.mem.bytes(address, length).ok()?).ok());
    match text.filter(|text| !text.contains(char::is_control)) {
        Some(text) => format!("{text:?}").into(),
        None => buffer(m, address, length),
    }
}
