//! The `scanf` family.

use std::collections::VecDeque;

use super::numbers::{Input, Parsed, Precision, is_space, parse_float, parse_integer};
use super::stdio::{self, File};
use super::stdio_input::{next_byte, push_back};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result, VaList, Variadic};

const END_OF_FILE: i32 = -1;
/// No number is read past this many bytes, which a stream must keep until the number ends.
const MAX_NUMBER_LEN: usize = 1 << 16;

enum Source {
    Text(CStr),
    /// With the bytes that have been looked at but not taken.
    Stream(Ptr<File>, VecDeque<u8>),
}

struct Scanner {
    source: Source,
    taken: u64,
    arguments: VaList,
    assigned: i32,
    has_converted: bool,
}

enum Step {
    Matched,
    Mismatched,
    OutOfInput,
}

pub fn exports(e: &mut Exports) {
    e.function("vsscanf", vsscanf);
    e.function("vfscanf", vfscanf);
    e.function("vscanf", vscanf);
    e.function(
        "sscanf",
        |m: &mut Machine, text, template, Variadic(list)| vsscanf(m, text, template, list),
    );
    e.function(
        "fscanf",
        |m: &mut Machine, file, template, Variadic(list)| vfscanf(m, file, template, list),
    );
    e.function("scanf", |m: &mut Machine, template, Variadic(list)| {
        vscanf(m, template, list)
    });
}

fn vsscanf(m: &mut Machine, text: CStr, template: CStr, list: VaList) -> Result<i32> {
    scan(m, Source::Text(text), template, list)
}

fn vfscanf(m: &mut Machine, file: Ptr<File>, template: CStr, list: VaList) -> Result<i32> {
    scan(m, Source::Stream(file, VecDeque::new()), template, list)
}

fn vscanf(m: &mut Machine, template: CStr, list: VaList) -> Result<i32> {
    let file = stdio::stdin(m)?;
    vfscanf(m, file, template, list)
}

fn scan(m: &mut Machine, source: Source, template: CStr, arguments: VaList) -> Result<i32> {
    let template = template.bytes(m)?.to_vec();
    let mut scanner = Scanner {
        source,
        taken: 0,
        arguments,
        assigned: 0,
        has_converted: false,
    };
    let (mut rest, mut step) = (&template[..], Step::Matched);
    while let (Step::Matched, Some(&byte)) = (&step, rest.split_off_first()) {
        step = match byte {
            b'%' => scanner.convert(m, &mut rest)?,
            _ if is_space(byte) => scanner.skip_spaces(m).map(|()| Step::Matched)?,
            _ => scanner.literal(m, byte)?,
        };
    }
    if let Source::Stream(file, ahead) = &scanner.source {
        for &byte in ahead.iter().rev() {
            push_back(m, *file, byte)?;
        }
    }
    Ok(match step {
        Step::OutOfInput if !scanner.has_converted => END_OF_FILE,
        _ => scanner.assigned,
    })
}

/// Takes what follows `%[`, up to its `]`.
fn byte_set(rest: &mut &[u8]) -> [bool; 256] {
    let is_negated = rest.starts_with(b"^") && rest.split_off_first().is_some();
    let end = (rest.iter().skip(1).position(|&byte| byte == b']')).map_or(rest.len(), |at| at + 1);
    let mut members = &rest[..end];
    *rest = rest.get(end + 1..).unwrap_or_default();
    let mut set = [is_negated; 256];
    loop {
        let (low, high, after) = match members {
            [low, b'-', high, after @ ..] if low <= high => (low, high, after),
            [only, after @ ..] => (only, only, after),
            [] => return set,
        };
        set[usize::from(*low)..=usize::from(*high)].fill(!is_negated);
        members = after;
    }
}

impl Scanner {
    fn peek(&mut self, m: &mut Machine, index: usize) -> Result<Option<u8>> {
        match &mut self.source {
            Source::Text(text) => {
                let byte = m.mem.read(text.0.wrapping_add(self.taken + index as u64))?;
                Ok((byte != 0).then_some(byte))
            }
            Source::Stream(file, ahead) => {
                if index == ahead.len() {
                    ahead.extend(next_byte(m, *file)?);
                }
                Ok(ahead.get(index).copied())
            }
        }
    }

    fn take(&mut self, len: usize) {
        self.taken += len as u64;
        if let Source::Stream(_, ahead) = &mut self.source {
            ahead.drain(..len);
        }
    }

    fn skip_spaces(&mut self, m: &mut Machine) -> Result<()> {
        while self.peek(m, 0)?.is_some_and(is_space) {
            self.take(1);
        }
        Ok(())
    }

    fn literal(&mut self, m: &mut Machine, expected: u8) -> Result<Step> {
        Ok(match self.peek(m, 0)? {
            None => Step::OutOfInput,
            Some(byte) if byte != expected => Step::Mismatched,
            Some(_) => {
                self.take(1);
                Step::Matched
            }
        })
    }

