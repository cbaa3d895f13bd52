//! Builds messages and their arguments, along with the messages that make their objects.

use super::input::{Input, MAX_STEPS, Step};
use super::knowledge::{Knowledge, Passed, Slot};
use super::material::Sample;
use super::method::Role;
use super::scalars::{Scalars, truncate};
use super::target::Target;
use super::value::{Kind, Value};
use super::want::Want;

/// How deeply collections, and objects made for other objects, may nest.
const MAX_DEPTH: u32 = 3;
/// What has been learnt is ignored once in so many times, as it may hold only for some inputs.
const DOUBT: u32 = 32;
/// Any object answers these with an object.
const HARMLESS_SELECTORS: &[&str] = &["self", "description"];

pub struct Generator<'a> {
    pub target: &'a Target,
    pub knowledge: &'a Knowledge,
    pub scalars: Scalars<'a>,
    pub input: Input,
    /// Where new steps go. Values may use the results of the steps before it.
    pub at: usize,
    pub depth: u32,
    /// The size of the samples that have been used, which does not count as growth.
    pub borrowed: usize,
}

impl<'a> Generator<'a> {
    /// Now and then, if there are any.
    fn sample(&mut self, slot: Slot) -> Option<&'a Sample> {
        let sample = self.scalars.pick(&self.knowledge.material.samples)?;
        self.scalars
            .one_in(if slot.is_element { 32 } else { 3 })
            .then(|| {
                self.borrowed += sample.bytes.len() + sample.name.len();
                sample
            })
    }

    /// Often where the parameter's name suggests one, and otherwise rarely.
    fn file(&mut self, slot: Slot) -> Option<Value> {
        let parameter = &self.target.methods[slot.method].parameters[slot.parameter];
        let chances = if parameter.names_a_file { 2 } else { 32 };
        (!slot.is_element && self.scalars.one_in(chances)).then(|| match self.sample(slot) {
            Some(sample) => sample.file(),
            None => Value::file("input.dat".to_owned(), self.scalars.bytes(false)),
        })
    }

    /// Adds a selected message, most often to an object that is there already.
    pub fn add_message(&mut self) {
        if let Some(method) = self.choose_method() {
            self.add_step(method);
        }
    }

    fn choose_method(&mut self) -> Option<usize> {
        let to_existing = (!self.scalars.one_in(4)).then(|| self.method_of_earlier_result());
        (to_existing.flatten()).or_else(|| {
            self.knowledge
                .draw_method(&mut self.scalars.rng, self.target)
        })
    }

    fn method_of_earlier_result(&mut self) -> Option<usize> {
        let step = self.earlier_step(|class| class.is_some())?;
        let class = self.knowledge.yields[self.input.steps[step].method]?;
        let ancestor = *self.scalars.pick(&self.target.classes[class].lineage)?;
        let method = *self.scalars.pick(&self.target.classes[ancestor].selected)?;
        let is_troubled = self.knowledge.troubles[method] > 1024;
        (!is_troubled || self.scalars.one_in(4)).then_some(method)
    }

    /// Gives the step's position, unless there is no room or no receiver for it.
    pub fn add_step(&mut self, method: usize) -> Option<usize> {
        let definition = &self.target.methods[method];
        let mut arguments = Vec::with_capacity(definition.parameters.len());
        if definition.role == Role::Instance {
            arguments.push(self.instance_of(definition.class, Self::slot(method, 0))?);
        }
        for position in arguments.len()..definition.parameters.len() {
            let want = &definition.parameters[position].want;
            arguments.push(self.value(want, Self::slot(method, position)));
        }
        if self.input.steps.len() >= MAX_STEPS {
            return None;
        }
        let step = Step {
            method,
            arguments,
            times: 1,
            pauses: self.knowledge.leaves_work.contains(&method) && self.scalars.rng.bool(),
        };
        self.input.insert(self.at, step);
        self.at += 1;
        Some(self.at - 1)
    }

    pub fn slot(method: usize, parameter: usize) -> Slot {
        Slot {
            method,
            parameter,
            is_element: false,
        }
    }

    pub fn value(&mut self, want: &Want, slot: Slot) -> Value {
        let is_optional = matches!(
            want,
            Want::Object(_) | Want::Pointer(..) | Want::Block | Want::Function | Want::Class
        );
        if is_optional
            && !slot.is_element
            && self.scalars.one_in(16)
            && self.allows(slot, Passed::Nil)
        {
            return Value::Nil;
        }
        match want {
            Want::Bool => Value::Int(self.scalars.rng.bool().into()),
            &Want::Int { size, signed } => {
                Value::Int(truncate(self.scalars.integer(size), size, signed))
            }
            &Want::Float { size } => Value::Float(self.scalars.float(size)),
            Want::Length { .. } => Value::Length,
            Want::CString => {
                (self.file(slot)).unwrap_or_else(|| Value::Bytes(self.bytes(true, slot)))
            }
            Want::Buffer { .. } => Value::Bytes(self.bytes(false, slot)),
            Want::Text => (self.file(slot)).unwrap_or_else(|| {
                Value::Text(String::from_utf8_lossy(&self.bytes(true, slot)).into())
            }),
            Want::Struct(members) => Value::List(
                members
                    .iter()
                    .map(|(.., want)| self.value(want, slot))
                    .collect(),
            ),
            Want::Pointer(_, pointee) => Value::Pointer(Box::new(self.value(pointee, slot))),
            Want::Object(class) => self.object(class.as_deref(), slot).unwrap_or(Value::Nil),
            Want::Class => Value::Class(self.class_name()),
            Want::Selector => {
                Value::Selector(HARMLESS_SELECTORS[self.scalars.rng.usize(..2)].to_owned())
            }
            Want::Block | Want::Function => Value::Callback,
            Want::Opaque => Value::Nil,
            Want::Elements | Want::Entries => {
                let count = if self.depth < MAX_DEPTH {
                    self.scalars.rng.usize(..4)
                } else {
                    0
                };
                Value::List((0..count).flat_map(|_| self.element(want, slot)).collect())
            }
            Want::Nothing => Value::List(Vec::new()),
        }
    }

    fn bytes(&mut self, is_text: bool, slot: Slot) -> Vec<u8> {
        match self.sample(slot) {
            Some(sample) if !is_text || sample.text().is_some() => sample.bytes.clone(),
            _ => self.scalars.bytes(is_text),
        }
    }

    /// An element of an array or set, or a key and its value.
    pub fn element(&mut self, want: &Want, slot: Slot) -> Vec<Value> {
        let slot = Slot {
            is_element: true,
            ..slot
        };
        self.depth += 1;
        let key = (*want == Want::Entries).then(|| self.made(Kind::String, slot));
        let value = self
            .object(None, slot)
            .unwrap_or_else(|| Kind::String.empty());
        self.depth -= 1;
        key.into_iter().chain([value]).collect()
    }

    fn class_name(&mut self) -> String {
        match self.scalars.rng.bool() {
            true => Kind::ALL[self.scalars.rng.usize(..Kind::ALL.len())]
                .class()
                .to_owned(),
            false => {
                let class = self.scalars.rng.usize(..self.target.classes.len());
                self.target.class_name(class).to_owned()
            }
        }
    }

    fn allows(&mut self, slot: Slot, passed: Passed) -> bool {
        let domain = self.knowledge.domain(slot);
        !domain.is_some_and(|it| it.rejected.contains(&passed)) || self.scalars.one_in(DOUBT)
    }

    fn object(&mut self, declared: Option<&str>, slot: Slot) -> Option<Value> {
        if let Some(name) = declared.filter(|&name| name != "NSObject") {
            return self.object_of_class(name, slot);
        }
        let parameter = &self.target.methods[slot.method].parameters[slot.parameter];
        if let Some(name) = parameter.likely_class.as_ref().filter(|_| !slot.is_element)
            && !self.scalars.one_in(4)
            && let Some(object) = self.object_of_class(name, slot)
        {
            return Some(object);
        }
        let learnt = self
            .knowledge
            .domain(slot)
            .map_or(&[][..], |it| &it.classes);
        let instance = match self.scalars.rng.u32(..8) {
            0 if self.allows(slot, Passed::Instance) => {
                self.earlier_step(|_| true).map(Value::Result)
            }
            1 if self.allows(slot, Passed::Instance) => {
                self.instance_of(self.target.methods[slot.method].class, slot)
            }
            2 | 3 => self.learnt_instance(learnt, slot),
            _ => None,
        };
        instance
            .or_else(|| self.made_of_some_kind(slot, |_| true))
            .or_else(|| self.learnt_instance(learnt, slot))
    }

    fn object_of_class(&mut self, name: &str, slot: Slot) -> Option<Value> {
        match self.target.classes.get_index_of(name) {
            Some(class) => self.instance_of(class, slot),
            None => self.made_of_some_kind(slot, |kind| kind.is_a(name)),
        }
    }

    fn learnt_instance(&mut self, classes: &[usize], slot: Slot) -> Option<Value> {
        let class = *self.scalars.pick(classes)?;
        self.instance_of(class, slot)
    }

    fn made_of_some_kind(&mut self, slot: Slot, suits: impl Fn(Kind) -> bool) -> Option<Value> {
        let rejected = match self.knowledge.domain(slot) {
            Some(domain) if !self.scalars.one_in(DOUBT) => &domain.rejected[..],
            _ => &[],
        };
        let is_possible = |&kind: &Kind| suits(kind) && !rejected.contains(&Passed::Made(kind));
        let possible = || Kind::ALL.into_iter().filter(is_possible);
        let count = Some(possible().count()).filter(|&count| count > 0)?;
        // The lesser of two draws favours the likeliest kinds.
        let rng = &mut self.scalars.rng;
        let kind = possible().nth(rng.usize(..count).min(rng.usize(..count)))?;
        Some(self.made(kind, slot))
    }

    fn made(&mut self, kind: Kind, slot: Slot) -> Value {
        Value::Object(kind, Box::new(self.value(kind.contents(), slot)))
    }

    /// An earlier step that gives an object, for whose class `suits` holds.
    fn earlier_step(&mut self, suits: impl Fn(Option<usize>) -> bool) -> Option<usize> {
        let is_suitable = |&step: &usize| {
            let method = self.input.steps[step].method;
            self.target.methods[method].result.is_object() && suits(self.knowledge.yields[method])
        };
        let count = Some((0..self.at).filter(is_suitable).count()).filter(|&count| count > 0)?;
        let chosen = self.scalars.rng.usize(..count);
        (0..self.at).filter(is_suitable).nth(chosen)
    }

    pub fn instance_of(&mut self, mut class: usize, slot: Slot) -> Option<Value> {
        let target = self.target;
        if let Some(&kind) = self.scalars.pick(&target.classes[class].kinds) {
            return Some(self.made(kind, slot));
        }
        let earlier = self.earlier_step(|it| it.is_some_and(|it| target.inherits(it, class)));
        if earlier.is_some() && !self.scalars.one_in(8) || self.depth >= MAX_DEPTH {
            return earlier.map(Value::Result);
        }
        for _ in 0..MAX_DEPTH {
            match self.scalars.pick(&target.classes[class].subclasses) {
                Some(&subclass) if self.scalars.rng.bool() => class = subclass,
                _ => break,
            }
        }
        let maker = *self.scalars.pick(&self.knowledge.makers[class])?;
        self.depth += 1;
        let step = self.add_step(maker);
        self.depth -= 1;
        step.or(earlier).map(Value::Result)
    }
}
