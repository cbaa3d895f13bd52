//! `--trace=asm`: follows the messenger one instruction at a time.
//!
//! The messenger is assembled just as it is for an untraced run. What the traced one does with
//! extra instructions is done here from outside: saying whether a send is to `super`, and leading
//! a hit or a send to nil through its probe. A send's steps are kept until its own event is traced.

use std::ops::Range;

use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::{InstDecoder, Instruction, Opcode, Operand};

use super::operands::{code_name, effect};
use crate::machine::layout::strip_signature;
use crate::machine::{Machine, Result};
use crate::objc::cache::KEY_IB;
use crate::objc::messenger::{IMP_REGISTER, IS_SUPER_REGISTER, Messenger};
use crate::objc::runtime::runtime;
use crate::trace::Event;

#[derive(Clone, Default)]
struct Stepper {
    code: Range<u64>,
    hit_probe: u64,
    nil_probe: u64,
    /// The instruction whose effect the next step will see, and its address.
    previous: Option<(Instruction, u64)>,
    /// The send that the messenger is still at work on, although it has been traced.
    owner: Option<Owner>,
}

#[derive(Clone, Default)]
pub struct Owner {
    /// `None` when the send is not shown.
    send: Option<Event>,
    depth: u32,
    is_internal: bool,
}

pub fn install(
    m: &mut Machine,
    code: Range<u64>,
    (hit_probe, nil_probe): (u64, u64),
) -> Result<()> {
    *m.state_mut() = Stepper {
        code: code.clone(),
        hit_probe,
        nil_probe,
        ..Stepper::default()
    };
    m.hook_instructions(code, step)
}

impl Owner {
    /// `None` unless instructions are traced.
    pub fn of(m: &Machine, send: &Event, is_internal: bool) -> Option<Self> {
        m.shows_instructions().then(|| Self {
            send: Some(send.clone()),
            depth: m.trace_depth() + 1,
            is_internal,
        })
    }

    /// Traces the steps so far, under the send.
    pub fn claim_steps(&self, m: &mut Machine) {
        let steps = m.take_loose_steps();
        let Some(send) = &self.send else { return };
        let (send_class, send_meta, send_selector) = send.method().unwrap_or_default();
        for mut step in steps {
            if let Event::Asm {
                class,
                meta,
                selector,
                imp,
                ..
            } = &mut step
            {
                (*class, *meta, *selector) =
                    (send_class.to_owned(), send_meta, send_selector.to_owned());
                *imp = send.imp().map(str::to_owned);
            }
            m.queue_record(step, self.depth, self.is_internal);
        }
    }

    /// The send goes on at `target`, which may be more of the messenger.
    pub fn go_on(self, m: &mut Machine, target: u64) {
        self.claim_steps(m);
        let stepper = m.state_mut::<Stepper>();
        stepper.owner = stepper.code.contains(&target).then_some(self);
    }
}

/// Drops the steps of a send that is not shown, which goes on at `target`.
pub fn hide(m: &mut Machine, target: u64) {
    if m.shows_instructions() {
        Owner::default().go_on(m, target);
    }
}

fn step(m: &mut Machine, address: u64) -> Option<u64> {
    let messenger = runtime(m).messenger;
    let (function, start) = m.assembled_function(address)?;
    let instruction = decode(m, address)?;
    if let Some((previous, previous_address)) = m.state_mut::<Stepper>().previous.take() {
        let seen = effect(m, &previous, address != previous_address + 4);
        if let Some(Event::Asm { effect, .. }) = m.latest_loose_step() {
            *effect = seen;
        }
    }
    if is_visit_to_check(m, address) {
        return None;
    }
    let is_probing = [messenger.send, messenger.send_super, messenger.send_super2].contains(&start);
    if is_probing && address == start {
        m.queue_loose_steps();
        m.cpu
            .set_x(IS_SUPER_REGISTER, (start != messenger.send).into());
    }
    let target = indirect_target(m, &instruction);
    let event = Event::Asm {
        class: String::new(),
        meta: false,
        selector: String::new(),
        imp: None,
        function: function.to_owned(),
        offset: (address - start) as u32,
        instruction: disassemble(m, &instruction, address),
        effect: target
            .and_then(|target| code_name(m, target))
            .map(|name| format!("to {name}"))
            .unwrap_or_default(),
    };
    m.add_loose_step(event);
    match (instruction.opcode, target) {
        (_, Some(imp)) if is_probing => return hit(m, &messenger, imp),
        (Opcode::B, _) if direct_target(&instruction, address) == Some(messenger.return_nil) => {
            return Some(m.state::<Stepper>()?.nil_probe);
        }
        (Opcode::B | Opcode::BL, _) => {}
        (Opcode::BR | Opcode::RET, _) => match m.state_mut::<Stepper>().owner.take() {
            Some(owner) => owner.go_on(m, target.unwrap_or(0)),
            None => m.queue_loose_steps(),
        },
        _ => m.state_mut::<Stepper>().previous = Some((instruction, address)),
    }
    None
}

pub(super) fn decode(m: &Machine, address: u64) -> Option<Instruction> {
    let mut bytes = U8Reader::new(m.mem.bytes(address, 4).ok()?);
    InstDecoder::default().decode(&mut bytes).ok()
}

/// `--check` adds an `adr` and a `b` for each of its probes. The messenger has no `adr` of its own.
fn is_visit_to_check(m: &Machine, address: u64) -> bool {
    let is_adr = |address| decode(m, address).is_some_and(|found| found.opcode == Opcode::ADR);
    is_adr(address) || is_adr(address - 4)
}

/// Neither a bucket that 646 has erased nor a pointer that failed its check is a hit.
fn hit(m: &mut Machine, messenger: &Messenger, imp: u64) -> Option<u64> {
    if imp == messenger.uncached || imp != strip_signature(imp) {
        return None;
    }
    m.cpu.set_x(IMP_REGISTER, imp);
    Some(m.state::<Stepper>()?.hit_probe)
}

/// A pointer that fails its check keeps its signature.
fn indirect_target(m: &Machine, instruction: &Instruction) -> Option<u64> {
    let pointer = m.cpu.x(IMP_REGISTER);
    match (instruction.opcode, instruction.operands[1]) {
        (Opcode::BR, _) => Some(pointer),
        (Opcode::BRAB, Operand::Register(_, modifier) | Operand::RegisterOrSP(_, modifier)) => {
            let bare = strip_signature(pointer);
            let signed = m.sign(bare, KEY_IB, m.cpu.x(modifier.into())).ok()?;
            Some(if signed == pointer { bare } else { u64::MAX })
        }
        _ => None,
    }
}

pub(super) fn direct_target(instruction: &Instruction, mut address: u64) -> Option<u64> {
    if instruction.opcode == Opcode::ADRP {
        address &= !0xfff;
    }
    instruction
        .operands
        .iter()
        .find_map(|operand| match operand {
            Operand::PCOffset(offset) => Some(address.wrapping_add_signed(*offset)),
            _ => None,
        })
}

/// A branch names its target: by its offset within the same function, and else by name.
fn disassemble(m: &mut Machine, instruction: &Instruction, address: u64) -> String {
    let text = instruction.to_string();
    let Some(((before, _), target)) = text
        .split_once('$')
        .zip(direct_target(instruction, address))
    else {
        return text;
    };
    match m.assembled_function(target) {
        Some((_, start)) if start != target => format!("{before}+{}", target - start),
        _ => format!("{before}{}", code_name(m, target).unwrap_or_default()),
    }
}
