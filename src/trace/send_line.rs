//! A send's line of JSONL, made once and filled in each time that the send is made again.

use memchr::memmem::rfind;

use super::event::{Event, Record};

/// Cut from what serde writes, so that a send reads the same whichever way it was written.
pub struct SendLine {
    before_object: Vec<u8>,
    before_depth: Vec<u8>,
}

/// What differs between two such sends.
pub struct Occasion<'a> {
    /// The name and number of the receiver, if the send's event has an `object`.
    pub object: Option<(&'a str, u64)>,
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
        })
    }

    #[inline]
    pub fn write(&self, occasion: Occasion, out: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        out.extend_from_slice(&self.before_object);
        if let Some((name, number)) = occasion.object {
            // Writing to a `Vec` cannot fail. The number goes before the closing quote.
            let _ = serde_json::to_writer(&mut *out, name);
            out.pop();
            out.push(b'#');
            out.extend_from_slice(digits.format(number).as_bytes());
            out.push(b'"');
        }
        out.extend_from_slice(&self.before_depth);
        out.extend_from_slice(digits.format(occasion.depth).as_bytes());
        out.extend_from_slice(br#","thread":"#);
        out.extend_from_slice(digits.format(occasion.thread).as_bytes());
        if occasion.internal {
            out.extend_from_slice(br#","internal":true"#);
        }
        out.extend_from_slice(b"}\n");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::CacheResult;

    #[test]
    fn a_line_is_what_serde_writes() {
        let name = "C\"object\":\"\"\\\n\u{e9}";
        for flags in 0..16 {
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
            let (object, depth, thread) = (has_object.then_some((name, 12)), 34, 5);
            let mut written = Vec::new();
            let line = SendLine::new(event.clone()).unwrap();
            line.write(
                Occasion {
                    object,
                    depth,
                    thread,
                    internal,
                },
                &mut written,
            );
            let record = Record {
                event,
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
