//! Does the loads and stores that miss the TLB in Unicorn's place, where that saves time.
//!
//! Translated code calls a helper for each of those, which Unicorn takes from two constant tables.
//! With ours in them, the checked heap needs no device, and a page that the guest hardly writes to
//! is journaled by the line. Where the tables are not found, Unicorn's helpers do it all.

use std::ffi::c_void;
use std::sync::LazyLock;

use crate::machine::Machine;
use crate::machine::cpu::{Cpu, Trap};
use crate::machine::host::watch;
use crate::machine::layout::{CHECKED_HEAP, untagged};
use crate::machine::pages::Attempt;

/// The CPU's state, the address, how to access it, and the place in the translated code.
type Load = unsafe extern "C" fn(*mut c_void, u64, u32, usize) -> u64;
/// With the value after the address.
type Store = unsafe extern "C" fn(*mut c_void, u64, u64, u32, usize);

unsafe extern "C" {
    fn helper_ret_ldub_mmu_aarch64(env: *mut c_void, at: u64, how: u32, code: usize) -> u64;
    fn helper_le_lduw_mmu_aarch64(env: *mut c_void, at: u64, how: u32, code: usize) -> u64;
    fn helper_le_ldul_mmu_aarch64(env: *mut c_void, at: u64, how: u32, code: usize) -> u64;
    fn helper_le_ldq_mmu_aarch64(env: *mut c_void, at: u64, how: u32, code: usize) -> u64;
    fn helper_ret_stb_mmu_aarch64(env: *mut c_void, at: u64, value: u64, how: u32, code: usize);
    fn helper_le_stw_mmu_aarch64(env: *mut c_void, at: u64, value: u64, how: u32, code: usize);
    fn helper_le_stl_mmu_aarch64(env: *mut c_void, at: u64, value: u64, how: u32, code: usize);
    fn helper_le_stq_mmu_aarch64(env: *mut c_void, at: u64, value: u64, how: u32, code: usize);
    fn cpu_loop_exit_restore_aarch64(cpu: *mut c_void, code: usize) -> !;
}

/// For 1, 2, 4 and 8 bytes, as each table begins.
const UNICORNS_LOADS: [Load; 4] = [
    helper_ret_ldub_mmu_aarch64,
    helper_le_lduw_mmu_aarch64,
    helper_le_ldul_mmu_aarch64,
    helper_le_ldq_mmu_aarch64,
];
const UNICORNS_STORES: [Store; 4] = [
    helper_ret_stb_mmu_aarch64,
    helper_le_stw_mmu_aarch64,
    helper_le_stl_mmu_aarch64,
    helper_le_stq_mmu_aarch64,
];

/// `env` begins this many bytes before the general registers.
const REGISTERS_IN_ENV: usize = 64;
/// `env_ptr` lies within this many words of the start of `ARMCPU`.
const ENV_POINTER_BOUND: usize = 128;
/// So many words after it lies `mem_io_pc`, the place in translated code that is using a device.
const DEVICE_CALLER: usize = 4106;
/// Where `how` has the alignment that is required: none, a power of two, or the access's own size.
const ALIGNMENT_SHIFT: u32 = 8;
const OWN_SIZE: u32 = 7;

/// The tables serve the whole process. Another engine's accesses are passed on untouched.
static IS_INSTALLED: LazyLock<bool> = LazyLock::new(|| {
    let loads: [Load; 4] = [load::<1>, load::<2>, load::<4>, load::<8>];
    let stores: [Store; 4] = [store::<1>, store::<2>, store::<4>, store::<8>];
    let (of_load, of_store) = (|it: Load| it as usize, |it: Store| it as usize);
    super::constants::replace(UNICORNS_LOADS.map(of_load), loads.map(of_load))
        && super::constants::replace(UNICORNS_STORES.map(of_store), stores.map(of_store))
});

impl Cpu {
    /// For code that is translated from now on. Gives whether it could be done.
    pub(in crate::machine) fn take_over_slow_path(&mut self) -> bool {
        self.internals.is_some() && *IS_INSTALLED
    }
}

