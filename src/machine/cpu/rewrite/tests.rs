//! Engines with and without the rewriter, on hand-assembled code.

// `dynasm!` converts its operands whether or not they need it.
#![allow(clippy::useless_conversion)]

use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};
use unicorn_engine::{
    Arch, Arm64CpuModel, ControlType, Mode, Prot, RegisterARM64, TlbType, Unicorn,
};

use super::*;
use crate::machine::layout::PAGE_SIZE;

const CODE: u64 = 1 << 32;
const DATA: u64 = CODE + (4 << 20);
const RESULTS: u64 = CODE + (8 << 20);

type Code = VecAssembler<Aarch64Relocation>;

struct Engine {
    unicorn: Unicorn<'static, ()>,
    internals: Internals,
    rewriter: Option<Rc<Rewriter>>,
}

impl Engine {
    fn plain() -> Self {
        let mut unicorn = Unicorn::new(Arch::ARM64, Mode::LITTLE_ENDIAN).unwrap();
        let engine = unicorn.get_handle();
        (unicorn.ctl_set_cpu_model(Arm64CpuModel::MAX as i32)).unwrap();
        unicorn.ctl_set_page_size(PAGE_SIZE as u32).unwrap();
        let control = ControlType::TCG_BUFFER_SIZE.0 | ControlType::IO_WRITE.0 | 1 << 26;
        // SAFETY: this control takes one `uint32_t`.
        unsafe { unicorn_engine::uc_ctl(engine, ControlType(control), 1u32 << 20) };
        unicorn.ctl_set_tlb_type(TlbType::VIRTUAL).unwrap();
        unicorn.ctl_exits_enable().unwrap();
        unicorn.mem_map(CODE, 16 << 20, Prot::ALL).unwrap();
        (unicorn.reg_write(RegisterARM64::CPACR_EL1, 3 << 20)).unwrap();
        (unicorn.add_intr_hook(|unicorn, _| unicorn.emu_stop().unwrap())).unwrap();
        // SAFETY: the engine has just been set up, and null asks for the packed version only.
        let internals = unsafe {
            let version = unicorn_engine::uc_version(std::ptr::null_mut(), std::ptr::null_mut());
            Internals::find(engine, version).unwrap()
        };
        Self {
            unicorn,
            internals,
            rewriter: None,
        }
    }

    fn install(&mut self) -> bool {
        let engine = self.unicorn.get_handle();
        // SAFETY: no code has run, and the rewriter is dropped after the engine.
        self.rewriter = unsafe { Rewriter::install(engine, &self.internals, engine.cast()) };
        self.rewriter.is_some()
    }

    fn rewritten() -> Self {
        let mut engine = Self::plain();
        assert!(engine.install(), "check rewrite/ against this Unicorn");
        engine
    }

    fn put(&mut self, address: u64, write: impl FnOnce(&mut Code)) {
        let mut code = Code::new(0);
        write(&mut code);
        let bytes = code.finalize().unwrap();
        self.unicorn.mem_write(address, &bytes).unwrap();
        let end = address + bytes.len() as u64;
        self.unicorn.ctl_remove_cache(address, end).unwrap();
    }

    /// Runs until a `brk`, and gives x0.
    fn run(&mut self, pc: u64, arguments: &[u64]) -> u64 {
        for (register, &value) in (RegisterARM64::X0 as i32..).zip(arguments) {
            self.unicorn.reg_write(register, value).unwrap();
        }
        self.unicorn.emu_start(pc, 0, 0, 0).unwrap();
        self.unicorn.reg_read(RegisterARM64::X0).unwrap()
    }

    /// Calls a function on the next page directly and through x1, x2 times each.
    fn put_caller(&mut self) {
        self.put(CODE, |code| {
            dynasm!(code
                ; .arch aarch64
                ; again:
                ; bl PAGE_SIZE as i32
                ; blr x1
                ; subs x2, x2, 1
                ; b.ne <again
                ; brk 0
            );
        });
    }

    fn call_adder(&mut self, amount: u32) -> u64 {
        let adder = CODE + PAGE_SIZE;
        self.put(adder, |code| {
            dynasm!(code; .arch aarch64; add x0, x0, amount; ret);
        });
        self.run(CODE, &[0, adder, 5])
    }
}

#[test]
fn another_layout_is_left_alone_and_code_still_runs() {
    let mut engine = Engine::plain();
    let handle = engine.unicorn.get_handle();
    // SAFETY: these are the places that `Translator::find` reads, and each is put back as it was.
    unsafe {
        let context_pointer = handle.cast::<usize>().add(ops::CONTEXT_POINTER);
        let context = context_pointer.cast::<*mut usize>().read();
        let anchor = (ops::ENGINE_POINTER.map(|index| context.add(index)))
            .rfind(|word| word.read() == handle.addr())
            .unwrap();
        let (pc, definitions) = (anchor.add(ops::PC_AFTER_ENGINE), anchor.sub(1));
        let no_definitions = vec![0usize; 4096];
        for (place, wrong) in [
            (context_pointer, 0),
            (anchor, 0),
            (pc, usize::MAX),
            (pc, pc.sub(1).read()),
            (definitions, 0),
            (definitions, no_definitions.as_ptr().expose_provenance()),
        ] {
            let right = place.replace(wrong);
            let is_installed = engine.install();
            place.write(right);
            assert!(!is_installed, "{place:?} held {wrong:#x}");
        }
    }
    engine.put_caller();
    assert_eq!(engine.call_adder(3), 30);
}

