//! The arguments and result of a function that no header declares, as registers.
//!
//! Its arguments are taken to be the registers that some path through it reads before it writes
//! them, up to and into its first call. Its result is what it writes last before it returns.

use std::ops::Range;

use rustc_hash::FxHashMap;
use yaxpeax_arm::armv8::a64::{Instruction, Opcode, Operand, SIMDSizeCode, SizeCode};

use super::{ReadResults, functions, prototype_of};
use crate::machine::abi::{ARGUMENT_REGISTERS, Place, Places};
use crate::machine::layout::{SYSTEM_CODE, is_user_code, strip_signature};
use crate::machine::{Machine, Shape};
use crate::objc::tracing::steps::{decode, direct_target};
use crate::objc::tracing::values::{self, POINTER};
use crate::objc::types::Id;
use crate::trace::Parameter;

/// No more of a function is looked at.
const MAX_INSTRUCTIONS: usize = 4096;
/// Larger numbers are more likely bits, and are shown in hex.
const MAX_DECIMAL: u64 = 1 << 24;

/// With the letter that it has in an instruction: `x`, `w`, `d`, `s` or `q`.
#[derive(Clone, Copy)]
struct Register(char, usize);

/// The general argument registers and then the vector ones, by bit or by position.
const SLOTS: usize = 2 * ARGUMENT_REGISTERS;

pub struct Usage {
    arguments: Vec<Register>,
    result: Register,
}

impl Register {
    fn general(size: SizeCode, index: u16) -> Self {
        Self(if size == SizeCode::W { 'w' } else { 'x' }, index.into())
    }

    fn is_general(self) -> bool {
        matches!(self.0, 'x' | 'w')
    }

    /// `None` unless arguments travel in it.
    fn slot(self) -> Option<usize> {
        let first = usize::from(!self.is_general()) * ARGUMENT_REGISTERS;
        (self.1 < ARGUMENT_REGISTERS).then_some(first + self.1)
    }

    fn read(self, m: &mut Machine) -> Parameter {
        let Self(letter, index) = self;
        let value = match letter {
            'x' => guess(m, m.cpu.x(index)),
            'w' => number((m.cpu.x(index) as i32).into(), u32::MAX.into()),
            's' => format!("{:?}", f32::from_bits(m.cpu.q(index) as u32)),
            'd' => format!("{:?}", f64::from_bits(m.cpu.q(index) as u64)),
            _ => format!("{:#x}", m.cpu.q(index)),
        };
        Parameter::from(value).named(Some(&format!("{letter}{index}")))
    }
}

fn number(value: i64, mask: u64) -> String {
    match value.unsigned_abs() < MAX_DECIMAL {
        true => value.to_string(),
        false => format!("{:#x}", value as u64 & mask),
    }
}

/// An object, text, another pointer or a number.
fn guess(m: &mut Machine, word: u64) -> String {
    if values::is_object(m, Id(word)) {
        return values::object(m, Id(word));
    }
    if !values::is_address(m, word) {
        return number(word as i64, u64::MAX);
    }
    // A small integer in memory often looks like a string of one character.
    let is_long = (m.mem.c_str_within(word, 2)).is_ok_and(|start| start.len() == 2);
    let text = values::c_string(m, word).filter(|text| is_long && text.starts_with('"'));
    text.unwrap_or_else(|| POINTER.to_owned())
}

impl Usage {
    pub fn of(m: &mut Machine, code: &Range<u64>) -> Self {
        let mut arguments = Vec::new();
        let read = read_first(m, code.start);
        for (kind, letter) in read.chunks(ARGUMENT_REGISTERS).zip(['x', 'd']) {
            let count = (kind.iter().rposition(Option::is_some)).map_or(0, |last| last + 1);
            arguments.extend((0..count).map(|it| kind[it].unwrap_or(Register(letter, it))));
        }
        Self {
            arguments,
            result: written_last(m, code).unwrap_or(Register('x', 0)),
        }
    }

    pub fn read_call(&self, m: &mut Machine) -> (Vec<Parameter>, ReadResults) {
        let result = self.result;
        (
            self.arguments.iter().map(|it| it.read(m)).collect(),
            Box::new(move |m: &mut Machine| (None, vec![result.read(m)])),
        )
    }
}

fn registers_in(operand: Operand) -> [Option<Register>; 2] {
    let base = |index: u16| Some(Register('x', index.into()));
    match operand {
        Operand::Register(size, index)
        | Operand::RegisterOrSP(size, index)
        | Operand::RegShift(_, _, size, index) => [Some(Register::general(size, index)), None],
        Operand::RegRegOffset(first, second, size, ..) => {
            [base(first), Some(Register::general(size, second))]
        }
        Operand::RegPreIndex(index, ..) | Operand::RegPostIndex(index, _) => [base(index), None],
        Operand::RegPostIndexReg(first, second) => [base(first), base(second)],
        Operand::SIMDRegister(SIMDSizeCode::S, index) => [Some(Register('s', index.into())), None],
        Operand::SIMDRegister(SIMDSizeCode::D, index) => [Some(Register('d', index.into())), None],
        Operand::SIMDRegister(_, index)
        | Operand::SIMDRegisterElements(_, index, _)
        | Operand::SIMDRegisterElementsLane(_, index, ..) => {
            [Some(Register('q', index.into())), None]
        }
        Operand::SIMDRegisterGroup(_, index, _, count) => [
            Some(Register('q', index.into())),
            (count > 1).then_some(Register('q', usize::from(index) + 1)),
        ],
        _ => [None, None],
    }
}

