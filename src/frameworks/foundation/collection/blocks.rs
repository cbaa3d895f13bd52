//! Enumeration with a block.

use super::{holding, invalid_argument, method_label};
use crate::frameworks::support::objects::call_until_stop;
use crate::libsystem::block;
use crate::machine::{Machine, Result};
use crate::objc::{ClassBuilder, Id};

const REVERSE: u64 = 2;

/// What an enumeration does with its block's answers.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Visit,
    First,
    All,
}

/// A block, with the options that it was passed with. A concurrent enumeration runs in order.
#[derive(Clone, Copy)]
pub struct Visitor {
    pub block: Id,
    function: u64,
    pub is_reversed: bool,
    pub goal: Goal,
}

impl Visitor {
    pub fn new(
        m: &mut Machine,
        this: Id,
        selector: &str,
        options: u64,
        block: Id,
        goal: Goal,
    ) -> Result<Self> {
        if block.is_nil() {
            let label = method_label(m, this, selector);
            return Err(invalid_argument(
                m,
                format!("*** {label}: block cannot be nil"),
            ));
        }
        Ok(Self {
            block,
            function: block::function(m, block.0)?,
            is_reversed: options & REVERSE != 0,
            goal,
        })
    }

    /// Gives the items that passed. `arguments` gives the one or two that come before `stop`, or
    /// `None` to skip an item.
    pub fn run<T: Copy>(
        self,
        m: &mut Machine,
        mut items: impl DoubleEndedIterator<Item = T>,
        mut arguments: impl FnMut(&mut Machine, T) -> Result<Option<(u64, Option<u64>)>>,
    ) -> Result<Vec<T>> {
        let mut passed = Vec::new();
        while let Some(item) = if self.is_reversed {
            items.next_back()
        } else {
            items.next()
        } {
            m.count_host_call()?;
            let Some((first, second)) = arguments(m, item)? else {
                continue;
            };
            let stops = call_until_stop(m, |m, stop| {
                let passes: bool = m.call(
                    self.function,
                    (self.block, first, second.unwrap_or(stop), stop),
                )?;
                passed.extend((passes && self.goal != Goal::Visit).then_some(item));
                Ok(())
            })?;
            if stops || self.goal == Goal::First && !passed.is_empty() {
                break;
            }
        }
        Ok(passed)
    }

    /// For a snapshot, which stays alive whatever the block does to the collection.
    pub fn run_on_objects(self, m: &mut Machine, objects: &[Id]) -> Result<Vec<Id>> {
        holding(m, objects, |m| {
            self.run(m, objects.iter().copied(), |_, object| {
                Ok(Some((object.0, None)))
            })
        })
    }
}

/// A method that takes a block, and its variant that takes options first.
pub fn describe_visit<R: crate::machine::Passed + 'static>(
    c: &mut ClassBuilder,
    [plain, with_options]: [&'static str; 2],
    goal: Goal,
    body: fn(&mut Machine, Id, Visitor) -> Result<R>,
) {
    let visit = move |m: &mut Machine, this: Id, options: u64, block: Id| {
        Visitor::new(m, this, with_options, options, block, goal)
            .and_then(|visitor| body(m, this, visitor))
    };
    c.method(plain, move |m: &mut Machine, this: Id, block: Id| {
        visit(m, this, 0, block)
    });
    c.method(with_options, visit);
}
