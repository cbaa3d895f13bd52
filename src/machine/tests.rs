//! The machine on hand-assembled code, with no image or runtime.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

use super::layout::{IMAGES, PAGE_SIZE};
use super::*;

pub(super) fn machine() -> Box<Machine> {
    Machine::new(Console::captured(Vec::new()), 0, MAIN_STACK_SIZE).unwrap()
}

/// Installs code where it counts as the user's.
pub(super) fn user_code(
    m: &mut Machine,
    write: impl FnOnce(&mut VecAssembler<Aarch64Relocation>),
) -> u64 {
    let mut code = VecAssembler::new(0);
    write(&mut code);
    let address = m
        .mem
        .pages
        .map_within(IMAGES, PAGE_SIZE, Protection::READ_EXECUTE)
        .unwrap();
    m.mem
        .patch_bytes(address, &code.finalize().unwrap())
        .unwrap();
    address
}

pub(super) fn fault<T: std::fmt::Debug>(result: Result<T>) -> Fault {
    match result {
        Err(Stop::Fault(fault)) => *fault,
        other => panic!("expected a fault, got {other:?}"),
    }
}

/// Guest code that calls the function in x1 with the same arguments, and adds one.
fn call_and_add_one(m: &mut Machine) -> u64 {
    user_code(m, |code| {
        dynasm!(code
            ; .arch aarch64
            ; stp x29, x30, [sp, -16]!
            ; mov x29, sp
            ; blr x1
            ; add x0, x0, 1
            ; ldp x29, x30, [sp], 16
            ; ret
        );
    })
}

fn nest(depth: u64) -> Result<u64> {
    let mut m = machine();
    let guest = call_and_add_one(&mut m);
    let host = m.add_function(
        "host",
        move |m: &mut Machine, left: u64, host: u64| match left {
            0 => Ok(0),
            _ => m.call::<u64>(guest, (left - 1, host)),
        },
    )?;
    m.enter(move |m| m.call(host, (depth, host)))
}

#[test]
fn a_jump_between_two_host_functions_is_a_bad_access() {
    for offset in 1..4 {
        let mut m = machine();
        let guest = call_and_add_one(&mut m);
        let host = m.add_function("host", |_: &mut Machine| Ok(())).unwrap();
        let fault = fault(m.enter(|m| m.call::<u64>(guest, (0u64, host + offset))));
        assert_eq!(
            (fault.kind, fault.address),
            (FaultKind::BadAccess, Some(host + offset))
        );
    }
}

#[test]
fn no_half_precision_encoding_aborts_the_host() {
    let mut m = machine();
    let with_fields = |base: u32, fields: u32| {
        std::iter::successors(Some(fields), move |&bits| {
            Some(bits.checked_sub(1)? & fields)
        })
        .map(move |bits| base | bits)
    };
    // Every operation on three registers, then on two.
    let words = with_fields(0x0e40_0400, 0x6080_3800).chain(with_fields(0x0e78_0800, 0x7081_f000));
    let (mut ran, mut untranslatable) = (0, 0);
    for word in words {
        let code = user_code(&mut m, |code| {
            dynasm!(code; .arch aarch64; nop; .u32 word; mov x0, 7; ret);
        });
        match m.enter(|m| m.call::<u64>(code, ())) {
            Ok(result) => ran += usize::from(result == 7),
            failure => {
                let message = fault(failure).message;
                assert!(message.starts_with("illegal instruction"), "{message}");
                untranslatable += usize::from(message.ends_with("the next branch"));
            }
        }
    }
    assert!(ran > 100 && untranslatable > 100, "{ran}, {untranslatable}");
}

#[test]
fn calls_nest_thousands_deep() {
    assert_eq!(nest(20_000).unwrap(), 20_000);
}

#[test]
fn endless_nesting_is_a_stack_overflow() {
    let fault = fault(nest(u64::MAX));
    assert_eq!(fault.kind, FaultKind::StackOverflow);
    assert!(fault.backtraces[0].callers.len() > 20_000);
}

#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Rect([f64; 4]);

impl Value for Rect {
    const SHAPE: Shape = Shape::Floats {
        member_size: 8,
        members: 4,
    };
    const ENCODING: &'static str = "{Rect=dddd}";
}

#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Large([i64; 3]);

impl Value for Large {
    const SHAPE: Shape = Shape::Struct { size: 24 };
    const ENCODING: &'static str = "{Large=qqq}";
}

#[test]
fn aggregates_and_stack_arguments_cross_in_both_directions() {
    fn sum(
        _: &mut Machine,
        a: Rect,
        small: i8,
        b: Rect,
        c: Rect,
        large: Large,
        last: f32,
    ) -> Result<Large> {
        let floats = a.0[0] + b.0[1] + c.0[3] + f64::from(last);
        Ok(Large([floats as i64, small.into(), large.0[2]]))
    }
    let mut m = machine();
    let host = m.add_function("sum", sum).unwrap();
    let rect = |scale: f64| Rect([1.0, 2.0, 3.0, 4.0].map(|member| member * scale));
    let arguments = (
        rect(1.0),
        -5i8,
        rect(10.0),
        rect(100.0),
        Large([7, 8, 9]),
        5000f32,
    );
    let result = m.enter(move |m| m.call::<Large>(host, arguments));
    assert_eq!(result.unwrap(), Large([5421, -5, 9]));
}

