//! Hides the addresses, process ids and log stamps in a guest's output.

use crate::emulator::ending::{ADDRESS, leading_hex};
use crate::libsystem::PID;
use crate::machine::layout::{IMAGES, MISSING_DATA};

const STAMP: &str = "<time> <program>[<pid>]";
/// How a time in the first hour of the guest's clock begins.
const FIRST_HOUR: &[&[u8]] = &[b"2025-01-01 00:", b"2025-01-01T00:"];
/// No file's name is longer.
const MAX_PROGRAM_NAME: usize = 255;
/// A backtrace pads an address to this length.
const FRAME_ADDRESS_LENGTH: usize = 18;

/// What a text becomes, and what follows it.
type Found<'a> = Option<(&'static str, &'a [u8])>;

/// Hides the numbers that are addresses, and the stamps that objemu has put before log lines.
pub fn normalize(
    output: &[u8],
    is_address: impl Fn(u64) -> bool,
    is_stamp: impl Fn(&[u8]) -> bool,
) -> Vec<u8> {
    replace(output, |text, is_frame| match text[0] {
        b'0' => {
            let (_, length) = leading_hex(text).filter(|&(value, _)| is_address(value))?;
            *is_frame |= length == FRAME_ADDRESS_LENGTH;
            Some((ADDRESS, &text[length..]))
        }
        b'2' => (after_stamp(text).filter(|after| is_stamp(&text[..text.len() - after.len()])))
            .map(|after| (STAMP, after)),
        _ => None,
    })
}

/// Hides what version 1 did: whatever looked like an address or an early time. An output and its
/// normal form give the same.
pub fn normalize_as_version_1(output: &[u8]) -> Vec<u8> {
    replace(output, |text, is_frame| match text[0] {
        b'0' | b'<' => {
            let number =
                leading_hex(text).filter(|(it, _)| (IMAGES.start..MISSING_DATA.end).contains(it));
            let after = (number.map(|(_, length)| &text[length..]))
                .or(text.strip_prefix(ADDRESS.as_bytes()))?;
            *is_frame = true;
            Some((ADDRESS, after))
        }
        b'2' => (after_stamp(text).map(|after| (STAMP, after)))
            .or_else(|| Some(("<time>", after_early_time(text)?))),
        _ => None,
    })
}

/// `find` sees the rest of a line, and says when the line has turned out to be a backtrace's.
fn replace(output: &[u8], find: impl for<'a> Fn(&'a [u8], &mut bool) -> Found<'a>) -> Vec<u8> {
    let runtime_prefix = format!("objc[{PID}]");
    let mut normal = Vec::with_capacity(output.len());
    for line in output.split_inclusive(|&byte| byte == b'\n') {
        let (mut rest, mut is_frame) = (line, false);
        while let Some((&byte, tail)) = rest.split_first() {
            let found = match byte {
                b' ' if is_frame => after_offset(rest).map(|after| (" + <offset>", after)),
                b'o' => (rest.strip_prefix(runtime_prefix.as_bytes()))
                    .map(|after| ("objc[<pid>]", after)),
                _ => find(rest, &mut is_frame),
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

fn after_number(text: &[u8]) -> Option<&[u8]> {
    let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (count > 0).then(|| &text[count..])
}

/// The ` + 24` that ends a line of a backtrace, with what `NSArray` may put after it.
fn after_offset(text: &[u8]) -> Option<&[u8]> {
    after_number(text.strip_prefix(b" + ")?)
        .filter(|rest| matches!(*rest, b"" | b"\n" | b"\"\n" | b"\",\n"))
}

fn after_early_time(text: &[u8]) -> Option<&[u8]> {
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

/// What `NSLog` writes first: `2025-01-01 00:00:01.250 cat[4242:259]`.
fn after_stamp(text: &[u8]) -> Option<&[u8]> {
    const TIME: &[u8] = b"0000-00-00 00:00:00.000 ";
    let fits = |(byte, shape): (&u8, &u8)| byte == shape || *shape == b'0' && byte.is_ascii_digit();
    let (_, text) =
        (text.split_at_checked(TIME.len())).filter(|(time, _)| time.iter().zip(TIME).all(fits))?;
    let process = format!("[{PID}:");
    let near = &text[..text.len().min(MAX_PROGRAM_NAME + process.len())];
    let start = memchr::memmem::find(near, process.as_bytes())?;
    after_number(&text[start + process.len()..])?.strip_prefix(b"]")
}
