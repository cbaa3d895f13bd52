//! A call that has been stopped on its way in, and how the guest goes on from it.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::datum::Datum;
use super::invoke::{Parameter, Prototype, within};
use crate::dyld::SPILL_SIZE;
use crate::encoding::Type;
use crate::machine::abi::{Place, Places, RESULT_ADDRESS};
use crate::machine::{Body, FaultKind, Machine, Next, Result, Role, Stop};
use crate::objc::{self, Id};

/// The original gets at least this much of its caller's stack, as it may be variadic.
const FORWARDED_STACK: u64 = 512;
/// Registers that a call may lose, in which [`forward`] is told what to do.
const TARGET: usize = 9;
const SOURCE: usize = 10;
const LENGTH: usize = 11;

/// Gives the result. With `None` the original runs, unless the handler has called it.
pub type Handler = Rc<dyn Fn(&mut Machine, &mut Intercepted) -> Result<Option<Datum>>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Method {
        consumes_receiver: bool,
    },
    /// With its address, or zero if it is missing.
    Function(u64),
    Block,
    Instruction(u64),
}

/// Gives the address at which what was hooked still works.
type Original = Box<dyn Fn(&mut Machine) -> Result<u64>>;

pub struct Interceptor {
    pub name: String,
    pub prototype: Rc<Prototype>,
    pub subject: Subject,
    pub returns_retained: bool,
    pub handler: Handler,
    pub original: Original,
}

/// The guest's registers. A handler changes this copy, as its own calls use the CPU's.
#[derive(Clone)]
pub struct Saved {
    pub x: [u64; 31],
    pub sp: u64,
    pub pc: u64,
    /// At a call, only the first half holds anything.
    pub q: [u128; 32],
    /// NZCV, FPCR and FPSR. Only at an instruction do they hold anything.
    pub status: [u32; 3],
    is_whole: bool,
}

impl Saved {
    fn capture(m: &Machine, pc: u64, is_whole: bool) -> Self {
        Self {
            x: std::array::from_fn(|index| m.cpu.x(index)),
            sp: m.cpu.sp(),
            pc,
            q: std::array::from_fn(|index| {
                if is_whole || index < 16 {
                    m.cpu.q(index)
                } else {
                    0
                }
            }),
            status: if is_whole {
                m.cpu.status_registers()
            } else {
                [0; 3]
            },
            is_whole,
        }
    }

    fn install(&self, m: &mut Machine) {
        (0..)
            .zip(self.x)
            .for_each(|(index, value)| m.cpu.set_x(index, value));
        let vectors = if self.is_whole {
            &self.q[..]
        } else {
            &self.q[..16]
        };
        (0..)
            .zip(vectors)
            .for_each(|(index, &value)| m.cpu.set_q(index, value));
        if self.is_whole {
            m.cpu.set_status_registers(self.status);
        }
    }
}

/// The registers in which the original gave its result.
struct Returned([u64; 2], [u128; 4]);

pub struct Intercepted {
    interceptor: Rc<Interceptor>,
    pub registers: Saved,
    arguments: SmallVec<[Datum; 8]>,
    returned: Option<Returned>,
    /// What the latest call of the original gave, if the caller owns that.
    owned: Id,
}

/// While set, this thread's calls pass every hook by.
#[derive(Clone, Default)]
struct Unhooked(bool);

/// For the messages that converting a hook's values takes, which may be the very ones hooked.
pub fn unhooked<T>(m: &mut Machine, body: impl FnOnce(&mut Machine) -> T) -> T {
    let was_unhooked = std::mem::replace(&mut m.thread_state_mut::<Unhooked>().0, true);
    let result = body(m);
    m.thread_state_mut::<Unhooked>().0 = was_unhooked;
    result
}

impl Interceptor {
    /// Gives the address that stands in for the original.
    pub fn add(self, m: &mut Machine) -> Result<u64> {
        let (name, this) = (format!("{} (hook)", self.name), Rc::new(self));
        let body: Body = Rc::new(move |m| this.clone().serve(m));
        m.add_stub(name, Role::Internal, body)
    }

