//! The slow path: +initialize, the search, the resolvers and forwarding.
//!
//! A lookup runs guest code on its way, which may change anything. So it is a stack of steps, and
//! [`Model::advance`] takes them as far as the next thing that the guest can see.

use super::initialize::Progress;
use super::{Class, Imp, Model, Selector};

/// Why a method is looked up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Query {
    /// A message that missed the cache.
    Send,
    /// `class_getInstanceMethod` and `class_getClassMethod`.
    Method,
    /// `class_getMethodImplementation`.
    Implementation,
    /// `class_respondsToSelector`.
    Responds,
    /// `object_setClass`.
    SetClass,
    /// `.cxx_construct` and `.cxx_destruct`, which are not inherited.
    Structor,
    /// No lookup, only the +initialize that a weak reference asks for.
    Initialize,
    /// Any other, with the options that its caller chose.
    Other {
        tries_cache: bool,
        initializes: bool,
        resolves: bool,
        fills: bool,
    },
}

/// What a lookup does next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Sends +initialize to the class.
    Initialize(Class),
    /// Blocks until another thread has initialized the class.
    Wait(Class),
    /// Sends the resolver's selector to the class.
    Resolve(Class, Selector),
    /// Ends, with the implementation if one was asked for.
    Return(Option<Imp>),
}

#[derive(Clone, Copy)]
enum Step {
    Begin,
    Search,
    SearchOwnMethods,
    InitializeFromTop(Class),
    Initialize { class: Class, superclass: Class },
    EndInitialize { class: Class, superclass: Class },
    Wait(Class),
    ResolveClassMethod,
    ResolveInstanceMethod,
    CacheResolved,
}

#[derive(Clone)]
pub struct Lookup {
    pub class: Class,
    pub selector: Selector,
    receiver: u64,
    thread: u32,
    tries_cache: bool,
    initializes: bool,
    resolves: bool,
    fills: bool,
    answers: bool,
    answer: Option<Imp>,
    /// The last comes first.
    steps: Vec<Step>,
}

impl Model {
    pub fn look_up(
        &self,
        query: Query,
        (receiver, class, selector): (u64, Class, Selector),
        thread: u32,
    ) -> Lookup {
        let (tries_cache, initializes, resolves, fills) = match query {
            Query::Send => (false, true, true, true),
            Query::Method => (false, false, true, true),
            Query::Implementation => (true, true, true, true),
            Query::Responds => (true, false, true, true),
            Query::SetClass => (true, true, false, true),
            Query::Structor | Query::Initialize => (false, false, false, false),
            Query::Other {
                tries_cache,
                initializes,
                resolves,
                fills,
            } => (tries_cache, initializes, resolves, fills),
        };
        let first = match query {
            Query::SetClass if !self.rules.set_class_initializes() => None,
            Query::SetClass if self.is_initialized(class) || !self.knows(class) => None,
            Query::Structor => Some(Step::SearchOwnMethods),
            Query::Initialize => Some(Step::InitializeFromTop(self.non_meta(class, receiver))),
            _ => Some(Step::Begin),
        };
        Lookup {
            class,
            selector: match query {
                Query::SetClass | Query::Initialize => self.selector(b"initialize"),
                _ => selector,
            },
            receiver,
            thread,
            tries_cache,
            initializes,
            resolves,
            fills,
            answers: query != Query::SetClass,
            answer: None,
            steps: Vec::from_iter(first),
        }
    }

    /// Call again once the action is over.
    pub fn advance(&mut self, lookup: &mut Lookup) -> Action {
        while let Some(step) = lookup.steps.pop() {
            if let Some(action) = self.take_step(lookup, step) {
                return action;
            }
        }
        Action::Return(lookup.answer.filter(|_| lookup.answers))
    }

    /// The latest action has thrown an exception.
    pub fn abandon(&mut self, lookup: Lookup) {
        if let Some(&Step::EndInitialize { class, superclass }) = lookup.steps.last()
            && self.rules.initialize_ends_on_throw()
        {
            self.end_initializing(class, superclass);
        }
    }

