//! Sends an input's messages in the guest.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::calling::call;
use super::halt::Pacer;
use super::input::{Input, Step};
use super::knowledge::{Passed, Slot};
use super::leftovers::{Backlog, ENDLESS_SHARE, Leftovers, Share, shared_budget};
use super::lending::{Callbacks, Lender, Loan, Loaned, length_of};
use super::method::Role;
use super::reach::Reach;
use super::shortfall::Shortfall;
use super::target::Target;
use super::value::{Kind, Value};
use super::want::Want;
use crate::dyld;
use crate::machine::{Machine, Next, Result, Role as StubRole, Stop, function_body};
use crate::objc::{self, Class, Id, Imp, Sel};

/// A message costs about as much time as this many instructions.
const SEND_COST: u64 = 200;

/// The target as one machine has it.
pub struct Linked {
    pub target: Arc<Target>,
    /// Nil for a class that could not be initialized.
    pub classes: Vec<Class>,
    /// Why, by the position of the class.
    pub uninitialized: FxHashMap<usize, Shortfall>,
    pub positions: FxHashMap<Class, usize>,
    pub selectors: Vec<Sel>,
    pub alloc: Sel,
    /// The token of an autorelease pool that is empty at the checkpoint.
    pub pool: u64,
    pub callbacks: Callbacks,
    pub progress: Rc<Progress>,
    pub pacer: Pacer,
    /// For each method, over all of this machine's runs.
    pub reach: Vec<Cell<Reach>>,
    /// Start-up left work that fails, so even an input that leaves none is followed by a pause.
    pub always_pauses: bool,
}

/// The budget of each step. The masks have a bit for each step that gets less.
#[derive(Clone, Copy)]
pub struct Budgets {
    pub whole: u64,
    pub endless: u64,
    pub keeps_busy: u64,
}

impl Budgets {
    pub fn is_reduced(self, step: usize) -> bool {
        self.endless >> step & 1 == 1
    }

    #[inline]
    fn share(self, step: usize) -> Share {
        let reduced = |mask: u64| match mask >> step & 1 {
            0 => self.whole,
            _ => self.whole / ENDLESS_SHARE,
        };
        Share {
            step,
            budget: reduced(self.endless),
            allowance: reduced(self.keeps_busy),
        }
    }
}

/// How far a run has come. It outlives a fault, which drops the frames that were sending.
#[derive(Default)]
pub struct Progress {
    /// One past the last step while the objects are released. In a pause, a step that left work.
    pub step: Cell<usize>,
    pub sends: Cell<u64>,
    /// [`Machine::host_effort`] at the checkpoint.
    pub host_effort_before: Cell<u64>,
    /// [`Linked::effort`] at the end of each step.
    pub efforts: RefCell<Vec<u64>>,
    /// A bit for each step whose message has been sent.
    sent: Cell<u64>,
    /// A bit for each step that has left work behind.
    pub leavers: Cell<u64>,
    pub leftovers: Leftovers,
    pub loans: RefCell<Vec<Loan>>,
    /// A position in the target's classes for each step that gave an instance of one.
    pub yielded: RefCell<Vec<(usize, usize)>>,
    pub unanswered: Cell<Option<Unanswered>>,
    /// Where an earlier result was passed that then, itself or as a copy, had no way to answer.
    pub refused: Cell<Option<Slot>>,
}

/// The latest message that no method answered.
#[derive(Clone, Copy)]
pub struct Unanswered {
    pub selector: Sel,
    /// Set if the receiver was lent.
    pub loan: Option<Loan>,
    /// What kind of Foundation object the receiver was.
    pub kind: Option<Kind>,
}

impl Unanswered {
    /// An earlier result may be a proxy, and have a use for forwarding; no other loan has.
    pub fn ends_the_run(&self) -> bool {
        self.loan
            .is_some_and(|loan| loan.what != Loaned::Object(Passed::Instance))
    }
}

