//! The methods by which a class may change a to-many property, found by their names.

use super::observing::{Change, INSERTION, INTERSECT, MINUS, REMOVAL, REPLACEMENT, UNION};
use super::{capitalized, find_method, runtime_call};
use crate::frameworks::foundation::index_set::new_index_set;
use crate::frameworks::foundation::set::new_set;
use crate::machine::{Machine, Result};
use crate::objc::{self, Class, Id};

#[derive(Clone, Copy, PartialEq)]
pub struct Mutator {
    /// With `*` for the key.
    pattern: &'static str,
    pub is_ordered: bool,
    /// An `NSKeyValueChange` if it is ordered, and otherwise an `NSKeyValueSetMutationKind`.
    pub kind: u64,
    /// Whether it takes collections, rather than one object or index.
    pub is_plural: bool,
}

const fn ordered(pattern: &'static str, kind: u64, is_plural: bool) -> Mutator {
    Mutator {
        pattern,
        is_ordered: true,
        kind,
        is_plural,
    }
}

const fn unordered(pattern: &'static str, kind: u64, is_plural: bool) -> Mutator {
    Mutator {
        pattern,
        is_ordered: false,
        kind,
        is_plural,
    }
}

pub const MUTATORS: [Mutator; 11] = [
    ordered("insertObject:in*AtIndex:", INSERTION, false),
    ordered("insert*:atIndexes:", INSERTION, true),
    ordered("removeObjectFrom*AtIndex:", REMOVAL, false),
    ordered("remove*AtIndexes:", REMOVAL, true),
    ordered("replaceObjectIn*AtIndex:withObject:", REPLACEMENT, false),
    ordered("replace*AtIndexes:with*:", REPLACEMENT, true),
    unordered("add*Object:", UNION, false),
    unordered("add*:", UNION, true),
    unordered("remove*Object:", MINUS, false),
    unordered("remove*:", MINUS, true),
    unordered("intersect*:", INTERSECT, true),
];

impl Mutator {
    /// The class's method for a kind of change, in the form that is asked for if it has both.
    pub fn find(
        m: &mut Machine,
        class: Class,
        key: &str,
        (is_ordered, kind): (bool, u64),
        is_plural: bool,
    ) -> Result<Option<Self>> {
        let mut found = None;
        for mutator in MUTATORS {
            if (mutator.is_ordered, mutator.kind) == (is_ordered, kind)
                && (found.is_none() || mutator.is_plural == is_plural)
                && find_method(m, class, mutator.name(key))?.is_some()
            {
                found = Some(mutator);
            }
        }
        Ok(found)
    }

    pub fn name(self, key: &str) -> String {
        self.pattern.replace('*', &capitalized(key))
    }

    /// Its arguments in order; or, from those, the place and the objects again.
    pub fn arranged(self, [place, objects]: [u64; 2]) -> [u64; 2] {
        match self.is_ordered && self.kind != INSERTION {
            true => [place, objects],
            false => [objects, place],
        }
    }

    /// What a call with these arguments does.
    pub fn change(self, m: &mut Machine, arguments: [u64; 2]) -> Result<Change> {
        let [place, objects] = self.arranged(arguments);
        Ok(match (self.is_ordered, self.is_plural) {
            (true, true) => Change::Ordered(self.kind, Id(place)),
            (true, false) => Change::Ordered(self.kind, new_index_set(m, vec![place])?),
            (false, true) => Change::Unordered(self.kind, Id(objects)),
            (false, false) => Change::Unordered(
                self.kind,
                new_set(
                    m,
                    Vec::from_iter((objects != 0).then_some(Id(objects))).as_slice(),
                )?,
            ),
        })
    }

    /// Calls the method that `class` has, and so not one that notifies.
    pub fn call(
        self,
        m: &mut Machine,
        this: Id,
        class: Class,
        key: &str,
        [first, second]: [u64; 2],
    ) -> Result<()> {
        let selector = objc::selector(m, self.name(key))?;
        let function: u64 = runtime_call(m, "class_getMethodImplementation", (class, selector))?;
        m.call(function, (this, selector, first, second))
    }
}
