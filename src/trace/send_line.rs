//! A send's line of JSONL, made once and filled in each time that the send is made again.

use std::cell::RefCell;
use std::rc::Rc;

use memchr::memmem::rfind;

use super::event::{Event, Record};

/// Cut from what serde writes, so that a send reads the same whichever way it was written.
pub struct SendLine {
    before_object: Vec<u8>,
    before_depth: Vec<u8>,
    /// A loop mostly sends to one object, at one depth.
    latest: RefCell<Option<(Occasion, Vec<u8>)>>,
}

/// What differs between two such sends.
#[derive(PartialEq)]
pub struct Occasion {
    /// The name and number of the receiver, if the send's event has an `object`.
    pub object: Option<(Rc<str>, u64)>,
    pub depth: u32,
    pub thread: u32,
    pub internal: bool,
}

impl SendLine {
    pub fn new(mut event: Event) -> Option<Self> {
        const OBJECT: &[u8] = br#""object":"#;
        if let Event::Send {
            object: Some(object),
            ..
        } = &mut event
        {
            object.clear();
        }
        let record = Record {
            event,
            depth: 0,
            thread: 0,
            internal: false,
        };
        let line = serde_json::to_vec(&record).ok()?;
        let line = line.strip_suffix(br#"0,"thread":0}"#)?;
        let (before, after) = match rfind(line, br#""object":"""#) {
            Some(start) => (
                &line[..start + OBJECT.len()],
                &line[start + OBJECT.len() + 2..],
            ),
            None => (line, &[][..]),
        };
        Some(Self {
            before_object: before.to_vec(),
            before_depth: after.to_vec(),
            latest: RefCell::default(),
        })
    }

    /// Gives the whole line to `take`.
    #[inline]
    pub fn with_line<T>(&self, occasion: Occasion, take: impl FnOnce(&[u8]) -> T) -> T {
        match &mut *self.latest.borrow_mut() {
            Some((same, line)) if *same == occasion => take(line),
            latest => {
                let mut line = latest.take().map(|(_, line)| line).unwrap_or_default();
                line.clear();
                self.write(&occasion, &mut line);
                take(&latest.insert((occasion, line)).1)
            }
        }
    }

    fn write(&self, occasion: &Occasion, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.before_object);
        if let Some((name, number)) = &occasion.object {
            open_string(name, out);
            out.push(b'#');
            write_number(*number, out);
            out.push(b'"');
        }
        out.extend_from_slice(&self.before_depth);
        write_number(occasion.depth.into(), out);
        out.extend_from_slice(br#","thread":"#);
        write_number(occasion.thread.into(), out);
        if occasion.internal {
            out.extend_from_slice(br#","internal":true"#);
        }
        out.extend_from_slice(b"}\n");
    }
}

/// Writes `text` as JSON, less the closing quote.
#[inline(always)]
fn open_string(text: &str, out: &mut Vec<u8>) {
    if (text.bytes()).all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
        out.push(b'"');
        out.extend_from_slice(text.as_bytes());
    } else {
        // Writing to a `Vec` cannot fail.
        let _ = serde_json::to_writer(&mut *out, text);
        out.pop();
    }
}

/// Most have one digit, which needs no call to `memcpy`.
#[inline(always)]
fn write_number(number: u64, out: &mut Vec<u8>) {
    match number {
        0..10 => out.push(b'0' + number as u8),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::CacheResult;

    #[test]
    fn a_line_is_what_serde_writes() {
        let names = ["C\"object\":\"\"\\\n\u{e9}", "Caf\u{e9}\u{7f}", "\t", "\\"];
        for flags in 0..16 * names.len() {
            let name = names[flags / 16];
            let [has_object, is_super, host, internal] = [1, 2, 4, 8].map(|bit| flags & bit != 0);
            let event = Event::Send {
                class: name.into(),
                meta: !has_object,
                selector: name.into(),
                cache: CacheResult::Hit,
                imp: Some(name.into()),
                object: has_object.then(|| format!("{name}#12")),
                is_super,
                host,
                args: Vec::new(),
            };
            let line = SendLine::new(event.clone()).unwrap();
            for (depth, thread) in [(34, 5), (34, 5), (2, 5)] {
                let object = has_object.then(|| (name.into(), 12));
                let occasion = Occasion {
                    object,
                    depth,
                    thread,
                    internal,
                };
                let written = line.with_line(occasion, <[u8]>::to_vec);
                let record = Record {
                    event: event.clone(),
                    depth,
                    thread,
                    internal,
                };
                assert_eq!(
                    String::from_utf8(written).unwrap(),
                    serde_json::to_string(&record).unwrap() + "\n"
                );
            }
        }
    }
}
