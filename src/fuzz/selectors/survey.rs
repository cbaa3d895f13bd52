//! What a logged run shows of the documents in its input: where they are, and what they lack.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::document::{Format, Hop, Node, Path};
use super::executor::Executor;
use super::input::{Input, Place};
use super::value::{Kind, Value};
use crate::machine::{Comparison, Log};
use crate::objc::inquiries::{Inquiries, Inquiry, fingerprint};

const MAX_PARTS: usize = 32;
const MAX_MISSES: usize = 256;
/// So that the file of an input with such collections can be read again.
pub const MAX_OBJECT_DEPTH: usize = 20;

/// A document in an input.
pub struct Part {
    pub place: Place,
    /// Among the bytes of the string or data there.
    pub range: Range<usize>,
    pub format: Format,
    pub root: Node,
}

/// A key that the guest looked for in vain.
pub struct Miss {
    pub part: usize,
    /// To a dictionary that may be the one.
    pub path: Path,
    pub key: String,
    pub fingerprint: u64,
}

pub struct Survey {
    pub input: Input,
    /// Of its run.
    pub effort: u64,
    pub parts: Vec<Part>,
    pub misses: Vec<Miss>,
    /// With those in dictionaries that are not the input's.
    pub all_misses: FxHashSet<(u64, String)>,
    /// The classes that the values of keys, or other objects, were expected to have.
    pub expected: Vec<(Option<String>, String)>,
    /// What strings were searched for.
    pub affixes: Vec<Vec<u8>>,
}

impl Part {
    /// A copy of the input with another root in this part. Earlier bytes keep their positions.
    pub fn with_root(&self, input: &Input, root: &Node) -> Input {
        let spliced = |old: &[u8]| {
            let (before, after) = (&old[..self.range.start], &old[self.range.end..]);
            [before, &self.format.write(root), after].concat()
        };
        let value = match input.get(&self.place) {
            Some(Value::Bytes(bytes)) => Value::Bytes(spliced(bytes)),
            Some(Value::Text(text)) => {
                Value::Text(String::from_utf8_lossy(&spliced(text.as_bytes())).into())
            }
            Some(&Value::Object(kind, _)) => match root.to_value() {
                Value::Object(new, contents)
                    if new == kind.immutable() && root.depth() <= MAX_OBJECT_DEPTH =>
                {
                    Value::Object(kind, contents)
                }
                _ => return input.clone(),
            },
            _ => return input.clone(),
        };
        input.with(&self.place, value)
    }
}

impl Survey {
    /// Of the latest run, which gave `log`. `None` if the input holds no document.
    pub fn of(executor: &Executor, input: &Input, log: &Log) -> Option<Self> {
        let inquiries = executor.emulator.machine.state::<Inquiries>();
        let inquiries = Vec::from_iter(inquiries.into_iter().flat_map(|it| &it.all));
        let mut parts = parsed_parts(input, &inquiries);
        parts.extend(collections(input));
        if parts.is_empty() {
            return None;
        }
        let is_secret = |text: &[u8]| executor.secrets.overlap(text);
        let affixes = log.comparisons.iter().filter_map(|it| match it {
            Comparison::Bytes(left, right) if left.is_empty() && !is_secret(right) => {
                Some(right.clone())
            }
            _ => None,
        });
        let mut survey = Self {
            input: input.clone(),
            effort: executor.effort(),
            parts,
            misses: Vec::new(),
            all_misses: FxHashSet::default(),
            expected: Vec::new(),
            affixes: affixes.collect(),
        };
        let dictionaries = survey.dictionaries();
        for inquiry in inquiries {
            match inquiry {
                Inquiry::Missed { fingerprint, key } if !is_secret(key.as_bytes()) => {
                    survey.all_misses.insert((*fingerprint, key.clone()));
                    let places = dictionaries.get(fingerprint).into_iter().flatten();
                    let misses = places.map(|(part, path)| Miss {
                        part: *part,
                        path: path.clone(),
                        key: key.clone(),
                        fingerprint: *fingerprint,
                    });
                    let room = MAX_MISSES - survey.misses.len();
                    survey.misses.extend(misses.take(room));
                }
                Inquiry::Expected { key, class } => {
                    survey.expected.push((key.clone(), class.clone()));
                }
                _ => {}
            }
        }
        Some(survey)
    }

