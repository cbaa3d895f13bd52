//! What a hook or a block of the caller's is given.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::guest::{Access, Guest};
use super::recovery;
use crate::Error;
use crate::expr::{self, Copying, Datum, Handler, Intercepted, Value};
use crate::libsystem::cxxabi;
use crate::machine::{self, Machine, Stop};

/// A hook that has been set. Dropping this leaves it in place.
#[derive(Debug, Clone, Default)]
pub struct Hook {
    is_removed: Arc<AtomicBool>,
}

impl Hook {
    /// From now on the original runs, even after a reset.
    pub fn remove(&self) {
        self.is_removed.store(true, Relaxed);
    }
}

/// A call that a hook or a block has to answer.
pub struct Call<'a> {
    m: &'a mut Machine,
    call: &'a mut Intercepted,
    copying: Copying,
    /// A stop that goes on whatever the hook answers.
    ending: Option<Stop>,
    /// The exception of the latest [`Self::original`], whose `catch` is open, or zero.
    thrown: u64,
}

pub(super) fn unless_ending<T>(
    m: &mut Machine,
    ending: &mut Option<Stop>,
    body: impl FnOnce(&mut Machine) -> machine::Result<Result<T, Error>>,
) -> Result<T, Error> {
    if ending.is_none() {
        match body(m) {
            Ok(outcome) => return outcome,
            Err(stop) => *ending = Some(stop),
        }
    }
    Err(Error::before_start(match ending {
        Some(Stop::Exit(status)) => Stop::Exit(*status),
        Some(Stop::Fault(fault)) => Stop::fault(fault.kind, fault.message.clone()),
        _ => Stop::abort("the guest has jumped out of the hook"),
    }))
}

pub(super) fn handler(
    body: impl Fn(&mut Call) -> Result<Option<Value>, Error> + 'static,
) -> (Handler, Hook) {
    let hook = Hook::default();
    let is_removed = hook.is_removed.clone();
    let handler = move |m: &mut Machine, call: &mut Intercepted| {
        if is_removed.load(Relaxed) {
            return Ok(None);
        }
        let mut call = Call {
            m,
            call,
            copying: Copying::default(),
            ending: None,
            thrown: 0,
        };
        let answer = body(&mut call);
        call.finish(answer)
    };
    (Rc::new(handler), hook)
}

enum Register {
    General(usize),
    StackPointer,
    ProgramCounter,
    Vector(usize),
    Flags,
}

/// A register, and the mask of the bits that its name stands for.
fn register(name: &str) -> Result<(Register, u128), Error> {
    const WORD: u128 = u64::MAX as u128;
    const HALF: u128 = u32::MAX as u128;
    let lower = name.trim().to_ascii_lowercase();
    let numbered = lower
        .split_at_checked(1)
        .and_then(|(bank, index)| Some((bank, index.parse().ok()?)));
    Ok(match (lower.as_str(), numbered) {
        ("fp", _) => (Register::General(machine::FP), WORD),
        ("lr", _) => (Register::General(machine::LR), WORD),
        ("sp", _) => (Register::StackPointer, WORD),
        ("pc", _) => (Register::ProgramCounter, WORD),
        ("nzcv", _) => (Register::Flags, HALF),
        (_, Some(("x", index @ ..31))) => (Register::General(index), WORD),
        (_, Some(("w", index @ ..31))) => (Register::General(index), HALF),
        (_, Some(("q" | "v", index @ ..32))) => (Register::Vector(index), u128::MAX),
        (_, Some(("d", index @ ..32))) => (Register::Vector(index), WORD),
        (_, Some(("s", index @ ..32))) => (Register::Vector(index), HALF),
        _ => {
            return Err(Error::before_start(Stop::usage(format!(
                "no register is named {name}"
            ))));
        }
    })
}

