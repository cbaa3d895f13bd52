//! The steps of forwarding, and NSObject's part in them.

use super::{invocation, signature};
use crate::dyld::{self, Exports};
use crate::frameworks::foundation::log::log;
use crate::frameworks::foundation::raise;
use crate::machine::abi::RESULT_ADDRESS;
use crate::machine::{Machine, Next, Result, Role, Stop, function_body};
use crate::objc::{self, Class, Id, Imp, Sel};
use crate::trace::Event;

const TARGET: &str = "forwardingTargetForSelector:";
const SIGNATURE: &str = "methodSignatureForSelector:";
const INVOCATION: &str = "forwardInvocation:";
const UNRECOGNIZED: &str = "doesNotRecognizeSelector:";

pub fn exports(e: &mut Exports) {
    objc::extend_class(e, "NSObject", |c| {
        c.method_of_both(SIGNATURE, |m: &mut Machine, this: Id, selector: Sel| {
            signature::for_selector(m, this.class(m)?, selector)
        });
        c.class_method(
            "instanceMethodSignatureForSelector:",
            signature::for_selector,
        );
        c.method_of_both(UNRECOGNIZED, does_not_recognize);
    });
}

pub fn install(m: &mut Machine) -> Result<()> {
    let handler = m.add_stub("___forwarding___", Role::Internal, function_body(forward))?;
    objc::set_forward_handler(m, Imp(handler))
}

/// The message that a thread has last handed to `forwardInvocation:`, until that returns.
#[derive(Clone, Copy, Default)]
struct Forwarded(Option<Message>);

fn does_not_recognize(m: &mut Machine, this: Id, selector: Sel) -> Result<()> {
    // Otherwise it is the guest's own way to refuse a message.
    let is_this = |message: &Message| (message.receiver, message.selector) == (this, selector);
    if let Some(message) = m.thread_state_mut::<Forwarded>().0.filter(is_this) {
        message.stop_if_gap(m)?;
    }
    let reason = objc::unrecognized_selector(m, this, selector)?;
    log(m, &reason)?;
    Err(raise(m, "NSInvalidArgumentException", reason))
}

#[derive(Clone, Copy)]
struct Message {
    receiver: Id,
    selector: Sel,
    class: Class,
}

impl Message {
    /// Whether the receiver has the method for this step, which is then traced.
    fn begin(self, m: &mut Machine, step: &str) -> Result<bool> {
        let step_selector = objc::selector(m, step)?;
        if !objc::responds_to(m, self.receiver, step_selector, self.class)? {
            return Ok(false);
        }
        m.trace_as(false, |m| {
            Ok(Event::Forward {
                class: self.class.name(m)?,
                meta: self.class.is_meta(m)?,
                selector: self.selector.name(m)?,
                step: step.to_owned(),
            })
        })?;
        Ok(true)
    }

    /// Like [`Self::begin`], for a step that every root class should have.
    fn begin_or_warn(self, m: &mut Machine, step: &str, outlook: &str) -> Result<bool> {
        let has_step = self.begin(m, step)?;
        if !has_step {
            let (address, class) = (self.receiver.0, self.class.name(m)?);
            let warning = format!(
                "*** NSForwarding: warning: object {address:#x} of class '{class}' does not implement {step} -- {outlook}"
            );
            log(m, &warning)?;
        }
        Ok(has_step)
    }

    fn target(self, m: &mut Machine) -> Result<Option<Id>> {
        if !self.begin(m, TARGET)? {
            return Ok(None);
        }
        let target: Id = objc::send(m, self.receiver, TARGET, (self.selector,))?;
        Ok((!target.is_nil() && target != self.receiver).then_some(target))
    }

    fn signature(self, m: &mut Machine) -> Result<Id> {
        match self.begin_or_warn(m, SIGNATURE, "trouble ahead")? {
            true => objc::send(m, self.receiver, SIGNATURE, (self.selector,)),
            false => Ok(Id::NIL),
        }
    }

    fn stop_if_gap(self, m: &mut Machine) -> Result<()> {
        let gap = objc::describe_gap(m, self.class, self.selector)?;
        gap.map_or(Ok(()), |gap| Err(Stop::unimplemented(gap)))
    }

    fn reject(self, m: &mut Machine) -> Result<Stop> {
        self.stop_if_gap(m)?;
        let mut reason = objc::unrecognized_selector(m, self.receiver, self.selector)?;
        if self.begin_or_warn(m, UNRECOGNIZED, "abort")? {
            objc::send::<()>(m, self.receiver, UNRECOGNIZED, (self.selector,))?;
            reason += ", and doesNotRecognizeSelector: returned";
        }
        Ok(Stop::abort(reason))
    }
}

fn forward(m: &mut Machine, receiver: Id, selector: Sel) -> Result<Next> {
    let message = Message {
        receiver,
        selector,
        class: receiver.class(m)?,
    };
    // Such a process has no CoreFoundation to install this handler.
    if !dyld::links_a_framework(m) {
        message.stop_if_gap(m)?;
        return objc::default_handler(m, receiver, selector).map(|()| Next::Return);
    }
    // A missing class forwards nothing, so a crash guard on NSObject must not take its messages.
    if message.class.is_host() && objc::missing_ancestor(m, message.class)?.is_some() {
        message.stop_if_gap(m)?;
    }
    if let Some(target) = m.preserving_arguments(|m| message.target(m))? {
        m.cpu.set_x(0, target.0);
        return Ok(Next::Jump(objc::messenger_address(m)));
    }
    let signature = m.preserving_arguments(|m| message.signature(m))?;
    if signature.is_nil() {
        return Err(message.reject(m)?);
    }
    let result_address = m.cpu.x(RESULT_ADDRESS);
    let invocation = invocation::capture(m, signature)?;
    if message.begin_or_warn(m, INVOCATION, "dropping message")? {
        let outer = m.thread_state_mut::<Forwarded>().0.replace(message);
        let outcome = objc::send::<()>(m, receiver, INVOCATION, (invocation,));
        m.thread_state_mut::<Forwarded>().0 = outer;
        outcome?;
    }
    m.cpu.set_x(RESULT_ADDRESS, result_address);
    invocation::deliver_result(m, invocation)?;
    Ok(Next::Return)
}
