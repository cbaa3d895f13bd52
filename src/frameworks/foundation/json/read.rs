//! JSON text to objects, with Foundation's leniencies, kinds of number and error texts.

use super::{FRAGMENTS_ALLOWED, MAX_DEPTH};
use crate::frameworks::foundation::array::{new_array, new_mutable_array};
use crate::frameworks::foundation::dictionary::{new_dictionary, new_mutable_dictionary};
use crate::frameworks::foundation::files::contents::{decode_text, marked_encoding};
use crate::frameworks::foundation::null::null;
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::property_list::thawed;
use crate::frameworks::foundation::string::encoding::UTF8;
use crate::frameworks::foundation::string::new_string;
use crate::frameworks::support::failure::{Attempt, Failure, cocoa_error, format_error};
use crate::frameworks::support::objects::{class, construct};
use crate::machine::{Machine, Stop};
use crate::objc::{Id, send};

const MUTABLE_CONTAINERS: u64 = 1;
const MUTABLE_LEAVES: u64 = 2;
const JSON5: u64 = 8 | 16;
const CORRUPT: i64 = 3840;
/// A number with more digits becomes an NSDecimalNumber.
const DOUBLE_DIGITS: usize = 17;
const END_OF_FILE: &str = "Unexpected end of file";
const END_DURING_PARSE: &str = "Unexpected end of file during JSON parse.";
const NOT_A_NUMBER: &str = "Number wound up as NaN";

/// JSON begins with ASCII, so its zero bytes tell the width and the order of its units.
fn encoding(bytes: &[u8]) -> u64 {
    match bytes {
        [0, 0, 0, _, ..] => 0x9800_0100,
        [_, 0, 0, 0, ..] => 0x9c00_0100,
        [0, 1..=255, ..] => 0x9000_0100,
        [1..=255, 0, ..] => 0x9400_0100,
        _ => marked_encoding(bytes),
    }
}

pub fn parse(m: &mut Machine, bytes: &[u8], options: u64) -> Attempt<Id> {
    let corrupt = |m: &mut Machine, detail: &str| Failure::from(format_error(m, CORRUPT, detail));
    if options & JSON5 != 0 {
        return Err(Stop::unimplemented("NSJSONReadingJSON5Allowed").into());
    }
    if bytes.is_empty() {
        return Err(corrupt(m, "Unable to parse empty data."));
    }
    let converted;
    let text = match encoding(bytes) {
        UTF8 => bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes),
        wide => {
            converted = decode_text(m, bytes, wide)?.ok_or_else(|| {
                corrupt(
                    m,
                    "Unable to convert data to a string using the detected encoding. The data may be corrupt.",
                )
            })?;
            converted.as_bytes()
        }
    };
    Reader {
        m,
        text,
        at: 0,
        options,
    }
    .document()
}

struct Reader<'a> {
    m: &'a mut Machine,
    /// UTF-8, which is checked string by string.
    text: &'a [u8],
    at: usize,
    options: u64,
}

