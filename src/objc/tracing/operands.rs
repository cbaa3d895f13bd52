//! Says what one of the messenger's instructions did, in names rather than addresses.
//!
//! What a register holds follows from the part that `messenger.rs` gives it, and from its value.

use yaxpeax_arm::armv8::a64::{Instruction, Opcode, Operand};

use super::values::selector_literal;
use crate::machine::layout::{BACKED, strip_signature};
use crate::machine::{Machine, Protection};
use crate::objc::cache::{BUCKET_SIZE, Cache};
use crate::objc::messenger::{CLASS_REGISTER, IMP_REGISTER};
use crate::objc::names::imp_name;
use crate::objc::runtime::profile;
use crate::objc::types::{Class, Imp, Sel};

const SELECTOR_REGISTER: usize = 1;
const BUCKET_SELECTOR_REGISTER: usize = 9;
/// The zero register, or the stack pointer.
const REGISTER_31: usize = 31;

/// For an instruction that has just run.
pub fn effect(m: &mut Machine, instruction: &Instruction, has_branched: bool) -> String {
    let [first, second, third, _] = instruction.operands.map(general_register);
    let source = match instruction.operands[2] {
        Operand::RegPreIndex(base, ..) | Operand::RegPostIndex(base, _) => Some(usize::from(base)),
        _ => None,
    };
    let registers = match instruction.opcode {
        Opcode::Bcc(_) | Opcode::CBZ => {
            return if has_branched { "taken" } else { "not taken" }.to_owned();
        }
        Opcode::STP | Opcode::STR | Opcode::MOVK => return String::new(),
        // The method's own arguments, which may be anything.
        Opcode::LDP | Opcode::LDR if first != Some(0) && is_from_stack(instruction) => {
            return String::new();
        }
        Opcode::LDP => [first, second],
        Opcode::SUBS if first == Some(REGISTER_31) => [second, third],
        // Half of a table's address.
        Opcode::MOVZ if first > Some(8) => return String::new(),
        _ => [first, None],
    };
    let values: Vec<_> = registers
        .into_iter()
        .flatten()
        .filter_map(|register| Some(format!("x{register} = {}", contents(m, register)?)))
        .collect();
    let source = source
        .filter(|&base| base == 13)
        .and_then(|base| bucket_at(m, m.cpu.x(base)));
    match source {
        Some(bucket) => format!("bucket {bucket}: {}", values.join(", ")),
        None => values.join(", "),
    }
}

fn general_register(operand: Operand) -> Option<usize> {
    match operand {
        Operand::Register(_, index)
        | Operand::RegisterOrSP(_, index)
        | Operand::RegShift(_, _, _, index) => Some(index.into()),
        _ => None,
    }
}

fn is_from_stack(instruction: &Instruction) -> bool {
    let is_stack = |operand: &Operand| {
        matches!(
            operand,
            Operand::RegPreIndex(31, ..) | Operand::RegPostIndex(31, _)
        )
    };
    instruction.operands.iter().any(is_stack)
}

/// `None` for what is only an address, or a hash of one.
fn contents(m: &mut Machine, register: usize) -> Option<String> {
    let (value, class) = (m.cpu.x(register), m.cpu.x(CLASS_REGISTER));
    match register {
        18.. => None,
        _ if value == 0 => Some("0".to_owned()),
        0 | 2 if value == class => class_name(m, value),
        0 | 2 => Some("self".to_owned()),
        SELECTOR_REGISTER | BUCKET_SELECTOR_REGISTER => selector_literal(m, Sel(value)),
        CLASS_REGISTER => match profile(m).isa.class(value).0 {
            class if class == value => class_name(m, class),
            class => Some(format!("isa of {}", class_name(m, class)?)),
        },
        IMP_REGISTER => implementation(m, value, class),
        _ => cache_part(m, value),
    }
}

fn class_name(m: &Machine, class: u64) -> Option<String> {
    Class(class).name_and_side(m).ok()
}

/// A bucket may hold its implementation signed, or mixed with its class.
fn implementation(m: &mut Machine, value: u64, class: u64) -> Option<String> {
    let bare = strip_signature(value);
    match code_name(m, bare) {
        Some(name) if bare == value => Some(name),
        Some(name) => Some(format!("{name}, signed")),
        None => Some(format!(
            "{} ^ {}",
            code_name(m, value ^ class)?,
            class_name(m, class)?
        )),
    }
}

/// `None` unless there is code at `address`.
pub fn code_name(m: &mut Machine, address: u64) -> Option<String> {
    let is_code = BACKED.contains(&address)
        && m.mem
            .pages
            .protection(address)?
            .contains(Protection::EXECUTE);
    is_code.then(|| imp_name(m, Imp(address), Sel(m.cpu.x(SELECTOR_REGISTER))))
}

fn probed_cache(m: &Machine) -> Option<Cache> {
    Cache::of(m, Class(m.cpu.x(CLASS_REGISTER))).ok()
}

/// The search steps one below the first bucket before it wraps.
fn bucket_at(m: &Machine, address: u64) -> Option<i64> {
    let cache = probed_cache(m)?;
    let (offset, size) = (
        address.wrapping_sub(cache.buckets) as i64,
        BUCKET_SIZE as i64,
    );
    (offset % size == 0 && (-1..=cache.mask.into()).contains(&(offset / size)))
        .then_some(offset / size)
}

fn cache_part(m: &Machine, value: u64) -> Option<String> {
    if let Some(bucket) = bucket_at(m, value) {
        return Some(format!("&buckets[{bucket}]"));
    }
    if (value as i64).unsigned_abs() <= u16::MAX.into() {
        return Some((value as i64).to_string());
    }
    let Cache { buckets, mask, .. } = probed_cache(m)?;
    match value {
        _ if value == buckets | u64::from(mask) << 48 => {
            Some(format!("mask {mask} and &buckets[0]"))
        }
        _ if value == u64::from(mask) => Some(mask.to_string()),
        _ if value as u32 == mask => Some(format!("mask {mask} and more")),
        _ => None,
    }
}
