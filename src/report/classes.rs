//! The classes and their method lists, as they are when the run ends.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::histories::History;
use super::recording::Recording;
use super::strings::Text;
use crate::dyld;
use crate::machine::{Machine, Result};
use crate::objc;
use crate::objc::survey::{self, ListOrigin};

/// The most that the names of all methods may take, counting repeats.
const MAX_METHOD_BYTES: usize = 64 << 20;

#[derive(Serialize)]
pub struct Class {
    name: Text,
    superclass: Option<usize>,
    origin: Origin,
    image: Option<Text>,
    state: State,
    /// The class's own, then its metaclass's.
    sides: [Side; 2],
    history: History,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    Image,
    System,
    /// Stands in for a class that nothing defines.
    Missing,
    Runtime,
    /// Disposed of or unloaded.
    Gone,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Unrealized,
    Realized,
    Initialized,
    Unknown,
}

#[derive(Default, Serialize)]
struct Side {
    cache: Option<usize>,
    /// In search order.
    lists: Vec<List>,
    /// The lists could not all be read.
    is_partial: bool,
}

#[derive(Serialize)]
struct List {
    category: Option<Text>,
    is_added: bool,
    image: Option<Text>,
    /// Each selector and implementation.
    methods: Vec<[Text; 2]>,
}

struct Reader<'a> {
    recording: &'a mut Recording,
    method_bytes: usize,
}

pub fn survey(
    m: &mut Machine,
    recording: &mut Recording,
    omissions: &mut Vec<String>,
) -> Vec<Class> {
    let found = survey::classes(m);
    let mut reader = Reader {
        recording,
        method_bytes: 0,
    };
    let mut classes = Vec::new();
    for &class in &found {
        let superclass = class
            .superclass(m)
            .ok()
            .and_then(|class| found.get_index_of(&class));
        classes.push(reader.class(m, class, superclass));
    }
    if reader.method_bytes > MAX_METHOD_BYTES {
        omissions.push(format!(
            "The limit of {} MB of method names was reached: some classes' lists are left out.",
            MAX_METHOD_BYTES >> 20
        ));
    }
    add_gone(&mut classes, recording);
    classes
}

/// Adds the classes that only events tell of.
fn add_gone(classes: &mut Vec<Class>, recording: &mut Recording) {
    let mut by_name: FxHashMap<_, _> = classes.iter().map(|class| class.name).zip(0..).collect();
    let mut superclasses = Vec::new();
    for (name, history) in recording.progress.histories.all() {
        if !history.is_born {
            continue;
        }
        let name = recording.strings.add(name);
        by_name.entry(name).or_insert_with(|| {
            superclasses.push((classes.len(), history.superclass.as_ref()));
            classes.push(Class {
                name,
                superclass: None,
                origin: Origin::Gone,
                image: None,
                state: State::Unknown,
                sides: Default::default(),
                history: history.clone(),
            });
            classes.len() - 1
        });
    }
    for (index, name) in superclasses {
        classes[index].superclass =
            name.and_then(|name| by_name.get(&recording.strings.add(name)).copied());
    }
}

impl Reader<'_> {
    fn class(&mut self, m: &mut Machine, class: objc::Class, superclass: Option<usize>) -> Class {
        let name = class.name(m).unwrap_or_else(|_| "?".to_owned());
        let image = self.image_containing(m, class.0);
        Class {
            name: self.recording.strings.add(&name),
            superclass,
            origin: match image {
                Some(_) => Origin::Image,
                None if objc::find_stand_in(m, &name) == Some(class) => Origin::Missing,
                None if class.is_host() => Origin::System,
                None => Origin::Runtime,
            },
            image,
            history: self.recording.progress.histories.of(&name),
            state: match (class.is_realized(m), class.is_initialized(m)) {
                (Ok(false), _) => State::Unrealized,
                (Ok(true), Ok(false)) => State::Realized,
                (Ok(true), Ok(true)) => State::Initialized,
                _ => State::Unknown,
            },
            sides: [class, class.metaclass(m).unwrap_or_default()].map(|side| {
                let mut lists = Vec::new();
                let is_whole = self.read_lists(m, side, &mut lists).unwrap_or(false);
                Side {
                    cache: self.recording.caches.of(side.0),
                    lists,
                    is_partial: !is_whole,
                }
            }),
        }
    }

    fn image_containing(&mut self, m: &Machine, address: u64) -> Option<Text> {
        let image = dyld::image_containing(m, address)?;
        Some(self.recording.strings.add(image.name()))
    }

    /// Gives false at the limit.
    fn read_lists(
        &mut self,
        m: &mut Machine,
        class: objc::Class,
        lists: &mut Vec<List>,
    ) -> Result<bool> {
        for list in survey::method_lists(m, class, &self.recording.progress.categories)? {
            let image = self.image_containing(m, list.address());
            let strings = &mut self.recording.strings;
            let mut methods = Vec::new();
            for method in list.methods(m) {
                if self.method_bytes > MAX_METHOD_BYTES {
                    return Ok(false);
                }
                let (selector, imp) = method?;
                self.method_bytes += selector.len() + imp.len();
                methods.push([strings.add(&selector), strings.add(&imp)]);
            }
            lists.push(List {
                category: match &list.origin {
                    ListOrigin::Category(name) => Some(strings.add(name)),
                    _ => None,
                },
                is_added: matches!(list.origin, ListOrigin::Added),
                image,
                methods,
            });
        }
        Ok(true)
    }
}