#[test]
fn a_bad_access_gives_its_exact_address_and_place() {
    let mut m = machine();
    let guest = user_code(
        &mut m,
        |code| dynasm!(code; .arch aarch64; nop; str x1, [x0, 24]; ret),
    );
    let fault = fault(m.enter(move |m| m.call::<()>(guest, (0x100u64,))));
    assert_eq!(fault.message, "write to 0x118");
    assert_eq!(fault.backtraces[0].pc, guest + 4);
}

#[test]
fn the_guest_has_no_privilege_and_reads_the_virtual_clock() {
    let mut m = machine();
    let msr_sctlr_el1 = user_code(&mut m, |code| code.push_u32(0xd518_1000));
    let fault = fault(m.enter(move |m| m.call::<()>(msr_sctlr_el1, ())));
    assert_eq!(fault.message, "illegal instruction 0xd5181000");

    let read_counter = user_code(
        &mut m,
        |code| dynasm!(code; .arch aarch64; .u32 0xd53b_e040; ret),
    );
    // The counter runs at 24 MHz.
    m.advance_clock(1_000_000);
    assert_eq!(
        m.enter(move |m| m.call::<u64>(read_counter, ())).unwrap(),
        24_000
    );
}

#[test]
fn a_host_panic_is_an_internal_error() {
    let mut m = machine();
    let host = m
        .add_function("broken", |_: &mut Machine| -> Result<()> {
            panic!("on purpose")
        })
        .unwrap();
    let fault = fault(m.enter(move |m| m.call::<()>(host, ())));
    assert_eq!(fault.kind, FaultKind::Internal);
    assert!(fault.message.contains("broken"));
}

#[test]
fn limits_end_loops_in_user_and_system_code() {
    let mut m = machine();
    let in_user = user_code(
        &mut m,
        |code| dynasm!(code; .arch aarch64; again:; b <again),
    );
    let in_system = m.assemble(|code| {
        let start = code.function("spin");
        code.branch(start);
        start
    });
    for guest in [in_user, in_system.unwrap()] {
        m.set_limits(Limits {
            budget: Some(1000),
            timeout: None,
        });
        assert_eq!(
            fault(m.enter(move |m| m.call::<()>(guest, ()))).kind,
            FaultKind::Budget
        );
    }
    m.set_limits(Limits {
        budget: None,
        timeout: Some(Duration::from_millis(1)),
    });
    assert_eq!(
        fault(m.enter(move |m| m.call::<()>(in_user, ()))).kind,
        FaultKind::Timeout
    );
}

#[test]
fn a_spinning_thread_is_preempted_even_in_code_translated_before_threads() {
    let mut m = machine();
    let spin = user_code(
        &mut m,
        |code| dynasm!(code; .arch aarch64; again:; ldr x1, [x0]; cbz x1, <again; mov x0, x1; ret),
    );
    let seen = m.enter(move |m| {
        let flag = m.static_value(1u64)?;
        m.call::<u64>(spin, (flag,))?;
        m.mem.write(flag, 0u64)?;
        m.spawn(THREAD_STACK_SIZE, move |m| m.mem.write(flag, 7u64))?;
        m.call::<u64>(spin, (flag,))
    });
    assert_eq!(seen.unwrap(), 7);
}

fn wait_for(key: u64, holder: u32, deadline: Option<u64>) -> Wait {
    Wait {
        key,
        what: format!("lock {key}"),
        holder: Some(ThreadId(holder)),
        deadline,
    }
}

#[test]
fn the_clock_leaps_to_a_deadline_and_a_deadlock_names_each_wait() {
    let mut m = machine();
    let result = m.enter(|m| {
        m.spawn(THREAD_STACK_SIZE, |m| {
            m.wait(wait_for(2, 0, None)).map(drop)
        })?;
        assert_eq!(m.wait(wait_for(1, 1, Some(1 << 40)))?, Woken::ByDeadline);
        assert!(m.now() >= 1 << 40);
        m.wait(wait_for(1, 1, None))
    });
    assert_eq!(
        fault(result).message,
        "thread 0 waits for lock 1, held by thread 1; thread 1 waits for lock 2, held by thread 0"
    );
    assert_eq!(m.thread_count(), 1);
}

#[test]
fn a_reset_brings_back_code_heap_and_host_state() {
    let mut m = machine();
    let returning = |m: &mut Machine, value: u32| {
        user_code(m, |code| dynasm!(code; .arch aarch64; movz x0, value; ret))
    };
    *m.state_mut::<u32>() = 5;
    m.checkpoint().unwrap();
    let mut blocks = Vec::new();
    for value in [1, 2] {
        let guest = returning(&mut m, value);
        assert_eq!(m.enter(move |m| m.call::<u32>(guest, ())).unwrap(), value);
        assert_eq!(std::mem::replace(m.state_mut::<u32>(), 6), 5);
        blocks.push((guest, m.alloc(40).unwrap()));
        m.reset().unwrap();
    }
    assert_eq!(blocks[0], blocks[1]);
}

#[test]
fn the_heap_reuses_blocks_and_refuses_bad_frees() {
    let mut m = machine();
    let block = m.alloc(100).unwrap();
    assert_eq!((m.block_size(block), m.heap_in_use()), (112, 112));
    assert_eq!(fault(m.free(block + 16)).defect, Some(Defect::InvalidFree));
    m.free(block).unwrap();
    assert_eq!(fault(m.free(block)).defect, Some(Defect::DoubleFree));
    assert_eq!(m.alloc(97).unwrap(), block);
    assert_eq!(m.try_alloc(u64::MAX, 16), None);
}
