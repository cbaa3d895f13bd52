//! Reads and edits the list of TCG operations that Unicorn has made of a block.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::NonNull;

use unicorn_engine::uc_engine;

/// The word of `struct uc_struct` that is `tcg_ctx`.
pub const CONTEXT_POINTER: usize = 96;
/// The words of `TCGContext` among which `uc` lies, after arrays whose sizes depend on the host.
pub const ENGINE_POINTER: std::ops::Range<usize> = 5000..5600;
/// `cpu_pc_arm64` lies this many words after `uc`, and `tcg_op_defs` just before it.
pub const PC_AFTER_ENGINE: usize = 200;
const TEMPS: usize = 512;
/// Every opcode that is needed comes before the vector ones, which depend on the host.
const SCALAR_OPCODES: u8 = 133;

/// Of `pc` in `env`.
const PC_OFFSET: isize = 320;

unsafe extern "C" {
    fn tcg_emit_op_aarch64(context: *mut c_void, opcode: c_int) -> NonNull<RawOp>;
    fn tcg_op_insert_before_aarch64(
        context: *mut c_void,
        next: NonNull<RawOp>,
        opcode: c_int,
    ) -> NonNull<RawOp>;
    fn tcg_op_remove_aarch64(context: *mut c_void, op: NonNull<RawOp>);
    fn tcg_temp_new_internal_aarch64(context: *mut c_void, kind: c_int, is_local: bool) -> usize;
    fn gen_new_label_aarch64(context: *mut c_void) -> NonNull<RawLabel>;
}

#[repr(C)]
struct RawOp {
    opcode: u8,
    /// Of a call: its inputs in the low four bits, and its outputs in the high four.
    counts: u8,
    life: u16,
    next: Option<NonNull<RawOp>>,
    previous: *mut c_void,
    args: [usize; 11],
}

#[repr(C)]
struct RawLabel {
    id: u16,
    references: u16,
}

#[repr(C)]
struct RawTemp {
    state: [usize; 2],
    base: *const RawTemp,
    offset: isize,
    name: *const c_char,
    analysis: [usize; 2],
}

#[repr(C)]
struct Definition {
    name: *const c_char,
    /// Outputs, inputs and constants.
    arguments: [u8; 3],
    constraints: [usize; 2],
}

/// The start of a `TranslationBlock`, which lies just before its code.
#[repr(C)]
pub struct Header {
    pub pc: u64,
    pub segment: u64,
    /// The state of the CPU that the code is for.
    pub mode: u32,
    pub size: [u16; 2],
    pub status: u32,
    pub tracing: u32,
    pub code: usize,
}

macro_rules! opcodes {
    ($($variant:ident: $name:literal $arguments:expr,)*) => {
        #[derive(Clone, Copy)]
        pub enum Opcode { $($variant),* }
        const SPELLINGS: &[(&CStr, [u8; 3])] = &[$(($name, $arguments)),*];
    };
}

opcodes! {
    Label: c"set_label" [0, 0, 1],
    Call: c"call" [0, 0, 3],
    Set32: c"movi_i32" [1, 0, 1],
    Load32: c"ld_i32" [1, 1, 1],
    Store32: c"st_i32" [0, 2, 1],
    Add32: c"add_i32" [1, 2, 0],
    Branch32: c"brcond_i32" [0, 2, 2],
    Set: c"movi_i64" [1, 0, 1],
    LoadWidened: c"ld32u_i64" [1, 1, 1],
    Load: c"ld_i64" [1, 1, 1],
    Add: c"add_i64" [1, 2, 0],
    And: c"and_i64" [1, 2, 0],
    Or: c"or_i64" [1, 2, 0],
    Xor: c"xor_i64" [1, 2, 0],
    ShiftRight: c"shr_i64" [1, 2, 0],
    Branch: c"brcond_i64" [0, 2, 2],
    Exit: c"exit_tb" [0, 0, 1],
    Chain: c"goto_tb" [0, 0, 1],
    Jump: c"goto_ptr" [0, 1, 0],
}

/// The conditions of a branch.
pub const LESS: usize = 2;
pub const BELOW: usize = 4;
pub const NOT_EQUAL: usize = 9;

/// What a call is known not to do with the guest's registers.
pub const READS_NO_REGISTER: usize = 1;
pub const WRITES_NO_REGISTER: usize = 2;

#[derive(Clone, Copy)]
pub enum Temp {
    Narrow,
    Wide,
    /// Wide, and the only kind that outlives a branch.
    Lasting,
}

/// An operation of the block that is being translated. It must not be kept past that.
#[derive(Clone, Copy)]
pub struct Op(NonNull<RawOp>);

impl Op {
    fn opcode(self) -> u8 {
        // SAFETY: an `Op` is live, and nothing else runs while it is used.
        unsafe { (*self.0.as_ptr()).opcode }
    }

    pub fn next(self) -> Option<Self> {
        // SAFETY: as above.
        unsafe { (*self.0.as_ptr()).next }.map(Self)
    }

    /// One that the opcode has.
    pub fn arg(self, index: usize) -> usize {
        // SAFETY: as above.
        unsafe { (*self.0.as_ptr()).args[index] }
    }

    pub fn set_arg(self, index: usize, value: usize) {
        // SAFETY: as above.
        unsafe { (*self.0.as_ptr()).args[index] = value }
    }

