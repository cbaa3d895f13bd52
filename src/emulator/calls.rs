//! Calling into the guest, and being called by it.

use std::cell::RefCell;

use super::Emulator;
use super::guest::{Access, Guest};
use crate::expr::{self, Copying, Value};
use crate::machine::{self, FaultKind, Machine, Stop};
use crate::{Error, objc};

impl Emulator {
    /// The guest's calls, memory and hooks.
    pub fn guest(&mut self) -> Guest<'_> {
        Guest {
            access: Access::Outside(self),
            copying: Copying::default(),
        }
    }

    /// [`Guest::call`]. Strings, data and numbers come back as copies, other objects as [`crate::Object`].
    ///
    /// ```no_run
    /// # use objemu::{Emulator, Options, Value};
    /// let mut emulator = Emulator::load("libCats.dylib", Options::default())?;
    /// let cat = emulator.call(&Value::class("Cat"), "catNamed:", &["Tom".into()])?;
    /// assert_eq!(emulator.call(&cat, "name", &[])?, "Tom".into());
    /// # Ok::<(), objemu::Error>(())
    /// ```
    pub fn call(
        &mut self,
        receiver: &Value,
        selector: &str,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        self.guest().call(receiver, selector, arguments)
    }

    /// [`Guest::eval`].
    pub fn eval(&mut self, expression: &str) -> Result<Value, Error> {
        self.guest().eval(expression)
    }

    /// A short form of [`Guest::hook`] for a method. `hook` gets the receiver and then the arguments.
    pub fn hook_method(
        &mut self,
        name: &str,
        hook: impl FnMut(&[Value]) -> Option<Value> + 'static,
    ) -> Result<(), Error> {
        let hook = RefCell::new(hook);
        let set = self.guest().hook(name, None, move |call| {
            let values = [vec![call.receiver()?], call.arguments()?].concat();
            Ok(hook.borrow_mut()(&values))
        });
        set.map(drop)
    }

    /// A short form of [`Guest::hook`] for a function. `hook` gets the arguments.
    pub fn hook_function(
        &mut self,
        name: &str,
        signature: &str,
        hook: impl FnMut(&[Value]) -> Option<Value> + 'static,
    ) -> Result<(), Error> {
        let hook = RefCell::new(hook);
        let set = self.guest().hook(name, Some(signature), move |call| {
            let values = call.arguments()?;
            Ok(hook.borrow_mut()(&values))
        });
        set.map(drop)
    }

    /// Runs `body` in an autorelease pool. As in an app, an exception or a fault ends the guest.
    pub(crate) fn in_pool<T>(
        &mut self,
        body: impl FnOnce(&mut Machine) -> machine::Result<T>,
    ) -> Result<T, Error> {
        let pooled = |m: &mut Machine| {
            objc::with_pool(m, |m| {
                expr::release_dropped(m)?;
                match body(m) {
                    Err(Stop::Fault(fault)) if fault.kind == FaultKind::Usage => {
                        Ok(Err(Stop::Fault(fault)))
                    }
                    outcome => outcome.map(Ok),
                }
            })
        };
        self.enter(|m| m.internally(pooled))
            .map_err(|stop| Error::new(&mut self.machine, stop))?
            .map_err(Error::before_start)
    }
}