    fn take_step(&mut self, lookup: &mut Lookup, step: Step) -> Option<Action> {
        let (class, selector) = (lookup.class, lookup.selector);
        match step {
            Step::Begin => self.begin(lookup),
            Step::Search => self.search_or_resolve(lookup),
            Step::SearchOwnMethods => {
                lookup.answer = self.cached(class, selector).or_else(|| {
                    let own = self.own_method(class, &self.name(selector));
                    let imp = own.map_or(Imp::Forward, |method| method.imp);
                    self.fill(class, selector, imp);
                    Some(imp)
                });
            }
            Step::InitializeFromTop(class) => {
                let chain = self.ancestry(class);
                let chain = chain.take_while(|&class| !self.is_initialized(class));
                lookup.steps.extend(chain.map(|class| Step::Initialize {
                    class,
                    superclass: self.superclass(class),
                }));
            }
            Step::Initialize { class, superclass } => match self.progress(class) {
                None => {
                    self.begin_initializing(class, lookup.thread);
                    lookup.steps.push(Step::EndInitialize { class, superclass });
                    return Some(Action::Initialize(class));
                }
                Some(&Progress::Running { thread, .. }) if thread != lookup.thread => {
                    lookup.steps.push(Step::Wait(class));
                }
                Some(_) => {}
            },
            Step::EndInitialize { class, superclass } => self.end_initializing(class, superclass),
            Step::Wait(class) if self.is_initialized(class) => {}
            Step::Wait(class) => {
                lookup.steps.push(step);
                return Some(Action::Wait(class));
            }
            Step::ResolveClassMethod => {
                let asked = self.non_meta(class, lookup.receiver);
                return self.ask(lookup, asked, b"resolveClassMethod:");
            }
            // A metaclass is asked too, if its class method is still missing.
            Step::ResolveInstanceMethod => {
                if !self.is_meta(class) || self.look_up_quietly(class, selector) == Imp::Forward {
                    return self.ask(lookup, class, b"resolveInstanceMethod:");
                }
            }
            Step::CacheResolved => _ = self.look_up_quietly(class, selector),
        }
        None
    }

    fn begin(&self, lookup: &mut Lookup) {
        let class = lookup.class;
        lookup.answer = (self.cached(class, lookup.selector)).filter(|_| lookup.tries_cache);
        if self.rules.orphans_answer_nil() && self.is_orphan(class) {
            lookup.answer = Some(Imp::ReturnNil);
        }
        if lookup.answer.is_some() {
            return;
        }
        lookup.steps.push(Step::Search);
        if !self.is_initialized(class) {
            lookup.fills &= self.rules.caches_first_lookup();
            if lookup.initializes {
                let class = self.non_meta(class, lookup.receiver);
                lookup.steps.push(Step::InitializeFromTop(class));
            }
        }
    }

    fn search_or_resolve(&mut self, lookup: &mut Lookup) {
        let (class, selector) = (lookup.class, lookup.selector);
        let rereads = self.rules.rereads_own_cache();
        lookup.answer = self.cached(class, selector).filter(|_| rereads);
        if lookup.answer.is_some() {
            return;
        }
        let imp = self.search(class, selector);
        if imp == Imp::Forward && lookup.resolves {
            (lookup.resolves, lookup.tries_cache) = (false, true);
            let retry = if rereads { Step::Search } else { Step::Begin };
            lookup.steps.extend([retry, Step::ResolveInstanceMethod]);
            if self.is_meta(class) {
                lookup.steps.push(Step::ResolveClassMethod);
            }
            return;
        }
        if lookup.fills {
            self.fill(class, selector, imp);
        }
        lookup.answer = Some(imp);
    }

    /// The class's own methods, then each ancestor's cache and methods.
    fn search(&self, class: Class, selector: Selector) -> Imp {
        let name = self.name(selector);
        let found = self.ancestry(class).find_map(|ancestor| {
            let cached = self
                .cached(ancestor, selector)
                .filter(|_| ancestor != class);
            cached.or_else(|| Some(self.own_method(ancestor, &name)?.imp))
        });
        found.unwrap_or(Imp::Forward)
    }

    /// Where a send would lead now, short of +initialize and the resolvers.
    pub fn destination(&self, class: Class, selector: Selector) -> Imp {
        (self.cached(class, selector)).unwrap_or_else(|| self.search(class, selector))
    }

    /// `lookUpImpOrNil`, as the resolvers use it. It fills the cache, even with a failure.
    fn look_up_quietly(&mut self, class: Class, selector: Selector) -> Imp {
        self.cached(class, selector).unwrap_or_else(|| {
            let imp = self.search(class, selector);
            self.fill(class, selector, imp);
            imp
        })
    }

    fn ask(&mut self, lookup: &mut Lookup, asked: Class, resolver: &[u8]) -> Option<Action> {
        let resolver = self.selector(resolver);
        if self.look_up_quietly(self.isa(asked), resolver) == Imp::Forward {
            return None;
        }
        lookup.steps.push(Step::CacheResolved);
        Some(Action::Resolve(asked, resolver))
    }
}
