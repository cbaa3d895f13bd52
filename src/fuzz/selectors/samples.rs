//! Passes the user's samples to each parameter that could take them.

use super::document::{Format, Node};
use super::knowledge::{Knowledge, Passed, Slot};
use super::material::Sample;
use super::method::Parameter;
use super::survey::MAX_OBJECT_DEPTH;
use super::target::Target;
use super::value::{Kind, Value};
use super::want::Want;

/// About so many inputs go to parameters whose names and types do not suggest a sample.
const MAX_UNLIKELY: usize = 20_000;

/// How a sample is passed.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Buffer,
    CPath,
    Contents(Kind),
    /// As the path or URL of a file.
    File(Kind),
}

impl Form {
    /// Each with the words that suggest it.
    const OF_OBJECTS: [(Self, &[&str]); 7] = [
        (Self::Contents(Kind::Data), &["data", "bytes", "json"]),
        (
            Self::Contents(Kind::String),
            &["string", "text", "json", "ml"],
        ),
        (Self::File(Kind::String), &["path", "file"]),
        (Self::File(Kind::Url), &["url", "file"]),
        (Self::Contents(Kind::Url), &["url"]),
        (Self::Contents(Kind::Dictionary), &["dict", "json"]),
        (Self::Contents(Kind::Array), &["array", "json"]),
    ];

    /// Each with whether it is likely.
    fn of(parameter: &Parameter) -> Vec<(Self, bool)> {
        match &parameter.want {
            Want::Buffer { .. } => vec![(Self::Buffer, true)],
            Want::CString => vec![(Self::Buffer, true), (Self::CPath, parameter.names_a_file)],
            Want::Object(class) => {
                let class = class.as_deref().unwrap_or("NSObject");
                let forms = Self::OF_OBJECTS.into_iter();
                let suitable =
                    forms.filter(|(form, _)| form.kind().is_some_and(|it| it.is_a(class)));
                let is_likely = |words: &[&str]| {
                    class != "NSObject" || words.iter().any(|it| parameter.keyword.contains(it))
                };
                suitable
                    .map(|(form, words)| (form, is_likely(words)))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn kind(self) -> Option<Kind> {
        match self {
            Self::Contents(kind) | Self::File(kind) => Some(kind),
            Self::Buffer | Self::CPath => None,
        }
    }

    fn value(self, sample: &Sample) -> Option<Value> {
        let (kind, contents) = match self {
            Self::Buffer => return Some(Value::Bytes(sample.bytes.clone())),
            Self::CPath => return Some(sample.file()),
            Self::File(kind) => (kind, sample.file()),
            Self::Contents(Kind::Data) => (Kind::Data, Value::Bytes(sample.bytes.clone())),
            Self::Contents(Kind::String) => (Kind::String, Value::Text(sample.text()?.to_owned())),
            Self::Contents(Kind::Url) => {
                let text = sample.text()?.trim();
                let is_url = text.contains(':') && !text.contains(['"', ' ', '\n']);
                (Kind::Url, Value::Text(is_url.then(|| text.to_owned())?))
            }
            Self::Contents(kind) => {
                let mut roots = [Format::Json, Format::XmlList].into_iter();
                let root =
                    roots.find_map(|it| Some(it.read(&sample.bytes)).filter(Node::is_container));
                let value = root.filter(|it| it.depth() <= MAX_OBJECT_DEPTH)?.to_value();
                return matches!(value, Value::Object(own, _) if own == kind).then_some(value);
            }
        };
        Some(Value::Object(kind, Box::new(contents)))
    }
}

impl Sample {
    pub fn text(&self) -> Option<&str> {
        let text = str::from_utf8(&self.bytes).ok()?;
        Some(text.trim_start_matches('\u{feff}'))
    }

    pub fn file(&self) -> Value {
        Value::file(self.name.clone(), self.bytes.clone())
    }
}

/// A sample for a parameter.
pub struct Seed {
    pub slot: Slot,
    pub value: Value,
}

/// Goes through every sample with every likely parameter, and then some with the others.
pub struct Sower {
    likely: Vec<(Slot, Form)>,
    unlikely: Vec<(Slot, Form)>,
    sown: usize,
}

impl Sower {
    pub fn new(target: &Target) -> Self {
        let (mut likely, mut unlikely) = (Vec::new(), Vec::new());
        for &method in &target.selected {
            for (position, parameter) in target.methods[method].parameters.iter().enumerate() {
                let slot = Slot {
                    method,
                    parameter: position,
                    is_element: false,
                };
                for (form, is_likely) in Form::of(parameter) {
                    match is_likely {
                        true => likely.push((slot, form)),
                        false => unlikely.push((slot, form)),
                    }
                }
            }
        }
        Self {
            likely,
            unlikely,
            sown: 0,
        }
    }

    pub fn has_takers(&self) -> bool {
        !self.likely.is_empty() || !self.unlikely.is_empty()
    }

    /// The sample's position, and where it goes.
    fn pairing(&self, samples: usize) -> Option<(usize, (Slot, Form))> {
        let (list, number, samples) = match self.sown.checked_sub(self.likely.len() * samples) {
            None => (&self.likely, self.sown, samples),
            Some(number) => {
                let affordable = MAX_UNLIKELY.checked_div(self.unlikely.len())?.max(1);
                (&self.unlikely, number, samples.min(affordable))
            }
        };
        let sample = number / list.len();
        (sample < samples).then(|| (sample, list[number % list.len()]))
    }

    pub fn next(&mut self, knowledge: &Knowledge) -> Option<Seed> {
        let samples = &knowledge.material.samples;
        loop {
            let (sample, (slot, form)) = self.pairing(samples.len())?;
            self.sown += 1;
            let rejected = knowledge.domain(slot).map_or(&[][..], |it| &it.rejected);
            if !(form.kind()).is_some_and(|kind| rejected.contains(&Passed::Made(kind)))
                && let Some(value) = form.value(&samples[sample])
            {
                return Some(Seed { slot, value });
            }
        }
    }
}