    pub fn serve(self: Rc<Self>, m: &mut Machine) -> Result<Next> {
        let mut call = Intercepted::new(m, self.clone())?;
        let (pc, sp) = (call.registers.pc, m.cpu.sp());
        let is_passed_by =
            self.subject != Subject::Block && m.thread_state::<Unhooked>().is_some_and(|it| it.0);
        let answer = match is_passed_by {
            true => Ok(None),
            false => (self.handler)(m, &mut call),
        };
        let next = answer.and_then(|answer| match answer {
            _ if call.registers.pc != pc => Ok(call.jump(m)),
            Some(result) => call.answer(m, &result),
            None => call.pass_on(m),
        });
        if next.is_err() {
            m.cpu.set_sp(sp);
        }
        next.map_err(|stop| match stop {
            // The guest is in mid-call, so this is no mistake of whoever called it.
            Stop::Fault(fault) if fault.kind == FaultKind::Usage => Stop::abort(format!(
                "the stub or hook of {}: {}",
                self.name, fault.message
            )),
            stop => stop,
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Forwarder(Option<u64>);

/// Puts a copy of some stack arguments where they are expected, and jumps.
fn forward(m: &mut Machine) -> Result<Next> {
    let (length, source) = (m.cpu.x(LENGTH), m.cpu.x(SOURCE));
    let copy = m.cpu.sp().wrapping_sub(length) & !15;
    m.mem.copy(copy, source, length)?;
    m.cpu.set_sp(copy);
    Ok(Next::Jump(m.cpu.x(TARGET)))
}

fn forwarder(m: &mut Machine) -> Result<u64> {
    if let Some(&Forwarder(Some(stub))) = m.state() {
        return Ok(stub);
    }
    let stub = m.add_stub("<original>", Role::Probe, Rc::new(forward))?;
    *m.state_mut() = Forwarder(Some(stub));
    Ok(stub)
}

fn read(m: &Machine, place: Place, parameter: &Parameter) -> Result<Datum> {
    let mut bytes: SmallVec<[u8; 32]> = smallvec![0; parameter.ty.size as usize];
    m.read_place(place, parameter.shape, &mut bytes)?;
    Datum::decode(&parameter.ty, &bytes)
}

fn encoded(m: &mut Machine, value: &Datum, ty: &Type) -> Result<SmallVec<[u8; 32]>> {
    let mut bytes = smallvec![0; ty.size as usize];
    value.encode(m, ty, &mut bytes).map(|()| bytes)
}

impl Intercepted {
    fn new(m: &mut Machine, interceptor: Rc<Interceptor>) -> Result<Self> {
        let registers = match interceptor.subject {
            Subject::Instruction(pc) => {
                let mut saved = Saved::capture(m, pc, true);
                saved.x[16] = m.mem.read(saved.sp)?;
                saved.sp += SPILL_SIZE;
                saved
            }
            Subject::Function(pc) => Saved::capture(m, pc, false),
            _ => Saved::capture(m, m.running_host_function(), false),
        };
        let mut call = Self {
            interceptor,
            registers,
            arguments: SmallVec::new(),
            returned: None,
            owned: Id::NIL,
        };
        call.read_arguments(m).map(|()| call)
    }

    /// From the CPU's registers.
    fn read_arguments(&mut self, m: &Machine) -> Result<()> {
        let mut places = Places::default();
        self.arguments.clear();
        for parameter in &self.interceptor.prototype.arguments {
            self.arguments
                .push(read(m, places.next(parameter.shape), parameter)?);
        }
        Ok(())
    }

    /// Call after a change to [`Self::registers`].
    pub fn reread_arguments(&mut self, m: &mut Machine) -> Result<()> {
        self.registers.install(m);
        self.read_arguments(m)
    }

    /// How many arguments the user does not write: a method's first two, and a block's first.
    fn hidden(&self) -> usize {
        match self.interceptor.subject {
            Subject::Method { .. } => 2,
            Subject::Block => 1,
            _ => 0,
        }
    }

    pub fn name(&self) -> &str {
        &self.interceptor.name
    }

    pub fn receiver(&self) -> Option<Id> {
        matches!(self.interceptor.subject, Subject::Method { .. }).then(|| Id(self.registers.x[0]))
    }

    pub fn argument_count(&self) -> usize {
        self.arguments.len().saturating_sub(self.hidden())
    }

    pub fn argument_type(&self, index: usize) -> Result<&Type> {
        let parameter = self
            .interceptor
            .prototype
            .arguments
            .get(index.saturating_add(self.hidden()));
        parameter.map(|it| &it.ty).ok_or_else(|| {
            let count = self.argument_count();
            Stop::usage(format!(
                "{} has {count} arguments, which count from 0",
                self.name()
            ))
        })
    }

    pub fn result_type(&self) -> &Type {
        &self.interceptor.prototype.result.ty
    }

    /// A method's types are the compiler's, and need no check.
    fn vetted(&self, m: &Machine, value: Datum, ty: &Type) -> Datum {
        match self.receiver() {
            Some(_) => value,
            None => value.vetted(m, ty),
        }
    }

    pub fn argument(&self, m: &Machine, index: usize) -> Result<Datum> {
        let ty = self.argument_type(index)?;
        Ok(self.vetted(m, self.arguments[index + self.hidden()].clone(), ty))
    }

    pub fn set_argument(&mut self, m: &mut Machine, index: usize, value: &Datum) -> Result<()> {
        let bytes = encoded(m, value, self.argument_type(index)?)
            .map_err(|stop| within(stop, || format!("args[{index}]")))?;
        let (interceptor, mut places) = (self.interceptor.clone(), Places::default());
        let parameters = interceptor.prototype.arguments.iter();
        let mut placed = parameters.map(|it| (places.next(it.shape), it.shape));
        self.registers.install(m);
        if let Some((place, shape)) = placed.nth(index + self.hidden()) {
            m.write_place(place, shape, &bytes)?;
        }
        self.registers = Saved {
            sp: self.registers.sp,
            ..Saved::capture(m, self.registers.pc, false)
        };
        self.read_arguments(m)
    }

    fn consumed_receiver(&self) -> Id {
        match self.interceptor.subject {
            Subject::Method {
                consumes_receiver: true,
            } => Id(self.registers.x[0]),
            _ => Id::NIL,
        }
    }

    /// With the arguments as they now are. An object in the result lives until the hook has ended.
    pub fn call_original(&mut self, m: &mut Machine) -> Result<Datum> {
        let interceptor = self.interceptor.clone();
        if let Subject::Instruction(_) = interceptor.subject {
            return Err(Stop::usage(
                "a hook inside a function has no original to call",
            ));
        }
        let (target, forwarder) = ((interceptor.original)(m)?, forwarder(m)?);
        if let receiver @ Id(1..) = self.consumed_receiver() {
            objc::retain(m, receiver)?;
        }
        if let earlier @ Id(1..) = std::mem::take(&mut self.owned) {
            objc::autorelease(m, earlier)?;
        }
        let Prototype { result, arguments } = &*interceptor.prototype;
        let mut places = Places::default();
        arguments.iter().for_each(|it| _ = places.next(it.shape));
        let (source, stack_end) = (self.registers.sp, m.thread_stack().end);
        self.registers.install(m);
        m.cpu.set_x(TARGET, target);
        m.cpu.set_x(SOURCE, source);
        m.cpu.set_x(
            LENGTH,
            (places.stack_size() + FORWARDED_STACK).min(stack_end.saturating_sub(source)),
        );
        // If it fails and the handler carries on, it is not to run again.
        self.returned = Some(Returned([0; 2], [0; 4]));
        m.visibly(|m| m.call_with_words(forwarder, &[]))?;
        let vectors = std::array::from_fn(|index| m.cpu.q(index));
        self.returned = Some(Returned([m.cpu.x(0), m.cpu.x(1)], vectors));
        m.cpu
            .set_x(RESULT_ADDRESS, self.registers.x[RESULT_ADDRESS]);
        let value = self.vetted(
            m,
            read(m, Place::of_result(result.shape), result)?,
            &result.ty,
        );
        if let (Datum::Object(object), true) = (&value, self.returns_retained()) {
            self.owned = *object;
        }
        Ok(value)
    }

    fn returns_retained(&self) -> bool {
        self.interceptor.returns_retained && self.result_type().is_object()
    }

    /// Readies the CPU for an exception to leave the hook.
    pub fn restore_registers(&self, m: &mut Machine) {
        self.registers.install(m);
    }

    fn release(m: &mut Machine, object: Id) -> Result<()> {
        if object.is_nil() {
            Ok(())
        } else {
            objc::release(m, object)
        }
    }

    fn answer(&mut self, m: &mut Machine, result: &Datum) -> Result<Next> {
        if let Subject::Instruction(_) = self.interceptor.subject {
            return Err(Stop::usage(
                "a hook inside a function has no result; set registers instead",
            ));
        }
        let bytes = encoded(m, result, self.result_type())?;
        if self.returns_retained() {
            objc::retain(m, bytemuck::pod_read_unaligned(&bytes))?;
            Self::release(m, self.owned)?;
            Self::release(m, self.consumed_receiver())?;
        }
        self.registers.install(m);
        let shape = self.interceptor.prototype.result.shape;
        m.write_place(Place::of_result(shape), shape, &bytes)
            .map(|()| Next::Return)
    }

    fn pass_on(&mut self, m: &mut Machine) -> Result<Next> {
        if let Some(Returned(general, vectors)) = self.returned.take() {
            Self::release(m, self.consumed_receiver())?;
            self.registers.x[..2].copy_from_slice(&general);
            self.registers.q[..4].copy_from_slice(&vectors);
            self.registers.install(m);
            return Ok(Next::Return);
        }
        if self.interceptor.subject == Subject::Block {
            let result = &self.interceptor.prototype.result;
            self.registers.install(m);
            let zeros = vec![0; result.ty.size as usize];
            return (m.write_place(Place::of_result(result.shape), result.shape, &zeros))
                .map(|()| Next::Return);
        }
        let target = (self.interceptor.original)(m)?;
        self.registers.install(m);
        m.cpu.set_sp(self.registers.sp);
        if self.registers.is_whole {
            let spill = self.registers.sp.wrapping_sub(SPILL_SIZE);
            m.mem.write(spill, self.registers.x[16])?;
            m.cpu.set_sp(spill);
        }
        Ok(Next::Jump(target))
    }

    fn jump(&self, m: &mut Machine) -> Next {
        self.registers.install(m);
        m.cpu.set_sp(self.registers.sp);
        Next::Jump(m.keeping_x16(self.registers.pc))
    }
}