    fn number<T>(
        &mut self,
        m: &mut Machine,
        width: usize,
        parse: impl FnOnce(Input) -> Result<Parsed<T>>,
    ) -> Result<Option<T>> {
        let parsed = parse(&mut |index| match index < width.min(MAX_NUMBER_LEN) {
            true => Ok(self.peek(m, index)?.unwrap_or(0)),
            false => Ok(0),
        })?;
        self.take(parsed.len);
        Ok((parsed.len > 0).then_some(parsed.value))
    }

    /// Takes what follows a `%`.
    fn convert(&mut self, m: &mut Machine, rest: &mut &[u8]) -> Result<Step> {
        let (mut assigns, mut width, mut size) = (true, 0usize, 4);
        let conversion = loop {
            match rest.split_off_first() {
                Some(b'*') => assigns = false,
                Some(digit @ b'0'..=b'9') => {
                    width = width
                        .saturating_mul(10)
                        .saturating_add((digit - b'0').into())
                }
                Some(b'h') => size = if size == 2 { 1 } else { 2 },
                Some(b'l' | b'L' | b'q' | b'j' | b'z' | b't') => size = 8,
                Some(&conversion) => break conversion,
                None => return Ok(Step::OutOfInput),
            }
        };
        if !b"c[n".contains(&conversion) {
            self.skip_spaces(m)?;
        }
        if conversion == b'%' {
            return self.literal(m, b'%');
        }
        if b"pDOU".contains(&conversion) {
            size = 8;
        }
        let target: Option<u64> = assigns.then(|| self.arguments.next(m)).transpose()?;
        let store = |m: &mut Machine, bits: u64| {
            target.map_or(Ok(()), |to| {
                m.mem.write_bytes(to, &bits.to_le_bytes()[..size])
            })
        };
        if conversion == b'n' {
            return store(m, self.taken).map(|()| Step::Matched);
        }
        if self.peek(m, 0)?.is_none() {
            return Ok(Step::OutOfInput);
        }
        let width = match width {
            0 if conversion == b'c' => 1,
            0 => usize::MAX,
            width => width,
        };
        let has_matched = match conversion {
            b'c' => self.characters(m, target, width, size, [true; 256], false)?,
            b's' => self.characters(
                m,
                target,
                width,
                size,
                std::array::from_fn(|byte| !is_space(byte as u8)),
                true,
            )?,
            b'[' => self.characters(m, target, width, size, byte_set(rest), true)?,
            _ => self
                .number_bits(m, conversion, width, size)?
                .map(|bits| store(m, bits))
                .transpose()?
                .is_some(),
        };
        self.has_converted |= has_matched;
        self.assigned += i32::from(has_matched && assigns);
        Ok(if has_matched {
            Step::Matched
        } else {
            Step::Mismatched
        })
    }

    fn number_bits(
        &mut self,
        m: &mut Machine,
        conversion: u8,
        width: usize,
        size: usize,
    ) -> Result<Option<u64>> {
        let (base, is_signed) = match conversion.to_ascii_lowercase() {
            b'd' => (10, true),
            b'i' => (0, true),
            b'u' => (10, false),
            b'o' => (8, false),
            b'x' | b'p' => (16, false),
            b'a' | b'e' | b'f' | b'g' if size == 8 => {
                return Ok(self
                    .number(m, width, |input| parse_float(input, Precision::Double))?
                    .map(f64::to_bits));
            }
            b'a' | b'e' | b'f' | b'g' => {
                let value = self.number(m, width, |input| parse_float(input, Precision::Single))?;
                return Ok(value.map(|value| (value as f32).to_bits().into()));
            }
            _ => return Ok(None),
        };
        self.number(m, width, |input| parse_integer(input, base, is_signed))
    }

    /// With the `l` modifier, each byte is stored as a `wchar_t`.
    fn characters(
        &mut self,
        m: &mut Machine,
        target: Option<u64>,
        width: usize,
        size: usize,
        set: [bool; 256],
        terminates: bool,
    ) -> Result<bool> {
        let unit = if size == 8 { 4 } else { 1 };
        let store = |m: &mut Machine, index: usize, byte: u8| {
            target.map_or(Ok(()), |to| {
                m.mem
                    .write_bytes(to + (index * unit) as u64, &[byte, 0, 0, 0][..unit])
            })
        };
        let mut len = 0;
        while len < width {
            match self.peek(m, 0)? {
                Some(byte) if set[usize::from(byte)] => store(m, len, byte)?,
                _ => break,
            }
            self.take(1);
            len += 1;
        }
        if terminates && len > 0 {
            store(m, len, 0)?;
        }
        Ok(len > 0)
    }
}
