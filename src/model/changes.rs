//! Changes to a class, and what each throws out of the caches.

use super::cache::Cache;
use super::classes::{MethodId, Source};
use super::{Class, Imp, Model, Name, Release, Selector};

impl Model {
    /// `class_addMethod`, or with `replaces` `class_replaceMethod`, for any number of methods.
    pub fn add_methods(&mut self, class: Class, methods: &[(Selector, Imp)], replaces: bool) {
        let mut list = Vec::new();
        for &(selector, imp) in methods {
            let name = self.name(selector);
            match self.own_method(class, &name).map(|method| method.id) {
                None => list.push((name, imp)),
                Some(method) if replaces => self.replace(Some(class), method, imp),
                Some(_) => {}
            }
        }
        self.add_list(class, list, Source::Added);
    }

    /// A method that the class's declaration left out, which no lookup has missed.
    pub fn declare_method(&mut self, class: Class, selector: Selector, imp: Imp) {
        self.prepend(class, vec![(self.name(selector), imp)], Source::Base);
    }

    pub(super) fn add_list(&mut self, class: Class, list: Vec<(Name, Imp)>, source: Source) {
        if list.is_empty() {
            return;
        }
        if self.rules.release == Release::R646 {
            let added: Vec<_> = list.iter().map(|(name, _)| self.selector(name)).collect();
            self.change_caches(Some(&[class]), |cache| {
                cache.erase(|selector, _| added.contains(&selector))
            });
        } else {
            self.change_caches(Some(&[class]), Cache::flush);
        }
        self.prepend(class, list, source);
    }

    /// `method_setImplementation`, which does not know whose method it is.
    pub fn set_implementation(&mut self, method: MethodId, imp: Imp) {
        self.replace(None, method, imp);
    }

    /// `method_exchangeImplementations`.
    pub fn exchange_implementations(&mut self, first: MethodId, second: MethodId) {
        if let (Some(a), Some(b)) = (self.entry(first), self.entry(second)) {
            self.store_implementation(first, b.1);
            self.store_implementation(second, a.1);
            self.forget(None, &[a, b]);
        }
    }

    /// `_method_setImplementationRawUnsafe`, which leaves the caches stale.
    pub fn store_implementation(&mut self, id: MethodId, imp: Imp) {
        self.edit(id.class, |node| {
            let methods = node.methods.iter_mut().filter(|method| method.id == id);
            methods.for_each(|method| method.imp = imp);
        });
    }

    fn entry(&self, id: MethodId) -> Option<(Selector, Imp)> {
        let method = (self.methods(id.class).iter()).find(|method| method.id == id)?;
        Some((self.selector(&method.name), method.imp))
    }

    fn replace(&mut self, owner: Option<Class>, method: MethodId, imp: Imp) {
        if let Some(old) = self.entry(method).filter(|_| imp != Imp::At(0)) {
            self.store_implementation(method, imp);
            self.forget(owner, &[old]);
        }
    }

    /// `old` holds what the changed methods were.
    fn forget(&mut self, owner: Option<Class>, old: &[(Selector, Imp)]) {
        let (rules, pair) = (self.rules, owner.map(|class| [class, self.isa(class)]));
        let (class, both) = (owner.as_ref().map(std::slice::from_ref), pair.as_ref());
        match rules.release {
            Release::R646 => self.change_caches(both.map(|both| &both[..]), |cache| {
                cache.erase(|_, imp| old.iter().any(|&(_, old)| old == imp))
            }),
            Release::R756 | Release::R781 => self.change_caches(class, Cache::flush),
            Release::R818 | Release::R951 => self.change_caches(class, |cache| {
                let holds = |&(selector, old): &(Selector, Imp)| {
                    (cache.hit(rules, selector)).is_some_and(|(_, imp)| imp == old)
                };
                if old.iter().any(holds) {
                    cache.flush();
                }
            }),
        }
    }

    /// `class_setSuperclass`.
    pub fn set_superclass(&mut self, class: Class, superclass: Class) {
        let (metaclass, above) = (self.isa(class), self.isa(superclass));
        self.edit(class, |node| node.superclass = superclass);
        self.edit(metaclass, |node| node.superclass = above);
        if self.rules.release > Release::R646 || self.is_initialized(class) {
            self.change_caches(Some(&[class, metaclass]), Cache::flush);
        }
    }

    /// `_objc_flush_caches`. Before 818, a metaclass brings in its own isa, and so every metaclass.
    pub fn flush_caches(&mut self, class: Class) {
        match class {
            0 => self.change_caches(None, Cache::flush),
            _ if self.is_meta(class) && self.rules.release >= Release::R818 => {
                self.change_caches(Some(&[class]), Cache::flush)
            }
            _ => self.change_caches(Some(&[class, self.isa(class)]), Cache::flush),
        }
    }
}