impl Call<'_> {
    /// What was hooked, as it was named.
    pub fn name(&self) -> &str {
        self.call.name()
    }

    /// The guest's thread that made the call. The main one is 0.
    pub fn thread(&self) -> u32 {
        self.m.thread_id().0
    }

    /// For calls, memory and further hooks. The registers of this call are safe from all of them.
    pub fn guest(&mut self) -> Guest<'_> {
        Guest {
            access: Access::Inside(self.m, &mut self.ending),
            copying: self.copying,
        }
    }

    /// Changes which objects come as copies, from this and from [`Self::guest`].
    pub fn copying(&mut self, copying: Copying) -> &mut Self {
        self.copying = copying;
        self
    }

    fn convert<T>(
        &mut self,
        body: impl FnOnce(&mut Machine, &mut Intercepted) -> machine::Result<T>,
    ) -> Result<T, Error> {
        let call = &mut *self.call;
        unless_ending(self.m, &mut self.ending, |m| {
            expr::unhooked(m, |m| recovery::catch_for_good(m, |m| body(m, call)))
        })
    }

    /// A method's `self`, never as a copy. For anything else, [`Value::Nil`].
    pub fn receiver(&mut self) -> Result<Value, Error> {
        self.convert(|m, call| {
            expr::to_value(
                m,
                &Datum::Object(call.receiver().unwrap_or_default()),
                Copying::Nothing,
            )
        })
    }

    /// Without a method's `self` and `_cmd`, or the block itself.
    pub fn arguments(&mut self) -> Result<Vec<Value>, Error> {
        let copying = self.copying;
        self.convert(|m, call| {
            (0..call.argument_count())
                .map(|index| {
                    let argument = call.argument(m, index)?;
                    expr::to_value(m, &argument, copying)
                })
                .collect()
        })
    }

    /// Changes what the original is given. `index` counts as in [`Self::arguments`].
    pub fn set_argument(&mut self, index: usize, value: &Value) -> Result<(), Error> {
        self.convert(|m, call| {
            let value = expr::answer_of(m, value, call.argument_type(index)?)?;
            call.set_argument(m, index, &value)
        })
    }

    /// Calls what was hooked, with the arguments and registers as they now are.
    pub fn original(&mut self) -> Result<Value, Error> {
        let (call, earlier) = (&mut *self.call, std::mem::take(&mut self.thrown));
        let result = unless_ending(self.m, &mut self.ending, |m| {
            if earlier != 0 {
                cxxabi::end_catch(m)?;
            }
            recovery::catch(m, |m| call.call_original(m))
        });
        match result.inspect_err(|error| self.thrown = error.thrown())? {
            Datum::Int(value) => Ok(Value::Int(value)),
            result => {
                let copying = self.copying;
                self.convert(|m, _| expr::to_value(m, &result, copying))
            }
        }
    }

    /// The bits of `x0`, `w0`, `q0`, `d0`, `s0` and their like, or of `fp`, `lr`, `sp`, `pc` or `nzcv`,
    /// as they were when the hook was reached.
    pub fn register(&self, name: &str) -> Result<u128, Error> {
        let ((register, mask), saved) = (register(name)?, &self.call.registers);
        Ok(mask
            & match register {
                Register::General(index) => saved.x[index].into(),
                Register::StackPointer => saved.sp.into(),
                Register::ProgramCounter => saved.pc.into(),
                Register::Vector(index) => saved.q[index],
                Register::Flags => saved.status[0].into(),
            })
    }

    /// Sets a register for when the guest goes on. With `pc` set, it goes on there.
    pub fn set_register(&mut self, name: &str, bits: u128) -> Result<(), Error> {
        let ((register, mask), saved) = (register(name)?, &mut self.call.registers);
        let bits = bits & mask;
        match register {
            Register::General(index) => saved.x[index] = bits as u64,
            Register::StackPointer => saved.sp = bits as u64,
            Register::ProgramCounter => saved.pc = bits as u64,
            Register::Vector(index) => saved.q[index] = bits,
            Register::Flags => saved.status[0] = bits as u32,
        }
        self.convert(|m, call| call.reread_arguments(m))
    }

    /// A line for each frame of the guest's thread, innermost first.
    pub fn backtrace(&mut self) -> Vec<String> {
        self.call.restore_registers(self.m);
        let backtrace = self.m.backtrace();
        let lines = self.m.describe_backtrace(&backtrace);
        lines
            .iter()
            .map(|it| crate::trace::printable(it).into_owned())
            .collect()
    }

    fn finish(self, answer: Result<Option<Value>, Error>) -> machine::Result<Option<Datum>> {
        let Self {
            m,
            call,
            ending,
            thrown,
            ..
        } = self;
        if let Some(stop) = ending {
            return Err(stop);
        }
        let goes_on = thrown != 0 && answer.as_ref().is_err_and(|error| error.thrown() == thrown);
        if thrown != 0 && !goes_on {
            cxxabi::end_catch(m)?;
        }
        match answer {
            Ok(value) => expr::unhooked(m, |m| {
                let result = value.map(|value| expr::answer_of(m, &value, call.result_type()));
                let result = result.transpose()?;
                expr::release_dropped(m).map(|()| result)
            }),
            Err(error) => {
                call.restore_registers(m);
                let fault = error.thrown_as(0).raise(m);
                if !goes_on {
                    return Err(fault);
                }
                let rethrown = cxxabi::rethrow(m);
                cxxabi::end_catch(m).and(rethrown).map(|()| None)
            }
        }
    }
}
