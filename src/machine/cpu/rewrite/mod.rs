//! Improves each block between Unicorn's decoding of it and its making host code of it.
//!
//! The edits are to TCG operations, so they hold on any host. Like those of `internals.rs`, they
//! are made only where Unicorn is found to be as expected, and change nothing but speed.
//!
//! Unicorn has no hook at that point. But there it looks the block up in a hash table of each block
//! hook's, so one such hook is given a table whose comparison does the work.

mod float;
mod jumps;
mod ops;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::ffi::{c_int, c_uint, c_void};
use std::ops::Range;
use std::ptr::NonNull;
use std::rc::Rc;

use unicorn_engine::{HookType, uc_engine};

use super::internals::Internals;
use jumps::Jumps;
use ops::{
    BELOW, Header, LESS, Op, Opcode, READS_NO_REGISTER, Temp, Translator, WRITES_NO_REGISTER,
};

/// Of `btype` in `env`, which says by what kind of branch a block was reached.
const BRANCH_TYPE_OFFSET: usize = 552;
/// The last operation of a block is an exit with the address of its header plus this.
const LAST_EXIT: usize = 3;
const EVERYWHERE: [u64; 2] = [1, 0];

type Hash = extern "C" fn(*const c_void) -> c_uint;
type Equal = unsafe extern "C" fn(*const c_void, *const c_void) -> c_int;

unsafe extern "C" {
    fn g_hash_table_new(hash: Hash, equal: Equal) -> *mut c_void;
    fn g_hash_table_insert(table: *mut c_void, key: *const c_void, value: *const c_void) -> c_int;
    fn g_hash_table_destroy(table: *mut c_void);
    fn helper_check_exit_request_aarch64(engine: *mut uc_engine, is_in_delay_slot: u32);
}

/// `struct hook`.
#[repr(C)]
struct Hook {
    kind: c_int,
    details: [c_int; 5],
    range: [u64; 2],
    callback: *mut c_void,
    data: *mut c_void,
    blocks_seen: *mut c_void,
}

/// Says that, for blocks in `code`, a hook only adds one to `count` while that stays below `limit`.
pub struct Tally {
    pub code: Range<u64>,
    pub count: *mut u32,
    pub limit: u32,
}

pub struct Rewriter {
    translator: Translator,
    jumps: Jumps,
    floats: float::Replacements,
    exit_request_offset: isize,
    hook: NonNull<Hook>,
    /// The hook's first callback, to which no call is left in a block.
    idle: usize,
    /// See [`Self::spare_the_tlb`].
    fetch_hook: NonNull<Hook>,
    /// With the callback that it describes.
    tally: OnceCell<(usize, Tally)>,
}

impl Rewriter {
    /// Adds a hook on every block, with this `data`. It costs nothing until [`Self::hook_blocks`].
    ///
    /// # Safety
    ///
    /// `internals` are those of `engine`, which has run no code, and runs none after the result is
    /// dropped.
    pub unsafe fn install(
        engine: *mut uc_engine,
        internals: &Internals,
        data: *mut c_void,
    ) -> Option<Rc<Self>> {
        // SAFETY: as promised.
        let translator = unsafe { Translator::find(engine) }?;
        let idle = do_nothing as *mut c_void;
        let refuse = refuse_fetch as *mut c_void;
        // SAFETY: each callback has the signature that its kind needs.
        let (fetch_hook, hook) = unsafe {
            (
                add_hook(engine, HookType::MEM_FETCH_UNMAPPED, refuse, data, [0, 0])?,
                add_hook(engine, HookType::BLOCK, idle, data, EVERYWHERE)?,
            )
        };
        let rewriter = Rc::new(Self {
            translator,
            jumps: Jumps::new(),
            floats: float::Replacements::new(),
            exit_request_offset: internals.exit_request_offset,
            hook,
            fetch_hook,
            idle: idle.addr(),
            tally: OnceCell::new(),
        });
        let key = Rc::as_ptr(&rewriter).cast();
        // SAFETY: the hook owns its table, which frees neither keys nor values.
        unsafe {
            let table = g_hash_table_new(same_hash, on_decoded);
            g_hash_table_insert(table, key, key);
            g_hash_table_destroy(std::mem::replace(&mut (*hook.as_ptr()).blocks_seen, table));
        }
        Some(rewriter)
    }

