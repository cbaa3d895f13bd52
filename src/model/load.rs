//! The order of +load methods.

use std::ops::Range;

use imbl::Vector;

use super::classes::Source;
use super::{Class, Imp, Model};

#[derive(Clone, Default)]
pub(super) struct Loads {
    classes: Vector<(Class, Imp)>,
    categories: Vector<(Class, Imp)>,
    /// The rest of the pass over categories that is under way. Nothing gets ahead of it.
    pass: Vector<(Class, Imp)>,
}

impl Loads {
    pub fn forget(&mut self, addresses: &Range<u64>) {
        for queue in [&mut self.classes, &mut self.categories, &mut self.pass] {
            queue.retain(|(_, imp)| !matches!(imp, Imp::At(at) if addresses.contains(at)));
        }
    }
}

impl Model {
    /// dyld is about to initialize an image with these non-lazy classes, and these non-lazy
    /// categories, each given by its address and its class.
    pub fn schedule_loads(&mut self, classes: &[Class], categories: &[(u64, Class)]) {
        for &listed in classes {
            if self.is_orphan(listed) {
                continue;
            }
            let is_new = |class: &Class| {
                (self.classes.get(class)).is_some_and(|node| !node.is_load_scheduled)
            };
            let new: Vec<_> = self.ancestry(listed).take_while(is_new).collect();
            for class in new.into_iter().rev() {
                self.edit(class, |node| node.is_load_scheduled = true);
                let load = self.load_method(class, Source::Base);
                self.loads.classes.extend(load);
            }
        }
        for &(address, class) in categories {
            let load = self.load_method(class, Source::Category(address));
            let load = load.filter(|_| !self.is_orphan(class));
            self.loads.categories.extend(load);
        }
    }

    /// +load is neither inherited nor shadowed.
    fn load_method(&self, class: Class, source: Source) -> Option<(Class, Imp)> {
        let mut methods = self.methods(self.isa(class)).iter();
        let method = methods.rfind(|method| method.source == source && *method.name == *b"load")?;
        match self.rules.loads_as_declared() {
            true => Some((class, method.declared)),
            false => Some((class, method.imp)),
        }
    }

    /// The next +load to be called: every class's, then one pass over the categories, and again.
    pub fn next_load(&mut self) -> Option<(Class, Imp)> {
        let loads = &mut self.loads;
        if loads.pass.is_empty() && loads.classes.is_empty() {
            loads.pass = std::mem::take(&mut loads.categories);
        }
        loads.pass.pop_front().or_else(|| loads.classes.pop_front())
    }
}
