//! An input: a sequence of messages, whose later ones may use the results of earlier ones.

use serde::{Deserialize, Serialize};

use super::method::Method;
use super::target::Target;
use super::value::Value;

pub const MAX_STEPS: usize = 32;
pub const MAX_TIMES: u32 = 4096;

/// In memory `method` is a position in [`Target::methods`]; in a file it is the method's name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step<Name = usize> {
    pub method: Name,
    /// For an instance method other than an initializer, the receiver is the first.
    pub arguments: Vec<Value>,
    pub times: u32,
    /// Whether the work that has been left behind runs before the next step.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pauses: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Input {
    pub steps: Vec<Step>,
}

/// Where a value lies in an input.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub step: usize,
    pub argument: usize,
    /// Positions in [`Value::children`].
    pub path: Vec<usize>,
}

impl Input {
    pub fn any(&self, test: impl Fn(&Value) -> bool) -> bool {
        let mut arguments = self.steps.iter().flat_map(|step| &step.arguments);
        arguments.any(|value| value.any(&test))
    }

    pub fn for_each_value(&mut self, mut visit: impl FnMut(&mut Value)) {
        for value in self.steps.iter_mut().flat_map(|step| &mut step.arguments) {
            value.for_each(&mut visit);
        }
    }

    pub fn renumber(&mut self, new_position: impl Fn(usize) -> usize) {
        self.for_each_value(|value| {
            if let Value::Result(step) = value {
                *step = new_position(*step);
            }
        });
    }

    pub fn insert(&mut self, at: usize, step: Step) {
        if at < self.steps.len() {
            self.renumber(|position| position + usize::from(position >= at));
        }
        self.steps.insert(at, step);
    }

    /// Also removes the steps that need its result.
    pub fn remove(&mut self, at: usize) {
        while let Some(user) = self.steps.iter().rposition(|step| step.uses(at)) {
            self.remove(user);
        }
        self.steps.remove(at);
        self.renumber(|position| position - usize::from(position > at));
    }

    /// Outer values come before their parts.
    pub fn places(&self) -> Vec<Place> {
        fn add(value: &Value, place: Place, all: &mut Vec<Place>) {
            all.push(place.clone());
            for (index, child) in value.children().iter().enumerate() {
                let mut inner = place.clone();
                inner.path.push(index);
                add(child, inner, all);
            }
        }
        let mut all = Vec::new();
        for (step, Step { arguments, .. }) in self.steps.iter().enumerate() {
            for (argument, value) in arguments.iter().enumerate() {
                let path = Vec::new();
                add(
                    value,
                    Place {
                        step,
                        argument,
                        path,
                    },
                    &mut all,
                );
            }
        }
        all
    }

    pub fn get(&self, place: &Place) -> Option<&Value> {
        let outermost = self.steps.get(place.step)?.arguments.get(place.argument)?;
        (place.path.iter()).try_fold(outermost, |value, &index| value.children().get(index))
    }

    /// A copy that has `value` at one of its places.
    pub fn with(&self, place: &Place, value: Value) -> Self {
        let mut copy = self.clone();
        let outermost = &mut copy.steps[place.step].arguments[place.argument];
        *(place.path.iter()).fold(outermost, |value, &index| &mut value.children_mut()[index]) =
            value;
        copy
    }

    pub fn to_stored(&self, target: &Target) -> Vec<Step<String>> {
        let named = |step: &Step| Step {
            method: target.methods[step.method].name.clone(),
            arguments: step.arguments.clone(),
            times: step.times,
            pauses: step.pauses,
        };
        self.steps.iter().map(named).collect()
    }

    /// Refuses whatever the fuzzer could not have made for this target.
    pub fn from_stored(stored: &[Step<String>], target: &Target) -> Result<Self, String> {
        if stored.len() > MAX_STEPS {
            return Err(format!("it has more than {MAX_STEPS} messages"));
        }
        let mut steps: Vec<Step> = Vec::new();
        for step in stored {
            let name = &step.method;
            let Some((method, _, Method { parameters, .. })) = target.methods.get_full(name) else {
                return Err(format!("{name} is not among the methods to fuzz"));
            };
            let is_dangling = |value: &Value| match *value {
                Value::Result(earlier) => steps.get(earlier).is_none(),
                _ => false,
            };
            let fits = parameters.len() == step.arguments.len()
                && (1..=MAX_TIMES).contains(&step.times)
                && (parameters.iter().zip(&step.arguments)).all(|(parameter, value)| {
                    parameter.want.fits(value) && !value.any(&is_dangling)
                });
            if !fits {
                return Err(format!("its arguments do not fit {name}"));
            }
            steps.push(Step {
                method,
                arguments: step.arguments.clone(),
                times: step.times,
                pauses: step.pauses,
            });
        }
        Ok(Self { steps })
    }
}

impl Step {
    /// Roughly the bytes that its arguments take, and never zero.
    pub fn size(&self) -> usize {
        self.arguments.iter().map(Value::size).sum::<usize>().max(1)
    }

    pub fn uses(&self, position: usize) -> bool {
        let is_it = |value: &Value| *value == Value::Result(position);
        self.arguments.iter().any(|value| value.any(&is_it))
    }
}
