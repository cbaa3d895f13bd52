//! The class graph, and the order of a class's methods.

use std::ops::Range;
use std::rc::Rc;

use super::{Class, Imp, Model, Name, Selector};

/// A class and its metaclass, as a compiler lays them out. Each pair has the class's part first.
#[derive(Debug, Clone, Default)]
pub struct Declaration {
    pub pair: [Class; 2],
    /// Zero for none.
    pub superclasses: [Class; 2],
    pub root_metaclass: Class,
    pub is_root: bool,
    /// The system has run its own +load methods before any image is seen.
    pub is_from_system: bool,
    pub methods: [Vec<(Name, Imp)>; 2],
}

#[derive(Debug, Clone, Default)]
pub struct Category {
    pub address: u64,
    pub class: Class,
    /// Instance methods, then class methods.
    pub methods: [Vec<(Name, Imp)>; 2],
}

/// What an image's sections list, in their order.
#[derive(Debug, Clone, Default)]
pub struct Image {
    pub classes: Vec<Declaration>,
    pub categories: Vec<Category>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Base,
    Category(u64),
    Added,
}

/// One entry of a method list, which may be shadowed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MethodId {
    pub(super) class: Class,
    pub(super) serial: u64,
}

#[derive(Clone)]
pub(super) struct Method {
    pub id: MethodId,
    pub name: Name,
    pub imp: Imp,
    /// What `imp` was at first.
    pub declared: Imp,
    pub source: Source,
}

/// A class or a metaclass.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub isa: Class,
    pub superclass: Class,
    /// For a metaclass, the class that it was declared with.
    pub instance: Option<Class>,
    pub is_root: bool,
    pub is_load_scheduled: bool,
    /// The last of a name wins.
    pub methods: Vec<Method>,
}

impl Model {
    /// `images` are in the order in which dyld loaded them, and are read from last to first.
    pub fn map_images(&mut self, images: Vec<Image>) {
        let mut categories = Vec::new();
        for image in images.into_iter().rev() {
            image
                .classes
                .into_iter()
                .for_each(|class| self.declare(class));
            categories.extend(image.categories);
        }
        categories
            .into_iter()
            .for_each(|category| self.attach(category));
    }

    pub fn unmap_image(&mut self, addresses: Range<u64>) {
        let is_inside = |source| matches!(source, Source::Category(at) if addresses.contains(&at));
        self.classes.retain(|class, _| !addresses.contains(class));
        for (_, node) in self.classes.iter_mut() {
            if node.methods.iter().any(|method| is_inside(method.source)) {
                let methods = &mut Rc::make_mut(node).methods;
                methods.retain(|method| !is_inside(method.source));
            }
        }
        self.homeless
            .retain(|category| !addresses.contains(&category.address));
        self.loads.forget(&addresses);
    }

    /// Replaces whatever was at these addresses.
    pub fn declare(&mut self, declared: Declaration) {
        let [class, metaclass] = declared.pair;
        for (side, methods) in declared.methods.into_iter().enumerate() {
            let node = Node {
                isa: [metaclass, declared.root_metaclass][side],
                superclass: declared.superclasses[side],
                instance: [None, Some(class)][side],
                is_root: declared.is_root,
                is_load_scheduled: declared.is_from_system,
                methods: Vec::new(),
            };
            self.classes.insert(declared.pair[side], Rc::new(node));
            self.caches.remove(&declared.pair[side]);
            self.prepend(declared.pair[side], methods, Source::Base);
        }
        self.progress.remove(&metaclass);
        if declared.is_root && self.own_method(metaclass, b"initialize").is_none() {
            let empty = (Name::from(&b"initialize"[..]), Imp::Nothing);
            self.prepend(metaclass, vec![empty], Source::Added);
        }
    }

    /// `objc_allocateClassPair`. It gives a root class no +initialize.
    pub fn allocate_pair(&mut self, pair: [Class; 2], superclass: Class) {
        let (above, root_metaclass) = match superclass {
            0 => (pair[0], pair[1]),
            _ => (self.isa(superclass), self.isa(self.isa(superclass))),
        };
        self.declare(Declaration {
            pair,
            superclasses: [superclass, above],
            root_metaclass,
            ..Declaration::default()
        });
        self.edit(pair[0], |node| node.is_root = superclass == 0);
    }

    /// `objc_duplicateClass`. The copy shares the original's metaclass.
    pub fn duplicate(&mut self, original: Class, copy: Class) {
        if let Some(node) = self.classes.get(&original).cloned() {
            self.classes.insert(copy, node);
            self.caches.remove(&copy);
            self.edit(copy, |node| {
                (node.methods.iter_mut()).for_each(|method| method.id.class = copy)
            });
        }
    }