    /// Unicorn calls a block hook directly only while it has no other, so this one is shared with
    /// the first that is wanted. Gives whether it was still free.
    ///
    /// # Safety
    ///
    /// The engine is live and stopped, and `callback` is a block hook that takes the `data`.
    pub unsafe fn hook_blocks(&self, callback: *mut c_void) -> bool {
        // SAFETY: as promised.
        let current = unsafe { &mut (*self.hook.as_ptr()).callback };
        let is_free = current.addr() == self.idle;
        if is_free {
            *current = callback;
        }
        is_free
    }

    /// Lets the blocks count for themselves. At the limit, `callback` finds one added already.
    ///
    /// # Safety
    ///
    /// The count stays in its place while the engine runs code.
    pub unsafe fn tally_in_line(&self, callback: *mut c_void, tally: Tally) {
        self.tally.get_or_init(|| (callback.addr(), tally));
    }

    fn rewrite(&self) {
        let t = &self.translator;
        let Some(last) = t.ops().last() else { return };
        let header = std::ptr::with_exposed_provenance::<Header>(last.arg(0) - LAST_EXIT);
        // SAFETY: Unicorn has filled in the header, and leaves it alone meanwhile.
        let header = unsafe { &*header };
        self.jumps.note_block(header);
        self.spare_the_tlb(header);

        let check_exit = (helper_check_exit_request_aarch64 as *const ()).addr();
        let look_up = (jumps::helper_lookup_tb_ptr_aarch64 as *const ()).addr();
        let tally = (self.tally.get()).filter(|(_, tally)| tally.code.contains(&header.pc));
        let (mut idle_call, mut tally_call, mut first_check) = (None, None, None);
        // A block has at most two exits, and a slot for chaining each.
        let (mut lookups, mut is_slot_free) = ([None; 2], [true; 2]);
        let mut branch_type = None;
        for (previous, op) in t.ops().zip(t.ops().skip(1)) {
            if t.is(op, Opcode::Chain) {
                is_slot_free[op.arg(0) & 1] = false;
            } else if self.sets_branch_type(previous, op) {
                branch_type = Some(op);
            } else if t.is(op, Opcode::Call) {
                match op.callee() {
                    callee if callee == self.idle => idle_call = Some(op),
                    callee if tally.is_some_and(|tally| tally.0 == callee) => tally_call = Some(op),
                    callee if callee == check_exit => {
                        // It changes the program counter only when it does not return.
                        op.set_callee(callee, WRITES_NO_REGISTER);
                        first_check = first_check.or(Some(op));
                    }
                    callee if callee == look_up => {
                        lookups = [Some((previous, op)), lookups[0]];
                    }
                    callee => {
                        if let Some(ours) = self.floats.of(callee) {
                            op.set_callee(ours, READS_NO_REGISTER);
                        }
                    }
                }
            }
        }

        let mut free_slots = (0..2).filter(|&slot| is_slot_free[slot]);
        for (previous, call) in lookups.into_iter().flatten() {
            let is_fixed = t.is(previous, Opcode::Set) && previous.arg(0) == t.pc;
            match is_fixed.then(|| free_slots.next()).flatten() {
                Some(slot) => jumps::chain(t, header, slot, previous, call),
                None => self.jumps.try_table_before(t, call),
            }
        }
        if let Some(store) = branch_type {
            t.remove(store);
        }
        if let Some(call) = idle_call {
            self.drop_hook(call);
        }
        if let Some(call) = first_check {
            self.check_in_line(header, call);
        }
        if let Some((call, (_, tally))) = tally_call.zip(tally) {
            self.count_in_line(tally, call);
        }
    }

    /// After each block Unicorn searches all twelve of its TLBs, to have stores to the block's page
    /// checked, which takes nearly as long as translating it. But those to an executable page always
    /// are. It leaves out the search where a memory hook covers the block.
    fn spare_the_tlb(&self, header: &Header) {
        // SAFETY: the engine owns the hook, and is not looking at it now.
        unsafe { (*self.fetch_hook.as_ptr()).range = [header.pc; 2] };
    }

