//! Turns any bytes into one line that survives editors, git and terminals, and back.

use std::fmt::Write;

/// Part of the format, so it must not follow Unicode's versions.
fn is_invisible(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

pub fn escape(bytes: &[u8]) -> String {
    let mut line = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\\' => line.push_str("\\\\"),
                '\t' => line.push_str("\\t"),
                '\r' => line.push_str("\\r"),
                '\n' => line.push_str("\\n"),
                _ if is_invisible(c) => push_hex(&mut line, c.encode_utf8(&mut [0; 4]).as_bytes()),
                _ => line.push(c),
            }
        }
        push_hex(&mut line, chunk.invalid());
    }
    // Editors strip the spaces at a line's end.
    if line.ends_with(' ') {
        line.pop();
        push_hex(&mut line, b" ");
    }
    line
}

fn push_hex(line: &mut String, bytes: &[u8]) {
    for byte in bytes {
        let _ = write!(line, "\\x{byte:02x}");
    }
}

pub fn unescape(mut line: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(line.len());
    while let Some((plain, rest)) = line.split_once('\\') {
        bytes.extend(plain.as_bytes());
        let digit = |index: usize| char::from(*rest.as_bytes().get(index)?).to_digit(16);
        let (byte, length) = match (rest.as_bytes().first(), digit(1), digit(2)) {
            (Some(b'\\'), ..) => (b'\\', 1),
            (Some(b't'), ..) => (b'\t', 1),
            (Some(b'r'), ..) => (b'\r', 1),
            (Some(b'n'), ..) => (b'\n', 1),
            (Some(b'x'), Some(high), Some(low)) => ((high * 16 + low) as u8, 3),
            _ => return Err(r"a backslash must begin \\, \t, \r, \n or \xHH".to_owned()),
        };
        bytes.push(byte);
        line = &rest[length..];
    }
    bytes.extend(line.as_bytes());
    Ok(bytes)
}
