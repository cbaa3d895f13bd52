//! Hides the addresses, process ids and times in a guest's output.

use crate::libsystem::PID;
use crate::machine::layout::{IMAGES, MISSING_DATA};

/// How a time in the first hour of the guest's clock begins. Any other is the program's own data.
const FIRST_HOUR: &[&[u8]] = &[b"2025-01-01 00:", b"2025-01-01T00:"];
/// No file's name is longer.
const MAX_PROGRAM_NAME: usize = 255;

pub fn normalize(output: &[u8]) -> Vec<u8> {
    let runtime_prefix = format!("objc[{PID}]");
    let mut normal = Vec::with_capacity(output.len());
    for line in output.split_inclusive(|&byte| byte == b'\n') {
        let (mut rest, mut has_address) = (line, false);
        while let Some((&byte, tail)) = rest.split_first() {
            let found = match byte {
                b'0' => after_address(rest)
                    .inspect(|_| has_address = true)
                    .map(|after| ("<address>", after)),
                b' ' if has_address => after_offset(rest).map(|after| (" + <offset>", after)),
                b'2' => after_time(rest).map(|after| match after_log_prefix(after) {
                    Some(after) => ("<time> <program>[<pid>]", after),
                    None => ("<time>", after),
                }),
                b'o' => (rest.strip_prefix(runtime_prefix.as_bytes()))
                    .map(|after| ("objc[<pid>]", after)),
                _ => None,
            };
            match found {
                Some((mark, after)) => {
                    normal.extend(mark.as_bytes());
                    rest = after;
                }
                None => {
                    normal.push(byte);
                    rest = tail;
                }
            }
        }
    }
    normal
}

/// The digits at the start, of which there must be one, and the rest.
fn digits(text: &[u8], is_digit: fn(&u8) -> bool) -> Option<(&[u8], &[u8])> {
    let count = text.iter().take_while(|byte| is_digit(byte)).count();
    (count > 0).then(|| text.split_at(count))
}

fn after_number(text: &[u8]) -> Option<&[u8]> {
    digits(text, u8::is_ascii_digit).map(|(_, rest)| rest)
}

fn after_address(text: &[u8]) -> Option<&[u8]> {
    let text = text.strip_prefix(b"0x").or(text.strip_prefix(b"0X"))?;
    let (number, rest) = digits(text, u8::is_ascii_hexdigit)?;
    let value = u64::from_str_radix(str::from_utf8(number).ok()?, 16).ok()?;
    (IMAGES.start..MISSING_DATA.end)
        .contains(&value)
        .then_some(rest)
}

/// The ` + 24` that ends a line of a backtrace, with what `NSArray` may put after it.
fn after_offset(text: &[u8]) -> Option<&[u8]> {
    after_number(text.strip_prefix(b" + ")?)
        .filter(|rest| matches!(*rest, b"" | b"\n" | b"\"\n" | b"\",\n"))
}

fn after_time(text: &[u8]) -> Option<&[u8]> {
    let minutes = FIRST_HOUR
        .iter()
        .find_map(|hour| text.strip_prefix(*hour))?;
    let rest = after_number(after_number(minutes)?.strip_prefix(b":")?)?;
    Some(
        rest.strip_prefix(b".")
            .and_then(after_number)
            .unwrap_or(rest),
    )
}

/// What `NSLog` writes after the time: ` cat[4242:259]`.
fn after_log_prefix(text: &[u8]) -> Option<&[u8]> {
    let text = text.strip_prefix(b" ")?;
    let process = format!("[{PID}:");
    let near = &text[..text.len().min(MAX_PROGRAM_NAME + process.len())];
    let start = memchr::memmem::find(near, process.as_bytes())?;
    after_number(&text[start + process.len()..])?.strip_prefix(b"]")
}