impl Progress {
    pub fn clear(&self) {
        self.step.set(0);
        self.sends.set(0);
        self.efforts.borrow_mut().clear();
        self.sent.set(0);
        self.leavers.set(0);
        self.leftovers.clear();
        self.loans.borrow_mut().clear();
        self.yielded.borrow_mut().clear();
        self.unanswered.set(None);
        self.refused.set(None);
    }

    /// The positions of the steps whose messages were not sent.
    pub fn unsent(&self, input: &Input) -> Vec<usize> {
        positions(!self.sent.get())
            .take_while(|&it| it < input.steps.len())
            .collect()
    }

    /// An instance of the class has been sent a message that it has no method for.
    fn note_refusal(&self, m: &mut Machine, class: Class) -> Result<()> {
        for selector in ["forwardingTargetForSelector:", "forwardInvocation:"] {
            let method = objc::selector(m, selector).and_then(|it| class.method(m, it))?;
            let imp = method.map(|it| it.imp(m)).transpose()?;
            if imp.is_some_and(|imp| dyld::image_containing(m, imp.unsigned().0).is_some()) {
                return Ok(());
            }
        }
        let is_it = |loan: &&Loan| {
            loan.what == Loaned::Object(Passed::Instance)
                && Id(loan.address)
                    .class(m)
                    .is_ok_and(|it| it == class && !it.is_host())
        };
        if let Some(loan) = self.loans.borrow().iter().rfind(is_it) {
            self.refused.set(Some(loan.slot));
        }
        Ok(())
    }

    /// Puts a watcher before the forwarding handler.
    pub fn watch_forwarding(self: Rc<Self>, m: &mut Machine) -> Result<()> {
        let handler = objc::forward_handler(m)?;
        let watch = move |m: &mut Machine, receiver: Id, selector: Sel| {
            let class = receiver.class(m)?;
            let loans = self.loans.borrow();
            let loan = loans
                .iter()
                .rfind(|loan| loan.address == receiver.0)
                .copied();
            drop(loans);
            self.note_refusal(m, class)?;
            note_classes_that_answer(m, receiver, selector)?;
            let kind = kind_of(m, class)?;
            let unanswered = Unanswered {
                selector,
                loan,
                kind,
            };
            self.unanswered.set(Some(unanswered));
            match unanswered.ends_the_run() {
                true => Err(Stop::abort("an argument does not answer a message")),
                false => Ok(Next::Jump(handler.0)),
            }
        };
        let stub = m.add_stub("___forwarding___", StubRole::Probe, function_body(watch))?;
        objc::set_forward_handler(m, Imp(stub))
    }
}

/// Of the bits that are set, from the lowest.
pub fn positions(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// What is sent to a value of a document tells what it should have been.
fn note_classes_that_answer(m: &mut Machine, receiver: Id, selector: Sel) -> Result<()> {
    use Kind::{Array, Data, Date, Dictionary, Integer, String};
    if m.logs_comparisons() {
        for kind in [String, Integer, Array, Dictionary, Data, Date] {
            let class = objc::host_class(m, kind.class())?;
            if class.method(m, selector)?.is_some() {
                objc::inquiries::note_expected(m, receiver, kind.class().to_owned());
            }
        }
    }
    Ok(())
}

fn kind_of(m: &mut Machine, class: Class) -> Result<Option<Kind>> {
    let mut ancestry = class.ancestry();
    while let Some(ancestor) = ancestry.next(m)?.filter(|it| it.is_host()) {
        let name = ancestor.name(m)?;
        let mut kinds = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Plain);
        if let Some(kind) = kinds.find(|kind| kind.class() == name) {
            return Ok(Some(kind.immutable()));
        }
    }
    Ok(None)
}

impl Linked {
    /// What the run has used of its budgets, and something for each message.
    pub fn cost(&self, m: &Machine) -> u64 {
        self.pacer.spent(m) + self.progress.sends.get() * SEND_COST
    }

    /// Stands for the time that the run has taken. Unlike that, it is the same on every machine.
    pub fn effort(&self, m: &Machine) -> u64 {
        self.cost(m)
            + m.host_effort()
                .saturating_sub(self.progress.host_effort_before.get())
    }

