//! What made and changed each class. Events give only names, so classes of one name share a history.

use indexmap::IndexMap;
use serde::Serialize;

use crate::trace::Event;

/// The most that the histories may take which begin with an event that the page lacks.
const MAX_UNRECORDED_BYTES: usize = 8 << 20;
const MAKERS: [&str; 4] = [
    "objc_allocateClassPair",
    "objc_initializeClassPair",
    "objc_duplicateClass",
    "objc_readClassPair",
];

#[derive(Default)]
pub struct Histories {
    by_name: IndexMap<String, History>,
    unrecorded_bytes: usize,
}

#[derive(Default, Clone, Serialize)]
pub struct History {
    rows: Vec<usize>,
    /// How many more events there were.
    unrecorded: u64,
    is_changed: bool,
    making: Option<Making>,
    /// It was realized or made.
    #[serde(skip)]
    pub is_born: bool,
    #[serde(skip)]
    pub superclass: Option<String>,
}

/// The call that made a class at run time.
#[derive(Clone, Serialize)]
struct Making {
    function: &'static str,
    #[serde(flatten)]
    place: Place,
}

/// Where an event is in the page.
#[derive(Clone, Copy, Serialize)]
pub struct Place {
    pub row: Option<usize>,
    /// The innermost call around it that has a row.
    pub within: Option<usize>,
}

impl Histories {
    pub fn add(&mut self, event: &Event, place: Place) {
        let (Event::Realize { class, .. }
        | Event::Slide { class, .. }
        | Event::Park { class, .. }
        | Event::Attach { class, .. }
        | Event::Load { class, .. }
        | Event::Initialize { class, .. }
        | Event::Resolve { class, .. }
        | Event::Modify { class, .. }) = event
        else {
            return;
        };
        if place.row.is_none() && !self.by_name.contains_key(class) {
            self.unrecorded_bytes += class.len() + size_of::<History>();
            if self.unrecorded_bytes > MAX_UNRECORDED_BYTES {
                return;
            }
        }
        let history = self.by_name.entry(class.clone()).or_default();
        history.rows.extend(place.row);
        history.unrecorded += u64::from(place.row.is_none());
        match event {
            Event::Realize { superclass, .. } => {
                history.is_born = true;
                history.superclass.clone_from(superclass);
            }
            Event::Modify { change, detail, .. } => {
                history.is_changed = true;
                if let Some(function) = MAKERS.into_iter().find(|maker| maker == change) {
                    history.is_born = true;
                    history.making = Some(Making { function, place });
                    if let Some(superclass) = detail.strip_prefix(": ") {
                        history.superclass = Some(superclass.to_owned());
                    }
                }
            }
            _ => {}
        }
    }

    pub fn of(&self, name: &str) -> History {
        self.by_name.get(name).cloned().unwrap_or_default()
    }

    pub fn all(&self) -> impl Iterator<Item = (&String, &History)> {
        self.by_name.iter()
    }
}
