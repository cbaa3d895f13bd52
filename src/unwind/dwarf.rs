//! `__eh_frame`, for the functions that a compact encoding cannot describe.

use gimli::{
    BaseAddresses, CfaRule, EhFrame, EhFrameOffset, EndianSlice, EvaluationResult,
    FrameDescriptionEntry, LittleEndian, Location, Pointer, RegisterRule, UnwindContext,
    UnwindExpression, UnwindSection, Value, Vendor,
};

use super::frame::Function;
use super::registers::Registers;
use crate::dyld::LoadedImage;
use crate::machine::layout::strip_signature;
use crate::machine::{LR, Machine, Result, Stop};

const MAX_EXPRESSION_STEPS: u32 = 10_000;

type Bytes<'a> = EndianSlice<'a, LittleEndian>;

/// One function's entry.
pub struct Description<'a> {
    section: EhFrame<Bytes<'a>>,
    bases: BaseAddresses,
    entry: FrameDescriptionEntry<Bytes<'a>>,
}

fn corrupt(problem: impl std::fmt::Display) -> Stop {
    super::corrupt(format!("__eh_frame: {problem}"))
}

/// `hint` is the offset at which the compact table says that the entry lies.
pub fn find<'a>(
    m: &'a Machine,
    image: &LoadedImage,
    address: u64,
    hint: Option<usize>,
) -> Result<Option<Description<'a>>> {
    let range = image.section("__eh_frame");
    if range.is_empty() {
        return Ok(None);
    }
    let bytes = m.mem.bytes(range.start, range.end - range.start)?;
    let mut section = EhFrame::new(bytes, LittleEndian);
    section.set_address_size(8);
    section.set_vendor(Vendor::AArch64);
    let bases = BaseAddresses::default().set_eh_frame(range.start);
    let hinted = hint
        .map(|offset| {
            section.fde_from_offset(&bases, EhFrameOffset(offset), EhFrame::cie_from_offset)
        })
        .and_then(|entry| entry.ok().filter(|entry| entry.contains(address)));
    let search = || section.fde_for_address(&bases, address, EhFrame::cie_from_offset);
    match hinted.map_or_else(search, Ok) {
        Ok(entry) => Ok(Some(Description {
            section,
            bases,
            entry,
        })),
        Err(gimli::Error::NoUnwindInfoForAddress) => Ok(None),
        Err(error) => Err(corrupt(error)),
    }
}

impl Description<'_> {
    pub fn function(&self, m: &Machine) -> Result<Function> {
        let resolve = |pointer| match pointer {
            None => Ok(0),
            Some(Pointer::Direct(address)) => Ok(address),
            Some(Pointer::Indirect(slot)) => m.mem.read(slot).map(strip_signature),
        };
        Ok(Function {
            start: self.entry.initial_address(),
            lsda: resolve(self.entry.lsda())?,
            personality: resolve(self.entry.personality())?,
        })
    }

    /// The caller's registers, given those of a frame that is at `address`.
    pub fn step(&self, m: &Machine, address: u64, old: &Registers) -> Result<Registers> {
        let mut context = UnwindContext::new();
        let row = self
            .entry
            .unwind_info_for_address(&self.section, &self.bases, &mut context, address)
            .map_err(corrupt)?;
        let cfa = match *row.cfa() {
            CfaRule::RegisterAndOffset { register, offset } => {
                value_of(old, register)?.wrapping_add_signed(offset)
            }
            CfaRule::Expression(expression) => self.evaluate(m, expression, old, None)?,
        };
        let mut new = Registers { sp: cfa, ..*old };
        for (register, rule) in row.registers() {
            let Some(slot) = new.numbered(register.0.into()) else {
                continue;
            };
            *slot = match *rule {
                RegisterRule::SameValue | RegisterRule::Architectural => continue,
                RegisterRule::Undefined => 0,
                RegisterRule::Constant(value) => value,
                RegisterRule::Offset(offset) => m.mem.read(cfa.wrapping_add_signed(offset))?,
                RegisterRule::ValOffset(offset) => cfa.wrapping_add_signed(offset),
                RegisterRule::Register(other) => value_of(old, other)?,
                RegisterRule::Expression(place) => {
                    m.mem.read(self.evaluate(m, place, old, Some(cfa))?)?
                }
                RegisterRule::ValExpression(value) => self.evaluate(m, value, old, Some(cfa))?,
            };
        }
        match self.entry.cie().return_address_register().0.into() {
            register @ ..=LR => new.return_through(register),
            register => return Err(corrupt(format!("a return through register {register}"))),
        }
        Ok(new)
    }

    fn evaluate(
        &self,
        m: &Machine,
        expression: UnwindExpression<usize>,
        registers: &Registers,
        cfa: Option<u64>,
    ) -> Result<u64> {
        let expression = expression.get(&self.section).map_err(corrupt)?;
        let mut evaluation = expression.evaluation(self.entry.cie().encoding());
        evaluation.set_max_iterations(MAX_EXPRESSION_STEPS);
        if let Some(cfa) = cfa {
            evaluation.set_initial_value(cfa);
        }
        let mut state = evaluation.evaluate();
        loop {
            state = match state.map_err(corrupt)? {
                EvaluationResult::Complete => break,
                EvaluationResult::RequiresRegister { register, .. } => {
                    evaluation.resume_with_register(Value::Generic(value_of(registers, register)?))
                }
                EvaluationResult::RequiresMemory {
                    address,
                    size: size @ ..=8,
                    ..
                } => {
                    let mut word = [0; 8];
                    word[..size.into()].copy_from_slice(m.mem.bytes(address, size.into())?);
                    evaluation.resume_with_memory(Value::Generic(u64::from_le_bytes(word)))
                }
                _ => return Err(corrupt("an expression that needs debugging information")),
            };
        }
        match evaluation.as_result().first().map(|piece| &piece.location) {
            Some(&Location::Address { address }) => Ok(address),
            Some(&Location::Register { register }) => value_of(registers, register),
            _ => Err(corrupt("an expression that gives no address")),
        }
    }
}

fn value_of(registers: &Registers, register: gimli::Register) -> Result<u64> {
    let value = { *registers }.numbered(register.0.into()).copied();
    value.ok_or_else(|| corrupt(format!("a use of register {}", register.0)))
}