    /// Each step has an autorelease pool. Work that is left behind runs where a step pauses, and
    /// when the objects have been released.
    pub fn send_all(&self, m: &mut Machine, input: &Input, budgets: Budgets) -> Result<()> {
        let progress = &*self.progress;
        let begin = |m: &mut Machine, position: usize| {
            progress.step.set(position);
            self.pacer
                .renew(m, shared_budget(m, budgets.share(position).budget))
        };
        let at_start = Backlog::of(m);
        let (mut backlog, mut results) = (at_start, SmallVec::<[Id; 16]>::new());
        let mut pool = self.pool;
        for (position, step) in input.steps.iter().enumerate() {
            let mut result = Id::NIL;
            for _ in 0..step.times {
                begin(m, position)?;
                result = self.send(m, step, &results)?;
                pool = objc::renew_pool(m, pool)?;
                progress
                    .leftovers
                    .settle(m, &self.pacer, budgets.share(position))?;
            }
            if std::mem::replace(&mut backlog, Backlog::of(m)) != backlog {
                progress.leavers.set(progress.leavers.get() | 1 << position);
            } else if progress.sent.get() >> position & 1 == 1 {
                self.note(step.method, Reach::RETURNED);
            }
            if !result.is_nil()
                && let Some(&class) = self.positions.get(&result.class(m)?)
            {
                progress.yielded.borrow_mut().push((step.method, class));
            }
            results.push(result);
            if step.pauses {
                self.pause(m, input, position, budgets)?;
                backlog = Backlog::of(m);
            }
            progress.efforts.borrow_mut().push(self.effort(m));
        }
        begin(m, input.steps.len())?;
        m.begin_path();
        for &result in results.iter().rev().filter(|result| !result.is_nil()) {
            let is_lent = (progress.loans.borrow().iter()).any(|loan| loan.address == result.0);
            if !is_lent {
                objc::release(m, result)?;
            }
        }
        objc::renew_pool(m, pool)?;
        if self.always_pauses || progress.leavers.get() != 0 || Backlog::of(m) != at_start {
            self.pause(m, input, input.steps.len(), budgets)?;
        }
        Ok(())
    }

    #[cold]
    fn pause(
        &self,
        m: &mut Machine,
        input: &Input,
        position: usize,
        budgets: Budgets,
    ) -> Result<()> {
        let (progress, leavers) = (&*self.progress, self.progress.leavers.get());
        // Work does not say whose it is, so it is put down to the likeliest step.
        let likeliest = [budgets.endless, budgets.keeps_busy, u64::MAX]
            .into_iter()
            .find_map(|mask| positions(leavers & mask).last());
        progress.step.set(likeliest.unwrap_or(position));
        let share = budgets.share(progress.step.get());
        progress.leftovers.pause(m, &self.pacer, position, share)?;
        progress.step.set(position);
        for leaver in positions(leavers & progress.sent.get()) {
            self.note(input.steps[leaver].method, Reach::RETURNED);
        }
        Ok(())
    }

    #[inline]
    fn note(&self, method: usize, reach: Reach) {
        self.reach[method].set(self.reach[method].get() | reach);
    }

    /// Notes that a message is about to be sent.
    fn note_send(&self, m: &mut Machine, method: usize, receiver: Id) {
        let progress = &*self.progress;
        progress.sends.set(progress.sends.get() + 1);
        if receiver.is_nil() {
            return;
        }
        progress
            .sent
            .set(progress.sent.get() | 1 << progress.step.get());
        if !self.reach[method].get().contains(Reach::ENTERED) {
            self.note(method, Reach::SENT);
            // The system's -init is never entered.
            if self.target.methods[method].is_plain_initializer {
                return;
            }
            // A wrecked receiver is for the send to report.
            if self.leads_to(m, method, receiver).unwrap_or(false) {
                self.note(method, Reach::ENTERED);
            }
        }
    }