    /// The first few of each fingerprint.
    fn dictionaries(&self) -> FxHashMap<u64, Vec<(usize, Path)>> {
        let mut all = FxHashMap::<_, Vec<_>>::default();
        for (position, part) in self.parts.iter().enumerate() {
            part.root.walk(&mut Vec::new(), &mut |path, node| {
                if let Some(fields) = node.fields() {
                    let keys = fields.keys().map(String::as_str);
                    let alike = all.entry(fingerprint(keys)).or_default();
                    if alike.len() < 4 {
                        alike.push((position, path.to_vec()));
                    }
                }
            });
        }
        all
    }
}

/// The arguments that are arrays or dictionaries.
fn collections(input: &Input) -> Vec<Part> {
    let mut parts = Vec::new();
    for (step, arguments) in input.steps.iter().map(|it| &it.arguments).enumerate() {
        for (argument, value) in arguments.iter().enumerate() {
            if let Value::Object(kind, _) = value
                && [Kind::Array, Kind::Dictionary].contains(&kind.immutable())
            {
                let path = Vec::new();
                parts.push(Part {
                    place: Place {
                        step,
                        argument,
                        path,
                    },
                    range: 0..0,
                    format: Format::Objects,
                    root: Node::of_value(value),
                });
            }
        }
    }
    parts.truncate(MAX_PARTS);
    parts
}

fn parsed_parts(input: &Input, inquiries: &[&Inquiry]) -> Vec<Part> {
    let mut parses = inquiries.iter().filter_map(|inquiry| match inquiry {
        Inquiry::Parsed(syntax, bytes) => Some((Format::of(*syntax, bytes), &bytes[..])),
        _ => None,
    });
    let Some(first) = parses.next() else {
        return Vec::new();
    };
    let places = input.places().into_iter().rev();
    let leaves = places.filter_map(|place| Some((input.get(&place)?.bytes()?, place)));
    let leaves: Vec<_> = leaves.collect();
    let (mut parts, mut seen) = (Vec::<Part>::new(), FxHashSet::default());
    for (format, bytes) in [first].into_iter().chain(parses).take(MAX_PARTS) {
        // An archive is then parsed as a property list.
        let is_new = seen.insert(bytes);
        if embed(&mut parts, format, bytes) || !is_new {
            continue;
        }
        for (place, mut range) in locate(&leaves, bytes, &parts) {
            // It may be what separates this document from the next.
            if format == Format::Json {
                range.end = range.start + bytes.trim_ascii_end().len();
            }
            parts.push(Part {
                place: place.clone(),
                range,
                format,
                root: format.read(bytes),
            });
        }
    }
    parts.truncate(MAX_PARTS);
    parts
}

/// Gives whether the bytes are a string or data in one of the documents.
fn embed(parts: &mut [Part], format: Format, bytes: &[u8]) -> bool {
    for part in parts.iter_mut().filter(|it| it.root.is_container()) {
        let mut found = None;
        part.root.walk(&mut Vec::new(), &mut |path: &[Hop], node| {
            if found.is_none() && node.bytes() == Some(bytes) && !matches!(node, Node::Unparsed(_))
            {
                found = Some((path.to_vec(), matches!(node, Node::Text(_))));
            }
        });
        if let Some((path, is_text)) = found {
            let root = Box::new(format.read(bytes));
            let embedded = Node::Embedded {
                format,
                is_text,
                root,
            };
            part.root.put(&path, embedded);
            return true;
        }
    }
    false
}

/// Where the bytes may have come from. `leaves` are the input's strings and data, from the last.
fn locate<'a>(
    leaves: &'a [(&[u8], Place)],
    bytes: &[u8],
    known: &[Part],
) -> Vec<(&'a Place, Range<usize>)> {
    let whole = leaves.iter().filter(|(leaf, _)| *leaf == bytes);
    let whole = Vec::from_iter(whole.take(4).map(|(_, place)| (place, 0..bytes.len())));
    if !whole.is_empty() {
        return whole;
    }
    let found = leaves.iter().find_map(|(leaf, place)| {
        let first = memchr::memmem::find(leaf, bytes)?;
        // Parts are mostly parsed in order, and a few bytes may turn up in an earlier one too.
        let earlier = known.iter().filter(|it| it.place == *place);
        let from = earlier.map(|it| it.range.end + 1).max().unwrap_or(0);
        let rest = leaf.get(from..).unwrap_or_default();
        let next = memchr::memmem::find(rest, bytes).map(|at| leaf.len() - rest.len() + at);
        let mut starts = vec![next.unwrap_or(first)];
        starts.extend(leaf.ends_with(bytes).then(|| leaf.len() - bytes.len()));
        starts.dedup();
        let ranges = starts.into_iter().map(|at| (place, at..at + bytes.len()));
        Some(ranges.collect())
    });
    found.unwrap_or_default()
}
