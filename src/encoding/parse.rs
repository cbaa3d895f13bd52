//! Text to types.

use super::layout::place_fields;
use super::{Aggregate, Field, Kind, Qualifiers, Signature, Slot, Type};

const MAX_DEPTH: usize = 64;
/// How many types one encoding may hold.
const MAX_TYPES: usize = 1 << 16;
const MAX_SIZE: u64 = 1 << 32;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{problem} at byte {position} of a type encoding")]
pub struct Error {
    pub problem: &'static str,
    pub position: usize,
}

type Result<T> = std::result::Result<T, Error>;

pub fn one_type(text: &[u8]) -> Result<(Type, usize)> {
    let mut parser = Parser::new(text);
    Ok((parser.ty(false)?, parser.position))
}

pub fn signature(text: &[u8]) -> Result<Signature> {
    Parser::new(text).signature(None)
}

struct Parser<'a> {
    text: &'a [u8],
    position: usize,
    depth: usize,
    types: usize,
}

fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl<'a> Parser<'a> {
    fn new(text: &'a [u8]) -> Self {
        Self {
            text,
            position: 0,
            depth: 0,
            types: 0,
        }
    }

    fn error(&self, problem: &'static str) -> Error {
        Error {
            problem,
            position: self.position,
        }
    }

    fn peek(&self) -> Option<u8> {
        self.text.get(self.position).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.position += usize::from(is_next);
        is_next
    }

    fn close(&mut self, byte: u8) -> Result<()> {
        self.eat(byte)
            .then_some(())
            .ok_or_else(|| self.error("a missing closing mark"))
    }

    /// A vector takes no text, so a list would otherwise find one after another at a stray byte.
    fn require_progress(&self, start: usize) -> Result<()> {
        (self.position > start)
            .then_some(())
            .ok_or_else(|| self.error("an unknown type code"))
    }

    fn take_while(&mut self, mut belongs: impl FnMut(u8) -> bool) -> &'a [u8] {
        let start = self.position;
        while self.peek().is_some_and(&mut belongs) {
            self.position += 1;
        }
        &self.text[start..self.position]
    }

    fn number(&mut self) -> Option<u64> {
        str::from_utf8(self.take_while(|byte| byte.is_ascii_digit()))
            .ok()?
            .parse()
            .ok()
    }

    fn quoted(&mut self) -> Result<Option<&'a [u8]>> {
        if !self.eat(b'"') {
            return Ok(None);
        }
        let text = self.take_while(|byte| byte != b'"');
        self.close(b'"').map(|()| Some(text))
    }

    fn signature(&mut self, end: Option<u8>) -> Result<Signature> {
        let result = self.slot()?;
        let mut arguments = Vec::new();
        while self.peek() != end {
            let start = self.position;
            let mut slot = self.slot()?;
            self.require_progress(start)?;
            if let Kind::Array { element, .. } = slot.ty.kind {
                slot.ty = Type::scalar(Kind::Pointer(element), 8);
            }
            arguments.push(slot);
        }
        Ok(Signature { result, arguments })
    }

    fn slot(&mut self) -> Result<Slot> {
        let start = self.position;
        let ty = self.ty(false)?;
        let span = start..self.position;
        self.eat(b'+');
        let sign = if self.eat(b'-') { -1 } else { 1 };
        let offset = self.number().and_then(|number| i64::try_from(number).ok());
        Ok(Slot {
            ty,
            offset: offset.map(|offset| sign * offset),
            span,
        })
    }

    fn qualifiers(&mut self) -> Qualifiers {
        let mut found = Qualifiers::empty();
        while let Some(bit) = b"rnNoORVA"
            .iter()
            .position(|&code| Some(code) == self.peek())
        {
            found |= Qualifiers::from_bits_retain(1 << bit);
            self.position += 1;
        }
        found
    }

    /// With `names_follow`, a quoted text after the type may be the next field's name.
    fn ty(&mut self, names_follow: bool) -> Result<Type> {
        if self.depth == MAX_DEPTH {
            return Err(self.error("more than 64 levels of nesting"));
        }
        if self.types == MAX_TYPES {
            return Err(self.error("more than 65536 types"));
        }
        self.types += 1;
        self.depth += 1;
        let qualifiers = self.qualifiers();
        let ty = self.unqualified(names_follow)?;
        self.depth -= 1;
        if ty.size > MAX_SIZE {
            return Err(self.error("a type of more than 4 GB"));
        }
        Ok(Type { qualifiers, ..ty })
    }

    fn unqualified(&mut self, names_follow: bool) -> Result<Type> {
        let code = self.peek().ok_or_else(|| self.error("a missing type"))?;
        // The compiler writes nothing at all for a vector.
        let is_nested_blank = self.depth > 1 && b"\"]})".contains(&code);
        if code.is_ascii_digit() || is_nested_blank {
            return Ok(Type::scalar(Kind::Unknown, 0));
        }
        self.position += 1;
        let integer = Kind::Integer {
            signed: code.is_ascii_lowercase(),
        };
        let (kind, size) = match code {
            b'v' => (Kind::Void, 0),
            b'?' => (Kind::Unknown, 0),
            b'B' => (Kind::Bool, 1),
            b'c' | b'C' => (integer, 1),
            b's' | b'S' => (integer, 2),
            b'i' | b'I' | b'l' | b'L' => (integer, 4),
            b'q' | b'Q' => (integer, 8),
            b't' | b'T' => (integer, 16),
            b' ' => (Kind::Float, 2),
            b'f' => (Kind::Float, 4),
            b'd' | b'D' => (Kind::Float, 8),
            b'*' | b'%' => (Kind::CString, 8),
            b'#' => (Kind::Class, 8),
            b':' => (Kind::Selector, 8),
            b'@' => (self.object(names_follow)?, 8),
            b'^' => (Kind::Pointer(Box::new(self.ty(names_follow)?)), 8),
            b'b' => return self.bit_field(),
            b'[' => return self.array(),
            b'{' => return self.aggregate(b'}'),
            b'(' => return self.aggregate(b')'),
            b'j' => {
                let part = self.ty(names_follow)?;
                let (size, alignment) = (2 * part.size, part.alignment);
                return Ok(Type::new(Kind::Complex(Box::new(part)), size, alignment));
            }
            _ => {
                self.position -= 1;
                return Err(self.error("an unknown type code"));
            }
        };
        Ok(Type::scalar(kind, size))
    }

    fn object(&mut self, names_follow: bool) -> Result<Kind> {
        if self.eat(b'?') {
            if !self.eat(b'<') {
                return Ok(Kind::Block(None));
            }
            let signature = self.signature(Some(b'>'))?;
            self.close(b'>')?;
            return Ok(Kind::Block(Some(Box::new(signature))));
        }
        let start = self.position;
        let mut name = self.quoted()?.unwrap_or_default();
        if names_follow && !matches!(self.peek(), Some(b'"' | b'}' | b')')) {
            (self.position, name) = (start, &[]);
        }
        let mut parts = name.split(|byte| b"<>".contains(byte));
        Ok(Kind::Object {
            class: parts.next().filter(|part| !part.is_empty()).map(lossy),
            protocols: parts.filter(|part| !part.is_empty()).map(lossy).collect(),
        })
    }

    /// The encoding leaves out the declared type, which is taken to be `int` where that is enough.
    fn bit_field(&mut self) -> Result<Type> {
        let bits = self.number().filter(|&bits| bits <= 64);
        let bits = bits.ok_or_else(|| self.error("a bad bit-field width"))? as u8;
        Ok(Type::scalar(
            Kind::BitField { bits },
            if bits > 32 { 8 } else { 4 },
        ))
    }

    fn array(&mut self) -> Result<Type> {
        let length = self
            .number()
            .ok_or_else(|| self.error("a bad array length"))?;
        let element = Box::new(self.ty(false)?);
        self.close(b']')?;
        let (size, alignment) = (length.saturating_mul(element.size), element.alignment);
        Ok(Type::new(Kind::Array { length, element }, size, alignment))
    }

    fn aggregate(&mut self, end: u8) -> Result<Type> {
        // C++ names hold template arguments and parentheses.
        let mut open = 0usize;
        let name = self.take_while(|byte| {
            let is_end = open == 0 && (byte == b'=' || byte == end);
            match byte {
                b'<' | b'(' => open += 1,
                b'>' | b')' => open = open.saturating_sub(1),
                _ => {}
            }
            !is_end
        });
        let mut fields = Vec::new();
        if self.eat(b'=') {
            while self.peek() != Some(end) {
                let start = self.position;
                let name = self.quoted()?.map(lossy);
                let ty = self.ty(name.is_some())?;
                self.require_progress(start)?;
                fields.push(Field {
                    name,
                    ty,
                    offset: 0,
                });
            }
        }
        self.close(end)?;
        let is_union = end == b')';
        let (size, alignment) = place_fields(&mut fields, is_union);
        let name = (!matches!(name, b"" | b"?")).then(|| lossy(name));
        let kind = if is_union { Kind::Union } else { Kind::Struct };
        Ok(Type::new(kind(Aggregate { name, fields }), size, alignment))
    }
}