#[test]
fn no_jump_reaches_code_that_has_been_forgotten() {
    let mut engine = Engine::rewritten();
    engine.put_caller();
    for amount in 1..20 {
        assert_eq!(engine.call_adder(amount), u64::from(amount) * 10);
    }
}

#[test]
fn jumps_stay_right_when_the_buffer_starts_afresh() {
    const FUNCTIONS: u64 = 6000;
    let mut engine = Engine::rewritten();
    let first = CODE + PAGE_SIZE;
    engine.put(first, |code| {
        for number in 0..FUNCTIONS as u32 {
            dynasm!(code; .arch aarch64; add x0, x0, number % 4096; ret);
        }
    });
    // Calls each function twice, and then the first again.
    engine.put(CODE, |code| {
        dynasm!(code
            ; .arch aarch64
            ; mov x3, x1
            ; again:
            ; blr x3
            ; blr x3
            ; blr x1
            ; add x3, x3, 8
            ; subs x2, x2, 1
            ; b.ne <again
            ; brk 0
        );
    });
    let expected: u64 = (0..FUNCTIONS).map(|number| 2 * (number % 4096)).sum();
    for _ in 0..2 {
        assert_eq!(engine.run(CODE, &[0, first, FUNCTIONS]), expected);
    }
}

#[test]
fn a_hook_stops_a_loop_before_its_block() {
    extern "C" fn stop_at_seven(engine: *mut uc_engine, _: u64, _: u32, _: *mut c_void) {
        let mut count = 0u64;
        // SAFETY: Unicorn passed the engine, and the register is as wide as `count`.
        unsafe {
            unicorn_engine::uc_reg_read(engine, RegisterARM64::X0 as i32, (&raw mut count).cast());
            if count == 7 {
                unicorn_engine::uc_emu_stop(engine);
            }
        }
    }
    let mut engine = Engine::rewritten();
    let rewriter = engine.rewriter.as_ref().unwrap();
    // SAFETY: it has a block hook's signature, and ignores its data.
    assert!(unsafe { rewriter.hook_blocks(stop_at_seven as *mut c_void) });
    for (page, distance) in [(0, PAGE_SIZE as i32), (1, -(PAGE_SIZE as i32))] {
        engine.put(CODE + page * PAGE_SIZE, |code| {
            dynasm!(code; .arch aarch64; add x0, x0, 1; b distance - 4);
        });
    }
    assert_eq!(engine.run(CODE, &[0]), 7);
    assert_eq!(engine.unicorn.pc_read().unwrap(), CODE + PAGE_SIZE);
}

#[test]
fn blocks_count_for_themselves_up_to_the_limit() {
    extern "C" fn stop(engine: *mut uc_engine, _: u64, _: u32, _: *mut c_void) {
        // SAFETY: Unicorn passed the engine.
        unsafe { unicorn_engine::uc_emu_stop(engine) };
    }
    let (mut engine, mut count) = (Engine::rewritten(), 0);
    let (rewriter, callback) = (engine.rewriter.as_ref().unwrap(), stop as *mut c_void);
    let tally = Tally {
        code: CODE..DATA,
        count: &raw mut count,
        limit: 100,
    };
    // SAFETY: it has a block hook's signature, and the count outlives the run.
    unsafe {
        rewriter.tally_in_line(callback, tally);
        rewriter.hook_blocks(callback);
    }
    engine.put(CODE, |code| {
        dynasm!(code; .arch aarch64; again:; add x0, x0, 1; b <again);
    });
    assert_eq!((engine.run(CODE, &[0]), count), (99, 100));
}

#[test]
fn a_store_to_code_that_has_run_is_seen() {
    const ADD_ONE: u64 = 0x9100_0400;
    let mut engine = Engine::rewritten();
    engine.put(CODE + PAGE_SIZE, |code| {
        dynasm!(code; .arch aarch64; nop; ret);
    });
    // Makes the function add one more each time.
    engine.put(CODE, |code| {
        dynasm!(code
            ; .arch aarch64
            ; again:
            ; str w3, [x1]
            ; bl PAGE_SIZE as i32 - 4
            ; blr x1
            ; add w3, w3, 1 << 10
            ; subs x2, x2, 1
            ; b.ne <again
            ; brk 0
        );
    });
    assert_eq!(engine.run(CODE, &[0, CODE + PAGE_SIZE, 10, ADD_ONE]), 110);
}

