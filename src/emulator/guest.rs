//! What can be done to a guest, from outside it or from within a hook.

use std::time::Duration;

use super::hooks::{self, Call, Hook};
use super::{Emulator, Stage, recovery};
use crate::expr::{self, Copying, Datum, Declaration, Message, Value};
use crate::frameworks::foundation::main_loop;
use crate::machine::{self, Machine, Stop};
use crate::{Error, objc};

pub(super) enum Access<'a> {
    Outside(&'a mut Emulator),
    /// With the place for a stop that the hook cannot hold back, such as an exit.
    Inside(&'a mut Machine, &'a mut Option<Stop>),
}

/// The calls, memory and hooks of a guest: from [`Emulator::guest`], or in a hook from [`Call::guest`].
///
/// What runs guest code starts the guest first, and from outside has an autorelease pool of its own.
/// The guest can be called again after any error but an exit or a failed start. An exception unwinds
/// as if it were caught. A fault abandons the call where it stands, so the locks that it held stay held.
pub struct Guest<'a> {
    pub(super) access: Access<'a>,
    pub(super) copying: Copying,
}

fn mistake(stop: Stop) -> Error {
    let message = Error::before_start(stop).message().to_owned();
    Error::before_start(Stop::usage(format!(
        "the guest's memory does not allow a {message}"
    )))
}

