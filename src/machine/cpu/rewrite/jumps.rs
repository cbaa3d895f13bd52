//! Jumps from one block to the next without a call into Unicorn.
//!
//! Unicorn's own table of recent blocks has 64 places for each page, and is emptied with the TLB.
//! Neither this table nor a chain between pages is, so both rely on `Pages` having the code of a
//! page forgotten when it stops being executable.

use std::cell::Cell;
use std::ffi::c_void;
use std::mem::offset_of;

use super::ops::{Header, NOT_EQUAL, Op, Opcode, Temp, Translator, WRITES_NO_REGISTER};

const PLACES: usize = 1 << 13;
/// Mixes in the high bits, as regions of code begin at round addresses.
const MIX_SHIFT: usize = 11;
const OFFSET_MASK: usize = (PLACES - 1) * size_of::<usize>();

/// In a block's status, once its code has been forgotten. The header stays until the buffer is full.
const FORGOTTEN: usize = 1 << 18;
/// Of `hflags` in `env`, which a block's `mode` must equal.
const MODE_OFFSET: usize = 336;

/// No CPU is in its mode.
static NO_BLOCK: Header = Header {
    pc: 0,
    segment: 0,
    mode: 0,
    size: [0; 2],
    status: FORGOTTEN as u32,
    tracing: 0,
    code: 0,
};

unsafe extern "C" {
    /// Gives the code of the block at the program counter, or code that leaves for the run loop.
    pub fn helper_lookup_tb_ptr_aarch64(env: *mut c_void) -> usize;
}

pub struct Jumps {
    recent: Box<[Cell<*const Header>]>,
    /// The addresses of the first block's code, and of the latest block's header.
    first_code: Cell<usize>,
    latest: Cell<usize>,
    /// How far a header lies before its code.
    header_size: Cell<usize>,
}

impl Jumps {
    pub fn new() -> Self {
        Self {
            recent: vec![Cell::new(&raw const NO_BLOCK); PLACES].into(),
            first_code: Cell::new(usize::MAX),
            latest: Cell::new(0),
            header_size: Cell::new(0),
        }
    }

    /// Must see every block before it runs. Their addresses rise until the buffer starts afresh.
    pub fn note_block(&self, header: &Header) {
        let address = std::ptr::from_ref(header).addr();
        if address <= self.latest.replace(address) {
            (self.recent.iter()).for_each(|place| place.set(&raw const NO_BLOCK));
        }
        self.first_code.set(self.first_code.get().min(header.code));
        self.header_size.set(header.code - address);
    }

    /// Has the table tried before `call`, which looks up the block at the program counter.
    pub fn try_table_before(&self, t: &Translator, call: Op) {
        use Opcode::*;
        let [header, a, b, c] = [Temp::Wide; 4].map(|kind| t.temp(kind));
        let (code, miss) = (t.temp(Temp::Lasting), t.label());
        let steps: &[(Opcode, &[usize])] = &[
            (Add, &[header, t.pc, t.pc]),
            (Set, &[a, MIX_SHIFT]),
            (ShiftRight, &[a, t.pc, a]),
            (Xor, &[header, header, a]),
            (Set, &[a, OFFSET_MASK]),
            (And, &[header, header, a]),
            (Set, &[a, self.recent.as_ptr().expose_provenance()]),
            (Add, &[header, header, a]),
            (Load, &[header, header, 0]),
            (Load, &[code, header, offset_of!(Header, code)]),
            // `a` gathers the ways in which that block will not do.
            (Load, &[a, header, offset_of!(Header, pc)]),
            (Xor, &[a, a, t.pc]),
            (LoadWidened, &[b, header, offset_of!(Header, mode)]),
            (LoadWidened, &[c, t.env, MODE_OFFSET]),
            (Xor, &[b, b, c]),
            (Or, &[a, a, b]),
            (LoadWidened, &[b, header, offset_of!(Header, status)]),
            (Set, &[c, FORGOTTEN]),
            (And, &[b, b, c]),
            (Or, &[a, a, b]),
            (Set, &[c, 0]),
            (Branch, &[a, c, NOT_EQUAL, miss]),
            (Jump, &[code]),
            (Label, &[miss]),
        ];
        for &(opcode, args) in steps {
            t.insert(Some(call), opcode, args);
        }
        t.insert(
            Some(call),
            Set,
            &[a, std::ptr::from_ref(self).expose_provenance()],
        );
        let function = (look_up as *const ()).addr();
        t.call_before(call, call.arg(0), &[t.env, a], function, WRITES_NO_REGISTER);
        t.remove(call);
    }
}

/// # Safety
///
/// Only translated code calls this. A failed fetch jumps over it, which has nothing to drop.
unsafe extern "C" fn look_up(env: *mut c_void, jumps: &Jumps) -> usize {
    // SAFETY: it is the call that the block made before.
    let code = unsafe { helper_lookup_tb_ptr_aarch64(env) };
    // The code that leaves lies before every block.
    if code >= jumps.first_code.get() {
        let header = std::ptr::with_exposed_provenance::<Header>(code - jumps.header_size.get());
        // SAFETY: every block has a header, and all are of one size.
        let pc = unsafe { (*header).pc } as usize;
        let offset = (pc << 1 ^ pc >> MIX_SHIFT) & OFFSET_MASK;
        jumps.recent[offset / size_of::<usize>()].set(header);
    }
    code
}

/// Turns a jump to a fixed address into one that Unicorn patches to go straight there, as it does
/// by itself only within a page. `setting` sets the program counter, and `call` looks it up.
pub fn chain(t: &Translator, header: &Header, slot: usize, setting: Op, call: Op) {
    let Some(jump) = call.next() else { return };
    t.insert(Some(setting), Opcode::Chain, &[slot]);
    let exit = std::ptr::from_ref(header).addr() + slot;
    t.insert(Some(call), Opcode::Exit, &[exit]);
    t.remove(call);
    t.remove(jump);
}
