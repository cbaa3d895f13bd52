//! Places inside Unicorn that its API does not offer. Two of them decide how fast a guest runs.
//!
//! They are sought only in the one release whose source has been read for them, and used only if
//! what lies around them is as expected. Otherwise the API does the work, more slowly.

use std::ffi::c_int;
use std::ptr::NonNull;

use unicorn_engine::uc_engine;

use crate::machine::layout::PAGE_SIZE;

/// What `uc_version` gives in the source that `unicorn-engine-sys` 2.1.5 carries.
const KNOWN_VERSION: u32 = 0x0201_04ff;

/// Words of `struct uc_struct`: the ends of its two address spaces, which point back at it; `cpu`;
/// and a length that it is sure to have, as 64 jump buffers follow the fields that are sought.
const BACK_POINTERS: [usize; 2] = [8, 15];
const CPU_POINTER: usize = 55;
const ENGINE_WORDS: usize = 1024;
/// Words at the start of `ARMCPU` among which `env_ptr` lies, after a jump buffer of the host's.
const CPU_HEADER_WORDS: usize = 128;
/// `env` lies within this distance, and begins with the 16 registers of AArch32.
const CPU_SIZE_BOUND: usize = 1 << 17;
const GENERAL_REGISTERS_OFFSET: usize = 64;
/// Of `exclusive_addr` and `exclusive_val` in `env`.
const EXCLUSIVE_MONITOR_OFFSET: usize = 12032;

/// x0 to x30, then sp.
pub type GeneralRegisters = [u64; 32];

/// The fields of `struct uc_struct` that lead up to `no_exit_request`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Settings {
    target_page_size: u32,
    target_page_align: u32,
    host_page_sizes: [u64; 2],
    icache_line_size: c_int,
    context_content: c_int,
    context_size: c_int,
    next_pc: u64,
    hook_insert: u8,
    first_tb: u8,
    no_exit_request: u8,
    init_done: u8,
}

pub struct Internals {
    /// The `ARMCPU`.
    pub cpu: NonNull<u8>,
    /// Its `CPUARMState`.
    pub env: NonNull<u8>,
    /// Negative while a stop is asked for. It lies this far from `env`.
    pub exit_request_offset: isize,
    pub general_registers: NonNull<GeneralRegisters>,
    /// The address of the latest exclusive load, and what it read.
    pub exclusive_monitor: NonNull<[u64; 2]>,
    /// While this is 1, translated code looks for a request to stop only at the start of a block.
    /// Otherwise it makes a call for that after each load, store and code hook.
    pub no_exit_request: NonNull<u8>,
}

impl Internals {
    /// # Safety
    ///
    /// `engine` is live, of this `version`, and set up for arm64 with objemu's page size.
    pub unsafe fn find(engine: *mut uc_engine, version: u32) -> Option<Self> {
        if version != KNOWN_VERSION || size_of::<usize>() != 8 {
            return None;
        }
        let words = NonNull::new(engine)?.cast::<*mut u8>();
        // SAFETY: each index is below `ENGINE_WORDS`.
        let word = |index: usize| unsafe { words.add(index).read() };
        if BACK_POINTERS.map(word) != [engine.cast(); 2] {
            return None;
        }
        let cpu = NonNull::new(word(CPU_POINTER))?;
        // SAFETY: the version and the back pointers show that this word is `cpu`.
        let (general_registers, exit_request_offset) = unsafe { find_registers(cpu) }?;
        let settings = (0..ENGINE_WORDS - size_of::<Settings>() / 8).find_map(|index| {
            // SAFETY: the whole of it lies within `ENGINE_WORDS`, and any bits will do.
            let place = unsafe { words.add(index) }.cast::<Settings>();
            // SAFETY: likewise.
            unsafe { place.read() }.are_as_expected().then_some(place)
        })?;
        // SAFETY: the registers are a field of `env`.
        let env = unsafe { general_registers.byte_sub(GENERAL_REGISTERS_OFFSET) }.cast::<u8>();
        Some(Self {
            cpu,
            env,
            exit_request_offset,
            general_registers,
            // SAFETY: a field of `env`, whose layout does not depend on the host.
            exclusive_monitor: unsafe { env.add(EXCLUSIVE_MONITOR_OFFSET) }.cast(),
            // SAFETY: a field of what was just read.
            no_exit_request: unsafe {
                (settings.cast()).byte_add(std::mem::offset_of!(Settings, no_exit_request))
            },
        })
    }
}

/// `env_ptr` is the first word that points into the `ARMCPU` and is followed by a pointer to just
/// before `env`, which is `icount_decr_ptr`. Also gives how far the second points from the first.
///
/// # Safety
///
/// `cpu` points at an `ARMCPU`.
unsafe fn find_registers(cpu: NonNull<u8>) -> Option<(NonNull<GeneralRegisters>, isize)> {
    // SAFETY: the structure is far longer, and Unicorn zeroes all of it first.
    let header = unsafe { cpu.cast::<[usize; CPU_HEADER_WORDS]>().read() };
    let (env_offset, distance) = header.windows(2).find_map(|pair| {
        let offset = pair[0].wrapping_sub(cpu.addr().get());
        let distance = pair[1].wrapping_sub(pair[0]) as isize;
        (offset < CPU_SIZE_BOUND && (-16..0).contains(&distance)).then_some((offset, distance))
    })?;
    // SAFETY: `env` is a field of the `ARMCPU`.
    let registers = unsafe { cpu.add(env_offset + GENERAL_REGISTERS_OFFSET) };
    Some((registers.cast(), distance))
}

impl Settings {
    fn are_as_expected(&self) -> bool {
        const CPU_ONLY: c_int = 1;
        u64::from(self.target_page_size) == PAGE_SIZE
            && u64::from(self.target_page_align) == PAGE_SIZE - 1
            && self.context_content == CPU_ONLY
            && (self.hook_insert, self.no_exit_request, self.init_done) == (0, 0, 1)
    }
}