impl Guest<'_> {
    /// Changes which objects come back as copies.
    #[must_use]
    pub fn copying(self, copying: Copying) -> Self {
        Self { copying, ..self }
    }

    #[inline(always)]
    pub(super) fn attempt<T>(
        &mut self,
        body: impl FnOnce(&mut Machine) -> machine::Result<T>,
    ) -> Result<T, Error> {
        match &mut self.access {
            Access::Outside(emulator) => emulator.attempt(body),
            Access::Inside(m, ending) => {
                hooks::unless_ending(m, ending, |m| recovery::catch_for_good(m, body))
            }
        }
    }

    fn machine(&mut self) -> &mut Machine {
        match &mut self.access {
            Access::Outside(emulator) => &mut emulator.machine,
            Access::Inside(m, _) => m,
        }
    }

    /// Sends a message. Arguments are converted as the method's type encoding says; any beyond its
    /// parameters are variadic.
    pub fn call(
        &mut self,
        receiver: &Value,
        selector: &str,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        let copying = self.copying;
        self.attempt(|m| expr::call(m, receiver, selector, arguments, copying))
    }

    /// Evaluates an expression as `objemu call` does. Variables last from one to the next.
    pub fn eval(&mut self, expression: &str) -> Result<Value, Error> {
        let (expression, copying) = (expr::parse(expression)?, self.copying);
        self.attempt(move |m| {
            let result = expr::evaluate(m, &expression)?;
            expr::to_value(m, &result, copying)
        })
    }

    /// Calls a C function of an image's or of the system's. `name` may be an address as a
    /// disassembler shows it, such as `sub_4f20`, `0x4f20` or `Kit!sub_4f20`. `signature` is C, as
    /// in `int (const char *, double)`, or a type encoding. For a system function it may be empty.
    pub fn call_function(
        &mut self,
        name: &str,
        signature: &str,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        let copying = self.copying;
        self.attempt(|m| expr::call_function(m, name, signature, arguments, copying))
    }

    /// Calls a block, as its own signature says.
    pub fn call_block(&mut self, block: &Value, arguments: &[Value]) -> Result<Value, Error> {
        let copying = self.copying;
        self.attempt(|m| expr::call_block(m, block, arguments, copying))
    }

    /// Makes a block that runs `body`. `signature` is C, as in `void (NSData *, NSError *)`. A value
    /// of type `auto` is an object if it proves to be one, and otherwise an integer.
    pub fn block(
        &mut self,
        signature: &str,
        body: impl Fn(&mut Call) -> Result<Option<Value>, Error> + 'static,
    ) -> Result<Value, Error> {
        let declaration = Declaration::parse(signature)?;
        let (handler, _) = hooks::handler(body);
        self.attempt(|m| {
            let block = expr::new_block(m, "a block", &declaration, handler)?;
            expr::to_value(m, &Datum::Object(block), Copying::Nothing)
        })
    }

    /// Runs `body` whenever the guest reaches `target`, which is one of these.
    ///
    /// - A method, as in `-[Cat eat:]`.
    /// - A function or an import, named as for [`Self::call_function`]. With no `signature`, one that
    ///   is not the system's has eight integer arguments and an integer result.
    /// - The address of an instruction within a function, as in `0x4f28`.
    ///
    /// `body` gives the result. With `None` the original runs, unless `body` has called it already.
    /// Its error ends the call that led to it, but an exception from [`Call::original`] goes on in the guest.
    ///
    /// A hook that is set before the guest starts is in place for +load. If it names no method,
    /// starting fails.
    pub fn hook(
        &mut self,
        target: &str,
        signature: Option<&str>,
        body: impl Fn(&mut Call) -> Result<Option<Value>, Error> + 'static,
    ) -> Result<Hook, Error> {
        let (handler, hook) = hooks::handler(body);
        match self.machine().state() {
            None | Some(Stage::Loaded) => {
                expr::hook(self.machine(), target, signature, handler)
                    .map_err(Error::before_start)?;
            }
            Some(_) => self.attempt(|m| {
                expr::hook(m, target, signature, handler)?;
                expr::install_pending(m)
            })?,
        }
        Ok(hook)
    }

    /// Lets queues, timers and other threads run for this long on the guest's clock, which leaps
    /// while all of them wait.
    pub fn settle(&mut self, time: Duration) -> Result<(), Error> {
        self.attempt(|m| {
            if m.thread_id() != machine::ThreadId::MAIN {
                return Err(Stop::usage("only the guest's main thread can settle"));
            }
            main_loop::set_settling_time(m, time);
            main_loop::settle(m)
        })
    }

    /// Where a method, a symbol or a disassembler's address lies in the running guest.
    pub fn address_of(&mut self, name: &str) -> Result<u64, Error> {
        self.attempt(|m| expr::address_of(m, name))
    }

    /// A value as it would come back from a call: an object's copy, or the object at a [`Value::Pointer`].
    pub fn copy(&mut self, value: &Value) -> Result<Value, Error> {
        let copying = self.copying;
        self.attempt(|m| {
            let object = expr::to_element(m, value)?;
            expr::to_value(m, &Datum::Object(object), copying)
        })
    }

    /// The text that `objemu call` prints for a value.
    pub fn describe(&mut self, value: &Value) -> Result<String, Error> {
        self.attempt(|m| {
            let value = expr::to_datum(m, value, None)?;
            expr::text(m, &value)
        })
    }

    /// Fails as a call would if the receiver neither has the method nor forwards it.
    pub fn check_selector(&mut self, receiver: &Value, selector: &str) -> Result<(), Error> {
        self.attempt(|m| {
            let receiver = expr::to_element(m, receiver)?;
            Message::new(m, receiver, selector).map(drop)
        })
    }

    /// The selectors of the receiver's methods, inherited ones too.
    pub fn selectors(&mut self, receiver: &Value) -> Result<Vec<String>, Error> {
        self.attempt(|m| {
            let class = expr::to_element(m, receiver)?.class(m)?;
            Ok(Vec::from_iter(expr::selectors(m, class)?))
        })
    }

    /// The classes of the images, and those that the guest has made.
    pub fn class_names(&mut self) -> Result<Vec<String>, Error> {
        self.attempt(|m| (objc::named_classes(m).into_iter().map(|it| it.name(m))).collect())
    }

    /// Bytes of the guest's memory.
    pub fn read(&mut self, address: u64, size: u64) -> Result<Vec<u8>, Error> {
        let bytes = self.machine().mem.bytes(address, size);
        bytes.map(<[u8]>::to_vec).map_err(mistake)
    }

    /// The bytes before the next zero.
    pub fn read_c_string(&mut self, address: u64) -> Result<Vec<u8>, Error> {
        let bytes = self.machine().mem.c_str(address);
        bytes.map(<[u8]>::to_vec).map_err(mistake)
    }

    /// Writes to any memory that is mapped, code and constants too.
    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), Error> {
        (self.machine().mem.patch_bytes(address, bytes)).map_err(mistake)
    }

    /// Zeroed memory on the guest's heap, as from `calloc`.
    pub fn allocate(&mut self, size: u64) -> Result<u64, Error> {
        self.attempt(|m| {
            let block = m.alloc(size)?;
            m.mem.fill(block, size, 0).map(|()| block)
        })
    }

    /// As `free`.
    pub fn free(&mut self, address: u64) -> Result<(), Error> {
        self.attempt(|m| m.free(address))
    }
}
