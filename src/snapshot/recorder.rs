//! Turns trace records into steps, without what another version of objemu might do differently.

use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::escape::escape;
use super::step::{self, Step};
use super::{MAX_BYTES, MAX_LINES, requests};
use crate::emulator::system_libraries;
use crate::objc;
use crate::trace::{CacheResult, Event, Record, method_name};

/// Stands for every method of objemu's, as which of its classes holds one may change.
pub const SYSTEM: &str = "(system)";

/// How the names of the hidden members of a class cluster begin.
const PRIVATE_PREFIXES: &[&str] = &["_", "NSConcrete", "NSConstant", "NSPlaceholder", "NSTagged"];

/// The first word here that such a name holds gives its public class.
const CLUSTERS: &[(&str, &str)] = &[
    ("Enumerator", "NSEnumerator"),
    ("Block", "NSBlock"),
    ("CharacterSet", "NSCharacterSet"),
    ("AttributedString", "NSAttributedString"),
    ("Array", "NSArray"),
    ("Dictionary", "NSDictionary"),
    ("OrderedSet", "NSOrderedSet"),
    ("Set", "NSSet"),
    ("String", "NSString"),
    ("Number", "NSNumber"),
    ("Boolean", "NSNumber"),
    ("Value", "NSValue"),
    ("Data", "NSData"),
    ("Date", "NSDate"),
    ("Predicate", "NSPredicate"),
];

#[derive(Default)]
pub struct Recorder {
    steps: Vec<Step>,
    texts: FxHashSet<Rc<str>>,
    size: usize,
    /// For each thread, the depths that the trace gave the steps that the next may nest under.
    open: FxHashMap<u32, Vec<u32>>,
    /// The main image's name, which is only a file's name.
    program: Option<String>,
}

impl Recorder {
    /// Takes the records that a filter hides as well, since they end the steps before them.
    pub fn add(&mut self, record: &Record, is_shown: bool) {
        if record.internal || self.is_full() {
            return;
        }
        if let Event::Map { image, .. } = &record.event {
            self.program.get_or_insert_with(|| image.clone());
        }
        let details = is_shown.then(|| self.details(&record.event)).flatten();
        let open = self.open.entry(record.thread).or_default();
        while open.pop_if(|depth| *depth >= record.depth).is_some() {}
        let Some(details) = details else { return };
        let depth = open.len() as u32;
        open.push(record.depth);
        let step = Step {
            thread: record.thread,
            depth,
            text: self.intern(record.event.kind(), &details),
            is_hit: match record.event {
                Event::Send { cache, host, .. } if !host && cache != CacheResult::Nil => {
                    Some(cache == CacheResult::Hit)
                }
                _ => None,
            },
            count: 1,
        };
        let (thread, kind) = (record.thread, record.event.kind());
        self.push(step);
        for part in requests::parts(&record.event) {
            let text = self.intern(kind, &part);
            self.push(Step {
                thread,
                depth: depth + 1,
                text,
                is_hit: None,
                count: 1,
            });
        }
    }

    fn push(&mut self, step: Step) {
        let (length, before) = (step.text.len(), self.steps.len());
        step::push(&mut self.steps, step);
        self.size += length * (self.steps.len() - before);
    }

    fn is_full(&self) -> bool {
        self.steps.len() > MAX_LINES || self.size > MAX_BYTES
    }

    pub fn check_size(&self) -> Result<(), String> {
        match self.is_full() {
            true => Err(format!(
                "the trace has more than {MAX_LINES} lines or {} MB; narrow it with --only, --skip or --trace=KINDS",
                MAX_BYTES >> 20
            )),
            false => Ok(()),
        }
    }

    pub fn finish(self) -> Result<Vec<Step>, String> {
        self.check_size().map(|()| self.steps)
    }

    fn intern(&mut self, kind: &str, details: &str) -> Rc<str> {
        let mut text = match details {
            "" => kind.to_owned(),
            _ => [kind, &escape(details.as_bytes())].join(" "),
        };
        // Two spaces begin a line's next field.
        while text.contains("  ") {
            text = text.replace("  ", r" \x20");
        }
        if let Some(known) = self.texts.get(&*text) {
            return known.clone();
        }
        let text: Rc<str> = text.into();
        self.texts.insert(text.clone());
        text
    }