    /// A future class has been given its address, or Swift has finished `new`, which stands for
    /// `old` and inherits its categories.
    pub fn replace_class(&mut self, old: Class, new: Declaration) {
        let (before, pair) = ([old, self.isa(old)], new.pair);
        let gained = before.map(|side| {
            let methods = self.methods(side).iter();
            let gained = methods.filter(|method| matches!(method.source, Source::Category(_)));
            gained.cloned().collect::<Vec<_>>()
        });
        self.declare(new);
        for (side, methods) in pair.into_iter().zip(gained) {
            for Method {
                name, imp, source, ..
            } in methods
            {
                self.prepend(side, vec![(name, imp)], source);
            }
        }
        for (_, node) in self.classes.iter_mut() {
            if let Some(side) = (0..2).find(|&side| before[side] == node.superclass)
                && node.superclass != 0
            {
                Rc::make_mut(node).superclass = pair[side];
            }
        }
        for mut category in std::mem::take(&mut self.homeless) {
            if category.class == old {
                category.class = pair[0];
            }
            self.attach(category);
        }
    }

    fn attach(&mut self, category: Category) {
        if !self.knows(category.class) {
            return self.homeless.push_back(category);
        }
        let sides = [category.class, self.isa(category.class)];
        for (side, methods) in sides.into_iter().zip(category.methods) {
            self.add_list(side, methods, Source::Category(category.address));
        }
    }

    /// A new list shadows all the older ones. Within a list, the first of a name wins.
    pub(super) fn prepend(&mut self, class: Class, list: Vec<(Name, Imp)>, source: Source) {
        let serials = self.methods_made..;
        self.methods_made += list.len() as u64;
        let methods = serials
            .zip(list.into_iter().rev())
            .map(|(serial, (name, imp))| Method {
                id: MethodId { class, serial },
                name,
                imp,
                declared: imp,
                source,
            });
        self.edit(class, |node| node.methods.extend(methods));
    }

    pub(super) fn edit(&mut self, class: Class, change: impl FnOnce(&mut Node)) {
        if let Some(node) = self.classes.get_mut(&class) {
            change(Rc::make_mut(node));
        }
    }

    pub fn knows(&self, class: Class) -> bool {
        self.classes.contains_key(&class)
    }

    pub fn isa(&self, class: Class) -> Class {
        self.classes.get(&class).map_or(0, |node| node.isa)
    }

    pub fn superclass(&self, class: Class) -> Class {
        self.classes.get(&class).map_or(0, |node| node.superclass)
    }

    pub(super) fn is_meta(&self, class: Class) -> bool {
        (self.classes.get(&class)).is_some_and(|node| node.instance.is_some())
    }

    /// The class, then its superclasses. It ends even if they form a cycle.
    pub fn ancestry(&self, class: Class) -> impl Iterator<Item = Class> {
        std::iter::successors(Some(class), |&class| Some(self.superclass(class)))
            .take_while(|&class| class != 0)
            .take(self.classes.len())
    }

    /// The class itself, or for a metaclass its instance. Duplicates share a metaclass, so the
    /// receiver of the message has a say.
    pub(super) fn non_meta(&self, class: Class, receiver: u64) -> Class {
        match self.classes.get(&class).and_then(|node| node.instance) {
            None => class,
            Some(declared) => (self.ancestry(receiver))
                .find(|&candidate| self.isa(candidate) == class && !self.is_meta(candidate))
                .unwrap_or(declared),
        }
    }

    /// Whether a weakly linked superclass is missing, somewhere above.
    pub(super) fn is_orphan(&self, class: Class) -> bool {
        let top = self.ancestry(self.non_meta(class, 0)).last();
        top.and_then(|top| self.classes.get(&top))
            .is_none_or(|top| !top.is_root)
    }

    pub(super) fn methods(&self, class: Class) -> &[Method] {
        self.classes.get(&class).map_or(&[], |node| &node.methods)
    }

    pub(super) fn own_method(&self, class: Class, name: &[u8]) -> Option<&Method> {
        (self.methods(class).iter()).rfind(|method| *method.name == *name)
    }

    /// What `class_getInstanceMethod` gives, once the resolver has had its turn.
    pub fn find_method(&self, class: Class, selector: Selector) -> Option<(MethodId, Imp)> {
        let name = self.name(selector);
        let mut ancestry = self.ancestry(class);
        let method = ancestry.find_map(|class| self.own_method(class, &name))?;
        Some((method.id, method.imp))
    }

    /// What `class_copyMethodList` gives, by selector; each method precedes those that it shadows.
    pub fn list_methods(&self, class: Class) -> Vec<(Selector, MethodId, Imp)> {
        let mut methods: Vec<_> = (self.methods(class).iter().rev())
            .map(|method| (self.selector(&method.name), method.id, method.imp))
            .collect();
        methods.sort_by_key(|&(selector, ..)| selector);
        methods
    }
}