    /// A call's function follows its outputs and inputs, and its flags follow that.
    fn callee_index(self) -> usize {
        // SAFETY: as above.
        let counts = unsafe { (*self.0.as_ptr()).counts };
        usize::from((counts >> 4) + (counts & 15))
    }

    pub fn callee(self) -> usize {
        self.arg(self.callee_index())
    }

    pub fn set_callee(self, function: usize, flags: usize) {
        self.set_arg(self.callee_index(), function);
        self.set_arg(self.callee_index() + 1, flags);
    }
}

/// Unicorn's `TCGContext`. Apart from [`Self::find`], it is for use only while a block is translated.
pub struct Translator {
    context: *mut c_void,
    first_op: *const Option<NonNull<RawOp>>,
    opcodes: [u8; SPELLINGS.len()],
    /// The variables that hold the CPU's state and the program counter.
    pub env: usize,
    pub pc: usize,
}

impl Translator {
    /// # Safety
    ///
    /// `Internals::find` has accepted `engine`, which outlives the result.
    pub unsafe fn find(engine: *mut uc_engine) -> Option<Self> {
        // SAFETY: the engine is of the known release, so these words lie within it and its context.
        // Each pointer is followed only after the words around it have proved to be as expected.
        unsafe {
            let context = NonNull::new(engine.cast::<*mut usize>().add(CONTEXT_POINTER).read())?;
            let word = |index: usize| context.add(index).read();
            let anchor = ENGINE_POINTER
                .rev()
                .find(|&index| word(index) == engine.addr())?;
            let pc_place = word(anchor + PC_AFTER_ENGINE);
            if pc_place > anchor * size_of::<usize>() || pc_place % align_of::<RawTemp>() != 0 {
                return None;
            }
            let pc = context.byte_add(pc_place).cast::<RawTemp>().as_ptr();
            let env = (*pc).base;
            if (*pc).offset != PC_OFFSET
                || !(context.addr().get()..pc.addr()).contains(&env.addr())
                || !is_named((*pc).name, c"pc")
                || !is_named((*env).name, c"env")
            {
                return None;
            }
            let definitions = NonNull::new(word(anchor - 1) as *mut Definition)?;
            let mut opcodes = [0; SPELLINGS.len()];
            for (opcode, &(name, arguments)) in opcodes.iter_mut().zip(SPELLINGS) {
                *opcode = (0..SCALAR_OPCODES).find(|&number| {
                    let definition = definitions.add(number.into()).as_ref();
                    definition.arguments == arguments && is_named(definition.name, name)
                })?;
            }
            Some(Self {
                context: context.as_ptr().cast(),
                // The list follows the variables, of which `env` is the first.
                first_op: env.add(TEMPS).cast(),
                opcodes,
                env: env.addr(),
                pc: pc.addr(),
            })
        }
    }

    pub fn ops(&self) -> impl Iterator<Item = Op> + use<> {
        // SAFETY: `find` located the head of the list.
        std::iter::successors(unsafe { self.first_op.read() }.map(Op), |op| op.next())
    }

    pub fn is(&self, op: Op, opcode: Opcode) -> bool {
        op.opcode() == self.opcodes[opcode as usize]
    }

    /// Adds an operation before `next`, or at the end of the block.
    pub fn insert(&self, next: Option<Op>, opcode: Opcode, args: &[usize]) -> Op {
        let number = self.opcodes[opcode as usize].into();
        // SAFETY: a block is being translated, and `next` is in its list.
        let op = Op(unsafe {
            match next {
                Some(next) => tcg_op_insert_before_aarch64(self.context, next.0, number),
                None => tcg_emit_op_aarch64(self.context, number),
            }
        });
        for (index, &arg) in args.iter().enumerate() {
            op.set_arg(index, arg);
        }
        op
    }

    pub fn call_before(
        &self,
        next: Op,
        output: usize,
        inputs: &[usize],
        function: usize,
        flags: usize,
    ) {
        let op = self.insert(Some(next), Opcode::Call, &[output]);
        for (index, &input) in (1..).zip(inputs) {
            op.set_arg(index, input);
        }
        // SAFETY: the operation has just been made.
        unsafe { (*op.0.as_ptr()).counts = 1 << 4 | inputs.len() as u8 };
        op.set_callee(function, flags);
    }

    pub fn remove(&self, op: Op) {
        // SAFETY: as in `insert`.
        unsafe { tcg_op_remove_aarch64(self.context, op.0) }
    }

    /// It may be one that the block already uses, so it is free only at the block's start and exits.
    pub fn temp(&self, temp: Temp) -> usize {
        let kind = c_int::from(!matches!(temp, Temp::Narrow));
        // SAFETY: as in `insert`.
        unsafe { tcg_temp_new_internal_aarch64(self.context, kind, matches!(temp, Temp::Lasting)) }
    }

    /// A label for one branch.
    pub fn label(&self) -> usize {
        // SAFETY: as in `insert`.
        unsafe {
            let label = gen_new_label_aarch64(self.context).as_ptr();
            (*label).references = 1;
            label.addr()
        }
    }
}

/// # Safety
///
/// `name` is null or a C string.
unsafe fn is_named(name: *const c_char, expected: &CStr) -> bool {
    // SAFETY: as promised.
    !name.is_null() && unsafe { CStr::from_ptr(name) } == expected
}
