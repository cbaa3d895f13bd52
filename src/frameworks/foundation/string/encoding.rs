//! Text to bytes and back, by `NSStringEncoding`.

use encoding_rs as tables;
use unicode_normalization::UnicodeNormalization;

use super::unicode::code_points;
use super::utf16;
use crate::machine::{Result, Stop};

pub const ASCII: u64 = 1;
pub const UTF8: u64 = 4;
pub const LATIN1: u64 = 5;
pub const UTF16: u64 = 10;
pub const MAC_ROMAN: u64 = 30;
pub const UTF32: u64 = 0x8c00_0100;
const BYTE_ORDER_MARK: u32 = 0xfeff;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// One byte for each code point up to this one.
    Bytes(u32),
    Utf8,
    /// Units of this many bytes, in this order. With no order, a mark gives it.
    Wide(usize, Option<Order>),
    Table(&'static tables::Encoding),
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Big,
    Little,
}

#[derive(Clone, Copy)]
pub struct Encoding {
    pub number: u64,
    pub core_foundation_number: u32,
    pub iana_name: &'static str,
    form: Form,
}

pub fn encodings() -> [Encoding; 18] {
    [
        (ASCII, 0x600, "us-ascii", Form::Bytes(0x7f)),
        (3, 0x920, "euc-jp", Form::Table(tables::EUC_JP)),
        (UTF8, 0x0800_0100, "utf-8", Form::Utf8),
        (LATIN1, 0x201, "iso-8859-1", Form::Bytes(0xff)),
        (8, 0x420, "cp932", Form::Table(tables::SHIFT_JIS)),
        (9, 0x202, "iso-8859-2", Form::Table(tables::ISO_8859_2)),
        (UTF16, 0x100, "utf-16", Form::Wide(2, None)),
        (11, 0x502, "windows-1251", Form::Table(tables::WINDOWS_1251)),
        (12, 0x500, "windows-1252", Form::Table(tables::WINDOWS_1252)),
        (15, 0x501, "windows-1250", Form::Table(tables::WINDOWS_1250)),
        (MAC_ROMAN, 0, "macintosh", Form::Table(tables::MACINTOSH)),
        (0x8000_0632, 0x632, "gb18030", Form::Table(tables::GB18030)),
        (0x8000_0a03, 0xa03, "big5", Form::Table(tables::BIG5)),
        (
            0x9000_0100,
            0x1000_0100,
            "utf-16be",
            Form::Wide(2, Some(Order::Big)),
        ),
        (
            0x9400_0100,
            0x1400_0100,
            "utf-16le",
            Form::Wide(2, Some(Order::Little)),
        ),
        (UTF32, 0x0c00_0100, "utf-32", Form::Wide(4, None)),
        (
            0x9800_0100,
            0x1800_0100,
            "utf-32be",
            Form::Wide(4, Some(Order::Big)),
        ),
        (
            0x9c00_0100,
            0x1c00_0100,
            "utf-32le",
            Form::Wide(4, Some(Order::Little)),
        ),
    ]
    .map(
        |(number, core_foundation_number, iana_name, form)| Encoding {
            number,
            core_foundation_number,
            iana_name,
            form,
        },
    )
}

/// What to write for a character that an encoding lacks.
#[derive(Clone, Copy)]
pub enum Loss {
    Refuse,
    /// The letter without its accents, or else a question mark.
    Approximate,
    Byte(u8),
}

impl Encoding {
    pub fn numbered(number: u64) -> Result<Self> {
        let known = encodings()
            .into_iter()
            .find(|encoding| encoding.number == number);
        known.ok_or_else(|| Stop::unimplemented(format!("the NSStringEncoding {number:#x}")))
    }

    /// The size of a terminating zero.
    pub fn unit_size(self) -> usize {
        match self.form {
            Form::Wide(size, _) => size,
            _ => 1,
        }
    }

    /// The most bytes that one UTF-16 unit can take.
    pub fn max_unit_size(self) -> u64 {
        match self.form {
            Form::Utf8 => 3,
            Form::Table(table) if !table.is_single_byte() => 4,
            _ => self.unit_size() as u64,
        }
    }

