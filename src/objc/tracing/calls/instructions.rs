//! The instructions of a chosen function, each with the registers that it changed.

use std::rc::Rc;

use yaxpeax_arm::armv8::a64::{Instruction, Opcode};

use super::registers::{is_branch, is_conditional};
use super::{Chosen, functions};
use crate::dyld;
use crate::machine::{Machine, Result};
use crate::objc::tracing::steps::{decode, direct_target};
use crate::trace::{Detail, Event};

/// The function of the thread's latest block, if its instructions are traced.
#[derive(Clone, Default)]
struct Stepped(Option<Rc<Chosen>>);

struct Registers {
    general: [u64; 31],
    stack_pointer: u64,
    vector: [u128; 32],
    flags: u32,
}

impl Registers {
    fn read(m: &Machine) -> Self {
        Self {
            general: std::array::from_fn(|index| m.cpu.x(index)),
            stack_pointer: m.cpu.sp(),
            vector: std::array::from_fn(|index| m.cpu.q(index)),
            flags: m.cpu.status_registers()[0] >> 28,
        }
    }

    fn changes_since(&self, old: &Self) -> Vec<String> {
        let general = (0..31).filter(|&index| self.general[index] != old.general[index]);
        let vector = (0..32).filter(|&index| self.vector[index] != old.vector[index]);
        let mut changes = Vec::from_iter(
            (general.map(|index| format!("x{index} = {:#x}", self.general[index])))
                .chain(vector.map(|index| format!("v{index} = {:#x}", self.vector[index]))),
        );
        if self.stack_pointer != old.stack_pointer {
            changes.push(format!("sp = {:#x}", self.stack_pointer));
        }
        if self.flags != old.flags {
            changes.push(format!("nzcv = {:04b}", self.flags));
        }
        changes
    }
}

pub(super) fn enter_block(m: &mut Machine, function: Option<&Rc<Chosen>>) {
    let function = function.filter(|function| function.detail == Detail::Instructions);
    if function.is_some() || m.thread_state::<Stepped>().is_some() {
        m.thread_state_mut::<Stepped>().0 = function.cloned();
    }
}

pub fn on_instruction(m: &mut Machine, address: u64, _size: u32) -> Result<()> {
    let function = m.thread_state::<Stepped>().and_then(|it| it.0.clone());
    let Some(function) = function.filter(|function| function.code.contains(&address)) else {
        return Ok(());
    };
    let (decoded, before) = (decode(m, address), Registers::read(m));
    let instruction = match &decoded {
        Some(instruction) => disassemble(m, &function, instruction, address),
        None => format!(".long {:#x}", m.mem.read::<u32>(address).unwrap_or(0)),
    };
    let (depth, unslid) = (m.depth_within(function.code.start), unslid(m, address));
    let finish = move |m: &mut Machine, next: Option<u64>| {
        let effect = next.map(|next| effect(m, decoded.as_ref(), &before, address, next));
        Event::Instruction {
            function: function.name.clone(),
            offset: (address - function.code.start) as u32,
            address: unslid,
            instruction,
            effect: effect.unwrap_or_default(),
        }
    };
    m.trace_instruction(depth, Box::new(finish));
    Ok(())
}

fn effect(
    m: &mut Machine,
    instruction: Option<&Instruction>,
    before: &Registers,
    address: u64,
    next: u64,
) -> String {
    let has_branched = next != address + 4;
    let mut parts = Registers::read(m).changes_since(before);
    match instruction.filter(|instruction| is_branch(instruction)) {
        Some(branch) if is_conditional(branch) => {
            parts.push(if has_branched { "taken" } else { "not taken" }.to_owned());
        }
        Some(branch) if direct_target(branch, address).is_none() => {
            parts.extend(name_of(m, next).map(|name| format!("to {name}")));
        }
        // It faulted, and these are the registers of a signal's handler.
        None if has_branched => parts.clear(),
        _ => {}
    }
    parts.join(", ")
}

/// As a disassembler shows the address.
fn unslid(m: &Machine, address: u64) -> u64 {
    dyld::image_containing(m, address).map_or(address, |image| address.wrapping_sub(image.slide()))
}

/// Of the function that begins at `address`.
fn name_of(m: &mut Machine, address: u64) -> Option<String> {
    let address = functions::callee(m, address);
    if let Some((name, _)) = m.assembled_function(address).filter(|it| it.1 == address) {
        return Some(name.to_owned());
    }
    match functions::function_at(m, address).filter(|(code, _)| code.start == address) {
        Some((_, spellings)) => spellings.names.into_iter().next(),
        None => {
            dyld::symbolicate(m, address)
                .filter(|it| it.start == address)?
                .name
        }
    }
}

/// A branch names its target: by its offset within the same function, and else by name.
fn disassemble(
    m: &mut Machine,
    function: &Chosen,
    instruction: &Instruction,
    address: u64,
) -> String {
    let text = instruction.to_string();
    let Some(((before, _), target)) =
        (text.split_once('$')).zip(direct_target(instruction, address))
    else {
        return text;
    };
    if is_branch(instruction) && instruction.opcode != Opcode::BL && function.code.contains(&target)
    {
        return format!("{before}+{}", target - function.code.start);
    }
    let name = is_branch(instruction).then(|| name_of(m, target)).flatten();
    let name = name.unwrap_or_else(|| format!("{:#x}", unslid(m, target)));
    format!("{before}{name}")
}