    fn image<'a>(&self, name: &'a str) -> &'a str {
        match self.program.as_deref() == Some(name) {
            true => "(program)",
            false => name,
        }
    }

    /// `None` for an event that snapshots leave out.
    fn details(&self, event: &Event) -> Option<String> {
        let side = |class: &str, meta: bool| format!("{}{class}", if meta { '+' } else { '-' });
        let method = || {
            let (class, meta, selector) = event.method().unwrap_or_default();
            method_name(public_name(class), meta, selector)
        };
        let target = || {
            let arrow = |imp| format!(" -> {}", implementation(imp));
            event.imp().map(arrow).unwrap_or_default()
        };
        Some(match event {
            Event::Fill { host: true, .. }
            | Event::Grow { host: true, .. }
            | Event::Flush { host: true, .. } => return None,
            // When these happen to objemu's classes depends on what objemu itself has used.
            Event::Realize { class, .. }
            | Event::Park { class, .. }
            | Event::Attach { class, .. }
                if is_system(class) =>
            {
                return None;
            }
            Event::Initialize { class, imp, .. }
                if is_system(class)
                    && imp.as_ref().is_none_or(|imp| implementation(imp) == SYSTEM) =>
            {
                return None;
            }
            Event::Map { image, .. } | Event::Unmap { image, .. } => self.image(image).to_owned(),
            Event::Constructor { function, .. } => match function.strip_prefix("in ") {
                Some(image) => format!("in {}", self.image(image)),
                None => function.clone(),
            },
            Event::Realize {
                class, superclass, ..
            } => match superclass {
                Some(superclass) => format!("{class} : {superclass}"),
                None => class.clone(),
            },
            // By how much depends on the size of the superclass, which may be objemu's.
            Event::Slide { class, .. } => class.clone(),
            Event::Park {
                class,
                meta,
                category,
                ..
            } => format!("{}({category})", side(class, *meta)),
            Event::Attach {
                class,
                meta,
                categories,
                ..
            } => format!("{}({})", side(class, *meta), categories.join(", ")),
            Event::Ignore { name, .. } => name.clone(),
            Event::Load { imp, .. } => imp.clone(),
            Event::Initialize { .. } | Event::Resolve { .. } => method() + &target(),
            Event::Send { .. } => send(event)? + &target(),
            Event::Call { function, .. } => function.clone(),
            // How full the cache is depends on what Foundation has sent to the class.
            Event::Fill { capacity, .. } => format!("{} into {capacity}", method()),
            Event::Grow {
                class, meta, to, ..
            } => format!("{} to {to}", side(class, *meta)),
            Event::Flush {
                class, meta, cause, ..
            } => format!("{} by {cause}", side(class, *meta)),
            Event::Forward { step, .. } => format!("{} by {step}", method()),
            Event::Modify {
                class,
                meta,
                change,
                detail,
                ..
            } => {
                let change = format!("{} by {change}", side(public_name(class), *meta));
                match detail.split_once(" -> ") {
                    Some((name, imp)) => format!("{change} {name} -> {}", implementation(imp)),
                    None if detail.is_empty() => change,
                    None => format!("{change} {}", object_name(detail)),
                }
            }
            Event::Memory { step, object, .. } => format!("{step} {}", object_name(object)),
            Event::Exception {
                step, exception, ..
            } => format!("{step} {}", object_name(exception)),
            Event::Thread { step, id, .. } => format!("{step} {id}"),
            Event::Request { method, url, .. } => format!("{method} {url}"),
            _ => return None,
        })
    }
}

fn send(event: &Event) -> Option<String> {
    let Event::Send {
        class,
        meta,
        selector,
        cache,
        object,
        is_super,
        host,
        ..
    } = event
    else {
        return None;
    };
    if *cache == CacheResult::Nil {
        return Some(method_name("nil", false, selector));
    }
    let prefix = if *is_super { "super " } else { "" };
    let method = |receiver: &str| format!("{prefix}{}", method_name(receiver, *meta, selector));
    Some(match object.as_deref() {
        Some(object) if step::without_numbers(object) != **class => {
            format!("{} of {}", method(public_name(class)), object_name(object))
        }
        Some(object) if !host => method(object),
        _ => method(public_name(class)),
    })
}

fn is_system(class: &str) -> bool {
    static NAMES: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
        let exports = system_libraries();
        objc::host_class_names(&exports)
            .map(str::to_owned)
            .collect()
    });
    NAMES.contains(class)
}

fn implementation(imp: &str) -> &str {
    let owner = imp.get(2..).and_then(|rest| rest.split(' ').next());
    match imp.ends_with(']') && owner.is_some_and(is_system) {
        true => SYSTEM,
        false => imp,
    }
}

/// Which member of a class cluster objemu picks is its own business.
fn public_name(class: &str) -> &str {
    let is_private = PRIVATE_PREFIXES
        .iter()
        .any(|start| class.starts_with(start));
    if !is_private || !is_system(class) {
        return class;
    }
    let cluster = CLUSTERS.iter().find(|(word, _)| class.contains(word));
    cluster.map_or("NSObject", |(_, public)| public)
}

/// objemu's objects lose their numbers, as it may come to share or copy them.
fn object_name(object: &str) -> &str {
    match object.split('#').next() {
        Some(class) if is_system(class) => public_name(class),
        _ => object,
    }
}