impl Reader<'_> {
    fn fail<T>(&mut self, index: usize, problem: &str) -> Attempt<T> {
        let before = &self.text[..index];
        let line = 1 + memchr::memchr_iter(b'\n', before).count();
        let column = index - memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let detail = format!("{problem} around line {line}, column {column}.");
        let index = new_number(self.m, Number::Int(index as i64))?;
        let texts = [("NSDebugDescription", &*detail)];
        let objects = [("NSJSONSerializationErrorIndex", index)];
        Err(cocoa_error(self.m, CORRUPT, &texts, &objects).into())
    }

    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    fn take(&mut self, any_of: &[u8]) -> bool {
        let is_there = self.peek().is_some_and(|byte| any_of.contains(&byte));
        self.at += usize::from(is_there);
        is_there
    }

    fn after_spaces(&mut self) -> Option<u8> {
        while self.take(b" \t\n\r") {}
        self.peek()
    }

    fn next_token(&mut self) -> Attempt<u8> {
        match self.after_spaces() {
            Some(byte) => Ok(byte),
            None => self.fail(self.at, END_OF_FILE),
        }
    }

    /// Steps over a bracket, colon or comma, to what must follow it.
    fn after_punctuation(&mut self) -> Attempt<u8> {
        if self.at + 1 == self.text.len() {
            return self.fail(self.at, END_DURING_PARSE);
        }
        self.at += 1;
        self.next_token()
    }

    fn document(&mut self) -> Attempt<Id> {
        match self.after_spaces() {
            None => return self.fail(self.at, "JSON text did not have any content"),
            Some(b'[' | b'{') => {}
            Some(_) if self.options & FRAGMENTS_ALLOWED != 0 => {}
            Some(_) => {
                return self.fail(
                    self.at,
                    "JSON text did not start with array or object and option to allow fragments not set.",
                );
            }
        }
        let object = self.value(0)?;
        match self.after_spaces() {
            None => Ok(object),
            Some(_) => self.fail(self.at, "Garbage at end"),
        }
    }

    /// `depth` is how many containers it lies in.
    fn value(&mut self, depth: usize) -> Attempt<Id> {
        self.m.check_host_stack()?;
        if depth > MAX_DEPTH {
            return self.fail(self.at, "Too many nested arrays or dictionaries");
        }
        match self.peek() {
            Some(b'[') => self.array(depth),
            Some(b'{') => self.object(depth),
            Some(b'"') => {
                let string = self.string()?;
                Ok(thawed(self.m, string, self.options & MUTABLE_LEAVES != 0)?)
            }
            Some(b't') => self.word("true", Some(true)),
            Some(b'f') => self.word("false", Some(false)),
            Some(b'n') => self.word("null", None),
            Some(b'-' | b'0'..=b'9') => self.number(),
            _ => self.fail(self.at, "Invalid value"),
        }
    }

    /// A comma may follow the last member.
    fn members<T>(
        &mut self,
        close: u8,
        malformed: &str,
        mut member: impl FnMut(&mut Self) -> Attempt<T>,
    ) -> Attempt<Vec<T>> {
        let mut members = Vec::new();
        while self.after_punctuation()? != close {
            members.push(member(self)?);
            match self.next_token()? {
                b',' => {}
                byte if byte == close => break,
                _ => return self.fail(self.at, malformed),
            }
        }
        self.at += 1;
        Ok(members)
    }

    fn array(&mut self, depth: usize) -> Attempt<Id> {
        let items = self.members(b']', "Badly formed array", |this| this.value(depth + 1))?;
        Ok(match self.options & MUTABLE_CONTAINERS {
            0 => new_array(self.m, &items)?,
            _ => new_mutable_array(self.m, &items)?,
        })
    }

    fn object(&mut self, depth: usize) -> Attempt<Id> {
        let entries = self.members(b'}', "Badly formed object", |this| {
            let key = this.key()?;
            Ok((key, this.value(depth + 1)?))
        })?;
        Ok(match self.options & MUTABLE_CONTAINERS {
            0 => new_dictionary(self.m, &entries)?,
            _ => new_mutable_dictionary(self.m, &entries)?,
        })
    }

    /// Reads up to the value.
    fn key(&mut self) -> Attempt<Id> {
        if self.peek() != Some(b'"') {
            return self.fail(self.at, "No string key for value in object");
        }
        let key = self.string()?;
        if self.next_token()? != b':' {
            return self.fail(self.at, "No value for key in object");
        }
        self.after_punctuation().map(|_| key)
    }

    fn word(&mut self, word: &str, flag: Option<bool>) -> Attempt<Id> {
        match self.text.get(self.at..self.at + word.len()) {
            None => return self.fail(self.at, END_DURING_PARSE),
            Some(found) if found == word.as_bytes() => self.at += word.len(),
            Some(_) => {
                let problem = format!("Something looked like a '{word}' but wasn't");
                return self.fail(self.at, &problem);
            }
        }
        Ok(match flag {
            Some(flag) => new_number(self.m, Number::Bool(flag))?,
            None => null(self.m)?,
        })
    }

    fn string(&mut self) -> Attempt<Id> {
        let start = self.at;
        let rest = &self.text[start + 1..];
        let is_special = |&byte: &u8| matches!(byte, ..0x20 | b'"' | b'\\');
        let plain = &rest[..rest.iter().position(is_special).unwrap_or(rest.len())];
        let mut bytes = std::borrow::Cow::from(plain);
        self.at += 1 + plain.len();
        while !self.take(b"\"") {
            match self.peek() {
                Some(b'\\') if self.at + 1 < self.text.len() => {
                    (bytes.to_mut()).extend(self.escape()?.encode_utf8(&mut [0; 4]).bytes());
                }
                None | Some(b'\\') => return self.fail(start, "Unterminated string"),
                Some(..0x20) => return self.fail(self.at, "Unescaped control character"),
                Some(byte) => {
                    bytes.to_mut().push(byte);
                    self.at += 1;
                }
            }
        }
        match str::from_utf8(&bytes) {
            Ok(text) => Ok(new_string(self.m, text)?),
            Err(_) => self.fail(start, "Unable to convert data to string"),
        }
    }

    fn escape(&mut self) -> Attempt<char> {
        let start = self.at;
        self.at += 2;
        Ok(match self.text[start + 1] {
            byte @ (b'"' | b'\\' | b'/') => byte.into(),
            b'b' => '\x08',
            b'f' => '\x0c',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'u' => return self.unicode_escape(start),
            _ => return self.fail(start, "Invalid escape sequence"),
        })
    }

    fn unicode_escape(&mut self, start: usize) -> Attempt<char> {
        let first = self.hex_unit()?;
        let is_high = (0xd800..0xdc00).contains(&first);
        let has_second = is_high && self.take(b"\\") && self.take(b"u");
        let second = has_second.then(|| self.hex_unit()).transpose()?;
        match char::decode_utf16([first].into_iter().chain(second)).next() {
            Some(Ok(character)) => Ok(character),
            _ if is_high => self.fail(
                start,
                "Unexpected end of file during string parse (expected low-surrogate code point but did not find one).",
            ),
            _ => self.fail(
                start,
                "Unable to convert hex escape sequence (no high character) to UTF8-encoded character.",
            ),
        }
    }

    fn hex_unit(&mut self) -> Attempt<u16> {
        let mut unit = 0;
        for _ in 0..4 {
            let Some(digit) = self.peek().and_then(|byte| char::from(byte).to_digit(16)) else {
                return self.fail(self.at, "Invalid hex digit in unicode escape sequence");
            };
            unit = unit << 4 | digit as u16;
            self.at += 1;
        }
        Ok(unit)
    }

    /// How many there are. `after` names what needs at least one.
    fn digits(&mut self, after: &str) -> Attempt<usize> {
        let start = self.at;
        while self.take(b"0123456789") {}
        match self.at - start {
            0 => self.fail(start, &format!("Number with {after} digits")),
            count => Ok(count),
        }
    }

    fn number(&mut self) -> Attempt<Id> {
        let start = self.at;
        self.take(b"-");
        let (first, is_below_one) = (self.at, self.peek() == Some(b'0'));
        let mut digits = self.digits("minus sign but no")? - usize::from(is_below_one);
        if is_below_one && digits > 0 {
            return self.fail(first + 1, "Number with leading zero");
        }
        if self.take(b".") {
            digits += self.digits("decimal point but no additional")?;
        }
        if self.take(b"eE") {
            let exponent = self.at;
            match self.take(b"+-") {
                true => self.digits("'+' or '-' but no additional")?,
                false => self.digits("'e' but no additional")?,
            };
            if self.at - exponent > 4 {
                return self.fail(start, NOT_A_NUMBER);
            }
        }
        self.number_from(start, digits)
    }

    fn number_from(&mut self, start: usize, digits: usize) -> Attempt<Id> {
        let text = str::from_utf8(&self.text[start..self.at]).unwrap_or_default();
        let integer = text.parse().map(Number::Int);
        if let Ok(integer) = integer.or_else(|_| text.parse().map(Number::Unsigned)) {
            return Ok(new_number(self.m, integer)?);
        }
        if digits > DOUBLE_DIGITS {
            let (class, text) = (class(self.m, "NSDecimalNumber")?, new_string(self.m, text)?);
            let decimal = construct(self.m, class, "initWithString:", (text,))?;
            // Its exponent has a smaller range than a double's.
            if !send::<f64>(self.m, decimal, "doubleValue", ())?.is_nan() {
                return Ok(decimal);
            }
        }
        match text.parse::<f64>() {
            Ok(real) if real != f64::INFINITY => Ok(new_number(self.m, Number::Double(real))?),
            _ => self.fail(start, NOT_A_NUMBER),
        }
    }
}