/// The machine whose CPU has this state, unless its stops are prompt: what follows single
/// instructions may want Unicorn to see each access.
///
/// # Safety
///
/// The caller is a helper that translated code has called, and the result does not outlive it.
#[inline(always)]
unsafe fn machine_of<'a>(env: *mut c_void) -> Option<&'a mut Machine> {
    // SAFETY: the machine that this thread is running is live. If `env` is its CPU's, then that is
    // inside `Cpu::run`, which lent the machine to the link.
    unsafe {
        let cpu = &watch::running_machine().as_ref()?.cpu;
        let internals = cpu.internals.as_ref()?;
        let is_ours = internals.general_registers.addr().get() == env.addr() + REGISTERS_IN_ENV;
        (is_ours && internals.no_exit_request.read() != 0).then(|| &mut *cpu.link.machine.get())
    }
}

#[inline(always)]
fn is_aligned_enough(address: u64, size: usize, how: u32) -> bool {
    match how >> ALIGNMENT_SHIFT & OWN_SIZE {
        OWN_SIZE => address.is_multiple_of(size as u64),
        power => address.trailing_zeros() >= power,
    }
}

/// Stops the CPU on the instruction that made the access, as a fault does.
///
/// # Safety
///
/// As for [`machine_of`], which gave this CPU's machine. No frame up to `code` has anything to drop.
#[cold]
unsafe fn stop_for_poison(cpu: &Cpu, code: usize) {
    cpu.link.trap.set(Some(Trap::Poison));
    cpu.interrupt();
    if let Some(internals) = &cpu.internals {
        // SAFETY: as promised; the jump lands in this engine's run loop.
        unsafe { cpu_loop_exit_restore_aarch64(internals.cpu.as_ptr().cast(), code) }
    }
}

/// [`stop_for_poison`] for `dc zva`, whose helper still stores through the device. With prompt stops
/// it does nothing.
///
/// # Safety
///
/// The caller is a callback of this CPU's device, with nothing to drop.
#[cold]
pub(super) unsafe fn stop_in_device(cpu: &Cpu) {
    let Some(internals) = &cpu.internals else {
        return;
    };
    let env = internals.general_registers.addr().get() - REGISTERS_IN_ENV;
    let words = internals.cpu.cast::<usize>();
    // SAFETY: `Internals::find` has found `env_ptr` in the `ARMCPU`, which goes on past `mem_io_pc`.
    unsafe {
        if internals.no_exit_request.read() != 0
            && let Some(index) = (0..ENV_POINTER_BOUND).find(|&it| words.add(it).read() == env)
        {
            stop_for_poison(cpu, words.add(index + DEVICE_CALLER).read());
        }
    }
}

/// # Safety
///
/// Only translated code calls this.
unsafe extern "C" fn load<const SIZE: usize>(
    env: *mut c_void,
    address: u64,
    how: u32,
    code: usize,
) -> u64 {
    // SAFETY: as promised.
    unsafe {
        if CHECKED_HEAP.contains(&untagged(address))
            && is_aligned_enough(address, SIZE, how)
            && let Some(machine) = machine_of(env)
        {
            match machine.attempt_load::<SIZE>(untagged(address)) {
                Attempt::Done(value) => return value,
                Attempt::Suspected => stop_for_poison(&machine.cpu, code),
                Attempt::Declined => {}
            }
        }
        UNICORNS_LOADS[SIZE.ilog2() as usize](env, address, how, code)
    }
}

/// # Safety
///
/// Only translated code calls this.
unsafe extern "C" fn store<const SIZE: usize>(
    env: *mut c_void,
    address: u64,
    value: u64,
    how: u32,
    code: usize,
) {
    // SAFETY: as promised.
    unsafe {
        if is_aligned_enough(address, SIZE, how)
            && let Some(machine) = machine_of(env)
        {
            if let Some(bytes) = machine.mem.pages.noted_store(address, SIZE) {
                return bytes.copy_from_slice(&value.to_le_bytes()[..SIZE]);
            }
            match machine.attempt_store(untagged(address), SIZE as u64, value) {
                Attempt::Done(_) => return,
                Attempt::Suspected => stop_for_poison(&machine.cpu, code),
                Attempt::Declined => {}
            }
        }
        UNICORNS_STORES[SIZE.ilog2() as usize](env, address, value, how, code)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn the_tables_are_found() {
        assert!(
            *super::IS_INSTALLED,
            "check slow_path.rs against this Unicorn"
        );
    }
}
