//! Traces a hit like an earlier one, without reading its names again or building its event.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::machine::{Machine, Result, Shortcut};
use crate::objc::names::object_number;
use crate::objc::types::{Class, Id, Imp, Sel};
use crate::trace::Event;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hit {
    pub class: Class,
    pub selector: Sel,
    pub is_super: bool,
}

struct Known {
    imp: Imp,
    has_object: bool,
    shortcut: Shortcut,
}

#[derive(Clone, Default)]
struct KnownHits(FxHashMap<Hit, Rc<Known>>);

impl Hit {
    /// Gives whether that could be done.
    #[inline]
    pub fn trace_again(
        self,
        m: &mut Machine,
        receiver: Id,
        imp: Imp,
        is_internal: bool,
    ) -> Result<bool> {
        let Some(known) = self.known(m, imp).cloned() else {
            return Ok(false);
        };
        let object = match known.has_object.then(|| object_number(m, receiver)) {
            Some(None) => return Ok(false),
            object => object.flatten(),
        };
        m.trace_by_shortcut(&known.shortcut, object, is_internal)
    }

    #[inline]
    fn known(self, m: &Machine, imp: Imp) -> Option<&Rc<Known>> {
        m.state::<KnownHits>()?
            .0
            .get(&self)
            .filter(|known| known.imp == imp)
    }

    pub fn learn(self, m: &mut Machine, imp: Imp, event: &Event) {
        if self.known(m, imp).is_none()
            && let Some(shortcut) = m.shortcut_for(event)
        {
            let has_object = matches!(
                event,
                Event::Send {
                    object: Some(_),
                    ..
                }
            );
            let known = Known {
                imp,
                has_object,
                shortcut,
            };
            m.state_mut::<KnownHits>().0.insert(self, Rc::new(known));
        }
    }
}

/// Call when a cache is filled. An address may come to hold another class or selector, but no send
/// can then hit without a new fill.
pub fn forget(m: &mut Machine, class: Class, selector: Sel) {
    if m.state::<KnownHits>().is_some() {
        for is_super in [false, true] {
            m.state_mut::<KnownHits>().0.remove(&Hit {
                class,
                selector,
                is_super,
            });
        }
    }
}