    /// Whether the receiver would answer with this very method, and with the user's code.
    #[cold]
    fn leads_to(&self, m: &mut Machine, method: usize, receiver: Id) -> Result<bool> {
        let (definition, selector) = (&self.target.methods[method], self.selectors[method]);
        let class = match (definition.role, self.classes[definition.class]) {
            (Role::Function, _) => return Ok(true),
            (Role::Class, class) => class.metaclass(m)?,
            (_, class) => class,
        };
        let answer = receiver.class(m)?.method(m, selector)?;
        let imp = answer.map(|it| it.imp(m)).transpose()?;
        Ok(answer == class.method(m, selector)?
            && imp.is_some_and(|imp| dyld::image_containing(m, imp.0).is_some()))
    }

    /// Gives the result, retained, if it is an object. A step that cannot be sent gives nil.
    fn send(&self, m: &mut Machine, step: &Step, results: &[Id]) -> Result<Id> {
        let method = &self.target.methods[step.method];
        let size = method
            .parameters
            .iter()
            .map(|it| it.ty.size as usize)
            .sum::<usize>();
        let (mut small, mut large) = ([0; 64], Vec::new());
        let values = small.get_mut(..size).unwrap_or_else(|| {
            large.resize(size, 0);
            &mut large
        });
        self.note(step.method, Reach::TRIED);
        if !m.internally(|m| self.write_arguments(m, step, results, values))? {
            return Ok(Id::NIL);
        }
        m.begin_path();
        let class = self.classes[method.class];
        let receiver: u64 = match method.role {
            Role::Class => class.0,
            Role::Function => method.address.unwrap_or_default(),
            Role::Initializer => objc::send_selector(m, class.into(), self.alloc, ())?,
            Role::Instance => bytemuck::pod_read_unaligned(&values[..8]),
        };
        self.note_send(m, step.method, Id(receiver));
        let first = call(m, method, receiver, self.selectors[step.method], values)?;
        if !method.result.is_object() {
            return Ok(Id::NIL);
        }
        let object = Id(first);
        if !object.is_nil() {
            self.note(step.method, Reach::GAVE_OBJECT);
        } else if m.has_hit_heap_limit() {
            self.note(step.method, Reach::STARVED);
        }
        if method.returns_retained {
            Ok(object)
        } else {
            objc::retain(m, object)
        }
    }

    /// Gives whether the message can be sent.
    fn write_arguments(
        &self,
        m: &mut Machine,
        step: &Step,
        results: &[Id],
        mut out: &mut [u8],
    ) -> Result<bool> {
        let method = &self.target.methods[step.method];
        let class = self.classes[method.class];
        let mut lender = Lender {
            callbacks: self.callbacks,
            results,
            loans: &self.progress.loans,
            is_impossible: class.is_nil() && method.role != Role::Function,
        };
        for (position, (parameter, value)) in
            method.parameters.iter().zip(&step.arguments).enumerate()
        {
            let room;
            (room, out) = out.split_at_mut(parameter.ty.size as usize);
            let is_receiver = position == 0 && method.role == Role::Instance;
            let slot = Slot {
                method: step.method,
                parameter: position,
                is_element: false,
            };
            match (value, &parameter.want) {
                (&Value::Result(earlier), _) if is_receiver => {
                    let receiver = results[earlier];
                    lender.is_impossible |= receiver.is_nil() || !receiver.is_kind_of(m, class)?;
                    room.copy_from_slice(bytemuck::bytes_of(&receiver));
                }
                (Value::Nil, _) if is_receiver => return Ok(false),
                (_, &Want::Length { of }) => {
                    let length = length_of(&step.arguments[of], &method.parameters[of].want);
                    // A length that a narrow type cannot hold would read as a negative one.
                    let length = length.min(u64::MAX >> (65 - 8 * room.len().min(8)));
                    lender.write(m, &Value::Int(length as i64), &parameter.want, slot, room)?;
                }
                (_, want) => lender.write(m, value, want, slot, room)?,
            }
        }
        Ok(!lender.is_impossible)
    }
}