/// Operands at the edges of each rule, and random ones near them.
fn operands(is_double: bool, random: &mut fastrand::Rng) -> Vec<u8> {
    let (least, greatest) = match is_double {
        true => (f64::MIN_POSITIVE, f64::MAX),
        false => (f32::MIN_POSITIVE.into(), f32::MAX.into()),
    };
    let mut edges = vec![0.0, 0.1, 3.0, 1.5, f64::INFINITY, f64::NAN];
    edges.extend([least, least / 2.0, least.sqrt(), greatest, greatest.sqrt()]);
    edges.extend([f32::MIN_POSITIVE, f32::MAX].map(f64::from));
    edges.extend([-1, 0, 1, 24, 31, 32, 53, 63, 64].map(|power| 2f64.powi(power)));
    let width = if is_double { 64 } else { 32 };
    let mut operand = || {
        let edge = edges[random.usize(..edges.len())];
        let bits = match is_double {
            true => edge.to_bits(),
            false => (edge as f32).to_bits().into(),
        };
        let bits = match random.u8(..8) {
            0 => random.u64(..) >> random.u32(..64),
            1 => (1u64 << random.u32(..64)).wrapping_add_signed(random.i64(-1..=1)),
            2 => bits ^ random.u64(..1 << 20),
            3 | 4 => bits.wrapping_add_signed(random.i64(-2..=2)),
            _ => bits,
        };
        bits ^ u64::from(random.bool()) << (width - 1)
    };
    (0..3 * CASES)
        .flat_map(|_| operand().to_le_bytes())
        .collect()
}

const CASES: u64 = 1500;

/// In single precision, from v1 to v3 or x7, to v0, x6 or the flags.
fn float_instructions() -> Vec<u32> {
    let mut words = Vec::new();
    // fmul to fnmul, the four fused ones, fabs, fneg and fsqrt, and fcmp and fcmpe.
    words.extend((0..9).map(|opcode| 0x1e22_0820 | opcode << 12));
    words.extend([0, 1 << 15, 1 << 21, 1 << 15 | 1 << 21].map(|signs| 0x1f02_0c20 | signs));
    words.extend((1..4).map(|opcode| 0x1e20_4020 | opcode << 15));
    words.extend([0x1e22_2020, 0x1e22_2030]);
    for width in [0, 1 << 31] {
        for unsigned in [0, 1 << 16] {
            // scvtf, fcvtzs and fcvtns, then the first two with three bits of fraction.
            let conversions = [
                0x1e22_00e0,
                0x1e38_0026,
                0x1e20_0026,
                0x1e02_f4e0,
                0x1e18_f426,
            ];
            words.extend(conversions.map(|word| word | width | unsigned));
        }
    }
    // scvtf, ucvtf, fcvtzs and fcvtzu, then fadd, fmla and fmax, on vectors.
    words.extend([0x4e21_d820, 0x6e21_d820, 0x4ea1_b820, 0x6ea1_b820]);
    words.extend([0x4e22_d420, 0x4e22_cc20, 0x4e22_f420]);
    words
}

#[test]
fn floats_give_unicorns_own_results_and_flags() {
    const DOUBLE: u32 = 1 << 22;
    const INEXACT: u64 = 1 << 4;
    let mut engines = [Engine::plain(), Engine::rewritten()];
    let mut random = fastrand::Rng::with_seed(1);
    let both_widths = float_instructions()
        .into_iter()
        .flat_map(|word| [word, word | DOUBLE]);
    // Each of the four roundings, then flushing to zero, and default NaNs.
    let controls = [0, 1 << 22, 2 << 22, 3 << 22, 1 << 24, 1 << 25];
    for word in both_widths.chain([0x1e22_c020, 0x1e62_4020]) {
        let operands = operands(word & DOUBLE != 0, &mut random);
        for engine in &mut engines {
            engine.unicorn.mem_write(DATA, &operands).unwrap();
            engine.put(CODE, |code| {
                dynasm!(code
                    ; .arch aarch64
                    ; .u32 0xd51b_4403 // msr fpcr, x3
                    ; again:
                    ; ldr x7, [x1]
                    ; ldp d1, d2, [x1], 16
                    ; ldr d3, [x1], 8
                    ; fmov d0, d3
                    ; .u32 0xd51b_4424 // msr fpsr, x4
                    ; .u32 word
                    ; .u32 0xd53b_4428 // mrs x8, fpsr
                    ; .u32 0xd53b_4209 // mrs x9, nzcv
                    ; orr x8, x8, x9
                    ; str q0, [x2], 16
                    ; stp x6, x8, [x2], 16
                    ; sub x0, x0, 1
                    ; cbnz x0, <again
                    ; brk 0
                );
            });
        }
        for (control, status) in controls.into_iter().flat_map(|it| [(it, 0), (it, INEXACT)]) {
            let [expected, found] = engines.each_mut().map(|engine| {
                assert_eq!(
                    engine.run(CODE, &[CASES, DATA, RESULTS, control, status]),
                    0
                );
                (engine.unicorn.mem_read_as_vec(RESULTS, 32 * CASES as usize)).unwrap()
            });
            let results = expected.chunks(32).zip(found.chunks(32));
            for (given, (expected, found)) in operands.chunks(24).zip(results) {
                assert_eq!(
                    found, expected,
                    "{word:#x} {control:#x} {status:#x} {given:02x?}"
                );
            }
        }
    }
}