    /// What begins text that leaves the process.
    pub fn byte_order_mark(self) -> Vec<u8> {
        match self.form {
            Form::Wide(size, None) => BYTE_ORDER_MARK.to_le_bytes()[..size].to_vec(),
            _ => Vec::new(),
        }
    }

    /// `None` for malformed bytes. External text with no byte order mark is big-endian.
    pub fn decode(self, bytes: &[u8], is_external: bool) -> Option<Vec<u16>> {
        match self.form {
            // As in CoreFoundation, high bytes in ASCII read as Latin-1.
            Form::Bytes(_) => Some(bytes.iter().map(|&byte| byte.into()).collect()),
            Form::Utf8 => str::from_utf8(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))
                .ok()
                .map(utf16),
            Form::Table(table) => table
                .decode_without_bom_handling_and_without_replacement(bytes)
                .map(|text| utf16(&text)),
            Form::Wide(size, order) => {
                let unit = |order, chunk: &[u8]| {
                    let shift_in = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
                    match order {
                        Order::Big => chunk.iter().fold(0, shift_in),
                        Order::Little => chunk.iter().rev().fold(0, shift_in),
                    }
                };
                let marked = [Order::Big, Order::Little].into_iter().find(|&candidate| {
                    order.is_none()
                        && bytes
                            .get(..size)
                            .is_some_and(|first| unit(candidate, first) == BYTE_ORDER_MARK)
                });
                let order = order.or(marked).unwrap_or(if is_external {
                    Order::Big
                } else {
                    Order::Little
                });
                let values = bytes
                    .chunks_exact(size)
                    .skip(marked.is_some().into())
                    .map(|chunk| unit(order, chunk));
                match size {
                    2 => Some(values.map(|value| value as u16).collect()),
                    _ => values
                        .map(char::from_u32)
                        .collect::<Option<String>>()
                        .map(|text| utf16(&text)),
                }
            }
        }
    }

    /// With no byte order mark. `None` if a character is refused.
    pub fn encode(self, units: &[u16], loss: Loss) -> Option<Vec<u8>> {
        let (bytes, used) = self.encode_prefix(units, loss, usize::MAX);
        (used == units.len()).then_some(bytes)
    }

    /// As many whole characters as convert and fit in `limit` bytes, and how many units they are.
    pub fn encode_prefix(self, units: &[u16], loss: Loss, limit: usize) -> (Vec<u8>, usize) {
        let mut bytes = Vec::with_capacity(units.len().min(limit));
        for (range, code) in code_points(units) {
            let before = bytes.len();
            let is_written =
                self.push(code, &mut bytes) || self.push_substitute(code, loss, &mut bytes);
            if !is_written || bytes.len() > limit {
                bytes.truncate(before);
                return (bytes, range.start);
            }
        }
        (bytes, units.len())
    }

    fn push_substitute(self, code: u32, loss: Loss, out: &mut Vec<u8>) -> bool {
        match loss {
            Loss::Refuse => false,
            Loss::Byte(byte) => {
                out.push(byte);
                true
            }
            Loss::Approximate => {
                let base = char::from_u32(code).and_then(|character| character.nfd().next());
                base.is_some_and(|base| self.push(base.into(), out)) || self.push('?'.into(), out)
            }
        }
    }

    fn push(self, code: u32, out: &mut Vec<u8>) -> bool {
        let mut push_wide = |value: u32, size: usize, order| match order {
            Some(Order::Big) => out.extend(&value.to_be_bytes()[4 - size..]),
            _ => out.extend(&value.to_le_bytes()[..size]),
        };
        match (self.form, char::from_u32(code)) {
            (Form::Wide(2, order), None) => push_wide(code, 2, order),
            (Form::Wide(2, order), Some(character)) => {
                for &mut unit in character.encode_utf16(&mut [0; 2]) {
                    push_wide(unit.into(), 2, order);
                }
            }
            (Form::Wide(size, order), Some(_)) => push_wide(code, size, order),
            (Form::Bytes(highest), _) if code <= highest => out.push(code as u8),
            (Form::Utf8, Some(character)) => out.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            (Form::Table(table), Some(character)) => {
                match table.encode(character.encode_utf8(&mut [0; 4])) {
                    (bytes, _, false) => out.extend(bytes.iter()),
                    _ => return false,
                }
            }
            _ => return false,
        }
        true
    }
}
