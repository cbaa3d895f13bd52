//! NSData to Base64 and back.

use base64::Engine;
use base64::engine::general_purpose::{GeneralPurpose, PAD, STANDARD};

use super::{data_bytes, initialize, new_data};
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::frameworks::support::objects::{discard, require_argument};
use crate::machine::{Machine, Result};
use crate::objc::{ClassBuilder, Id};

const IGNORE_UNKNOWN_CHARACTERS: u64 = 1;
const LINES_OF_64: u64 = 1;
const LINES_OF_76: u64 = 2;
const END_WITH_CR: u64 = 1 << 4;
const END_WITH_LF: u64 = 1 << 5;
const DECODER: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    PAD.with_decode_allow_trailing_bits(true),
);

pub fn describe(c: &mut ClassBuilder) {
    c.method("base64EncodedStringWithOptions:", encoded_string);
    c.method("base64Encoding", |m: &mut Machine, this: Id| {
        encoded_string(m, this, 0)
    });
    c.method(
        "base64EncodedDataWithOptions:",
        |m: &mut Machine, this: Id, options: u64| {
            let text = encode(&data_bytes(m, this)?, options);
            new_data(m, text.as_bytes())
        },
    );
    c.method("initWithBase64EncodedString:options:", init_with_string);
    c.method(
        "initWithBase64Encoding:",
        |m: &mut Machine, this: Id, text: Id| {
            init_with_string(m, this, text, IGNORE_UNKNOWN_CHARACTERS)
        },
    );
    c.method(
        "initWithBase64EncodedData:options:",
        |m: &mut Machine, this: Id, data: Id, options: u64| {
            require_argument(m, this, "initWithBase64EncodedData:options:", data)?;
            let text = data_bytes(m, data)?;
            init_decoding(m, this, text, options)
        },
    );
}

fn encoded_string(m: &mut Machine, this: Id, options: u64) -> Result<Id> {
    let text = encode(&data_bytes(m, this)?, options);
    new_string(m, &text)
}

fn encode(bytes: &[u8], options: u64) -> String {
    let bytes_in_line = match options & (LINES_OF_64 | LINES_OF_76) {
        0 => usize::MAX,
        LINES_OF_76 => 76 / 4 * 3,
        _ => 64 / 4 * 3,
    };
    let line_end = match options & (END_WITH_CR | END_WITH_LF) {
        END_WITH_CR => "\r",
        END_WITH_LF => "\n",
        _ => "\r\n",
    };
    bytes
        .chunks(bytes_in_line)
        .map(|line| STANDARD.encode(line))
        .collect::<Vec<_>>()
        .join(line_end)
}

fn init_with_string(m: &mut Machine, this: Id, text: Id, options: u64) -> Result<Id> {
    require_argument(m, this, "initWithBase64EncodedString:options:", text)?;
    let text = string_value(m, text)?;
    init_decoding(m, this, text.into_bytes(), options)
}

fn init_decoding(m: &mut Machine, this: Id, mut text: Vec<u8>, options: u64) -> Result<Id> {
    if options & IGNORE_UNKNOWN_CHARACTERS != 0 {
        text.retain(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte));
    }
    // Foundation insists on padding, and overlooks too much of it.
    let unpadded = text
        .iter()
        .rposition(|&byte| byte != b'=')
        .map_or(text.len(), |last| last + 1);
    text.truncate(unpadded.next_multiple_of(4));
    match DECODER.decode(text) {
        Ok(bytes) => initialize(m, this, &bytes),
        Err(_) => discard(m, this),
    }
}