/// The registers that it writes, and those that it reads.
fn accesses(instruction: &Instruction) -> (Vec<Register>, Vec<Register>) {
    let name = instruction.opcode.to_string();
    let begins = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let written = if begins(&["ldp", "ldnp", "ldxp", "ldaxp"]) {
        2
    } else if begins(&["stx", "stlx"]) {
        1
    } else {
        let only_reads = [
            "st", "cb", "tbz", "tbnz", "br", "blr", "ccm", "fcmp", "fccmp", "cas",
        ];
        usize::from(!begins(&only_reads))
    };
    let all = |operands: &[Operand]| {
        Vec::from_iter(operands.iter().flat_map(|&it| registers_in(it)).flatten())
    };
    let (written, read) = instruction.operands.split_at(written);
    (all(written), all(read))
}

/// Whether the next instruction runs only after a call, or not from here at all.
fn leaves(instruction: &Instruction) -> bool {
    let name = instruction.opcode.to_string();
    matches!(instruction.opcode, Opcode::B | Opcode::BL | Opcode::UDF)
        || ["br", "blr", "ret"].iter().any(|it| name.starts_with(it))
}

pub fn is_conditional(instruction: &Instruction) -> bool {
    matches!(
        instruction.opcode,
        Opcode::Bcc(_) | Opcode::CBZ | Opcode::CBNZ | Opcode::TBZ | Opcode::TBNZ
    )
}

pub fn is_branch(instruction: &Instruction) -> bool {
    leaves(instruction) || is_conditional(instruction)
}

/// The argument registers that are read before they are written, by slot.
fn read_first(m: &mut Machine, start: u64) -> [Option<Register>; SLOTS] {
    let mut found = [None; SLOTS];
    // Each with the slots that the way there has written.
    let (mut unvisited, mut visited) = (vec![(start, 0u16)], FxHashMap::default());
    for _ in 0..MAX_INSTRUCTIONS {
        let Some((address, mut written)) = unvisited.pop() else {
            break;
        };
        let always_written = visited.entry(address).or_insert(u16::MAX);
        if *always_written & !written == 0 {
            continue;
        }
        *always_written &= written;
        let (writes, reads, next) = step(m, address, address == start);
        for register in reads {
            if let Some(slot) = register.slot().filter(|&slot| written & (1 << slot) == 0) {
                // A whole vector register is moved to copy the float in it.
                let known = found[slot].filter(|known: &Register| known.0 != 'q');
                found[slot] = known.or(Some(register));
            }
        }
        for slot in writes.iter().filter_map(|register| register.slot()) {
            written |= 1 << slot;
        }
        unvisited.extend(next.into_iter().map(|address| (address, written)));
    }
    found
}

/// What the code at `address` writes and reads, and where it may go on with the same registers.
fn step(m: &mut Machine, address: u64, is_first: bool) -> (Vec<Register>, Vec<Register>, Vec<u64>) {
    let address = functions::callee(m, address);
    if functions::is_send_stub(m, address) || SYSTEM_CODE.contains(&address) {
        return (Vec::new(), vec![Register('x', 0)], Vec::new());
    }
    if !is_first
        && !is_user_code(address)
        && let Some(reads) = declared_arguments(m, address)
    {
        return (Vec::new(), reads, Vec::new());
    }
    let Some(instruction) = decode(m, address) else {
        return Default::default();
    };
    let target = direct_target(&instruction, address).filter(|_| is_branch(&instruction));
    let following = (!leaves(&instruction)).then_some(address + 4);
    let (writes, reads) = accesses(&instruction);
    let next = target.map(strip_signature).into_iter().chain(following);
    (writes, reads, next.collect())
}

fn declared_arguments(m: &mut Machine, function: u64) -> Option<Vec<Register>> {
    let (_, spellings) = functions::function_at(m, function).filter(|it| it.0.start == function)?;
    let (prototype, mut places) = (prototype_of(function, &spellings)?, Places::default());
    let shapes = (prototype.parameters.iter()).map_while(|declared| Shape::of(&declared.ty));
    let registers = shapes.filter_map(|shape| match (places.next(shape), shape.size()) {
        (Place::General(index), ..=4) => Some(Register('w', index)),
        (Place::General(index), _) => Some(Register('x', index)),
        (Place::Vector(index), 4) => Some(Register('s', index)),
        (Place::Vector(index), _) => Some(Register('d', index)),
        (Place::Stack(_), _) => None,
    });
    Some(registers.collect())
}

/// The result register that is written on the way to a `ret`, with no call between.
fn written_last(m: &Machine, code: &Range<u64>) -> Option<Register> {
    let mut last = None;
    for address in code.clone().step_by(4).take(MAX_INSTRUCTIONS) {
        let instruction = decode(m, address)?;
        if matches!(instruction.opcode, Opcode::RET | Opcode::RETAB) && last.is_some() {
            return last;
        }
        let mut writes = accesses(&instruction).0.into_iter();
        let result = writes.find(|register| register.1 == 0 && register.0 != 'q');
        last = result.or(last).filter(|_| !leaves(&instruction));
    }
    None
}