    /// Goes round everything up to and including the hook's `call`.
    fn count_in_line(&self, tally: &Tally, call: Op) {
        use Opcode::*;
        let t = &self.translator;
        let ([count, other], place) = ([Temp::Narrow; 2].map(|it| t.temp(it)), t.temp(Temp::Wide));
        let (first, done) = (t.ops().next(), t.label());
        t.insert(first, Set, &[place, tally.count.expose_provenance()]);
        t.insert(first, Load32, &[count, place, 0]);
        t.insert(first, Set32, &[other, 1]);
        t.insert(first, Add32, &[count, count, other]);
        t.insert(first, Store32, &[count, place, 0]);
        t.insert(first, Set32, &[other, tally.limit as usize]);
        t.insert(first, Branch32, &[count, other, BELOW, done]);
        t.insert(call.next(), Label, &[done]);
    }

    /// No page is guarded, so the type only has a block translated once for each way to reach it.
    fn sets_branch_type(&self, previous: Op, op: Op) -> bool {
        let t = &self.translator;
        t.is(op, Opcode::Store32)
            && [op.arg(1), op.arg(2)] == [t.env, BRANCH_TYPE_OFFSET]
            && t.is(previous, Opcode::Set32)
            && previous.arg(1) != 0
    }

    fn drop_hook(&self, call: Op) {
        let t = &self.translator;
        t.remove(call);
        // The first operation sets the program counter for the hook. Unicorn still points at it.
        if let Some(first) = t.ops().next()
            && t.is(first, Opcode::Set)
        {
            first.set_arg(0, t.temp(Temp::Wide));
        }
    }

    /// Replaces the call by which a block begins to ask whether it must stop.
    fn check_in_line(&self, header: &Header, call: Op) {
        use Opcode::*;
        let t = &self.translator;
        let ([request, zero], stop) = ([Temp::Narrow; 2].map(|kind| t.temp(kind)), t.label());
        let offset = self.exit_request_offset as usize;
        t.insert(Some(call), Load32, &[request, t.env, offset]);
        t.insert(Some(call), Set32, &[zero, 0]);
        t.insert(Some(call), Branch32, &[request, zero, LESS, stop]);
        t.remove(call);
        t.insert(None, Label, &[stop]);
        t.insert(None, Set, &[t.pc, header.pc as usize]);
        t.insert(None, Exit, &[0]);
    }
}

/// Gives `None`, and leaves no hook, unless it is laid out as expected.
///
/// # Safety
///
/// `engine` is live, and `callback` has the signature that this kind needs.
unsafe fn add_hook(
    engine: *mut uc_engine,
    kind: HookType,
    callback: *mut c_void,
    data: *mut c_void,
    range: [u64; 2],
) -> Option<NonNull<Hook>> {
    let (kind, mut id) = (kind.0 as c_int, 0);
    // SAFETY: as promised; a hook's id is its address.
    unsafe {
        unicorn_engine::uc_hook_add(engine, &mut id, kind, callback, data, range[0], range[1])
            .and(Ok(()))
            .ok()?;
        let hook = NonNull::new(std::ptr::with_exposed_provenance_mut::<Hook>(id))?;
        let found = hook.read();
        if (found.kind, found.range, found.callback, found.data) != (kind, range, callback, data) {
            unicorn_engine::uc_hook_del(engine, id);
            return None;
        }
        Some(hook)
    }
}

extern "C" fn refuse_fetch(
    _: *mut uc_engine,
    _kind: c_int,
    _address: u64,
    _size: c_int,
    _value: i64,
    _data: *mut c_void,
) -> bool {
    false
}

extern "C" fn do_nothing(_: *mut uc_engine, _address: u64, _size: u32, _data: *mut c_void) {}

extern "C" fn same_hash(_: *const c_void) -> c_uint {
    2
}

/// Finds every block equal to the table's one key, so that Unicorn adds none.
///
/// # Safety
///
/// Only Unicorn calls this, when it has decoded a block.
unsafe extern "C" fn on_decoded(rewriter: *const c_void, _block: *const c_void) -> c_int {
    // SAFETY: the key is the rewriter, which lives while the engine runs code.
    unsafe { &*rewriter.cast::<Rewriter>() }.rewrite();
    1
}
