//! What compilers call to guard buffers and stacks.

use dynasmrt::{DynasmLabelApi, dynasm};

use super::string::{self, strlen, strnlen};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Result, Stop};

/// Fixed, like everything else that the guest can read. It holds a zero byte, as Darwin's does.
const STACK_GUARD: u64 = 0x5eed_c0de_fa11_00a5;

pub fn exports(e: &mut Exports) {
    e.variable("__stack_chk_guard", STACK_GUARD);
    e.function("__stack_chk_fail", |_: &mut Machine| -> Result<()> {
        Err(Stop::abort("stack buffer overflow"))
    });
    e.symbol("__chkstk_darwin", stack_probe);
    e.function("__memcpy_chk", sized(string::memmove));
    e.function("__memmove_chk", sized(string::memmove));
    e.function("__memset_chk", sized(string::memset));
    e.function("__strncpy_chk", sized(string::strncpy));
    e.function("__stpncpy_chk", sized(string::stpncpy));
    e.function("__strlcpy_chk", sized(string::strlcpy));
    e.function("__strlcat_chk", sized(string::strlcat));
    e.function("__strcpy_chk", terminated(string::strcpy));
    e.function("__stpcpy_chk", terminated(string::stpcpy));
    e.function("__strcat_chk", |m: &mut Machine, to, from, room| {
        strncat_chk(m, to, from, u64::MAX, room)
    });
    e.function("__strncat_chk", strncat_chk);
    e.function(
        "__memccpy_chk",
        |m: &mut Machine, to, from, stop, len, room| {
            check_room(len, room)?;
            string::memccpy(m, to, from, stop, len)
        },
    );
}

pub fn check_room(needed: u64, room: u64) -> Result<()> {
    if needed > room {
        return Err(Stop::abort(format!(
            "detected buffer overflow: {needed} bytes into a buffer of {room}"
        )));
    }
    Ok(())
}

/// The checking form of a function whose third argument is the length that it writes.
fn sized<A, B>(
    function: fn(&mut Machine, A, B, u64) -> Result<u64>,
) -> impl Fn(&mut Machine, A, B, u64, u64) -> Result<u64> {
    move |m, to, from, len, room| check_room(len, room).and_then(|()| function(m, to, from, len))
}

fn terminated(
    function: fn(&mut Machine, u64, CStr) -> Result<u64>,
) -> impl Fn(&mut Machine, u64, CStr, u64) -> Result<u64> {
    move |m, to, from, room| {
        check_room(strlen(m, from)? + 1, room)?;
        function(m, to, from)
    }
}

fn strncat_chk(m: &mut Machine, to: CStr, from: CStr, limit: u64, room: u64) -> Result<CStr> {
    check_room(strlen(m, to)? + strnlen(m, from, limit)? + 1, room)?;
    string::strncat(m, to, from, limit)
}

/// Touches each page of a frame of x9 bytes, so that it cannot step over the stack's guard. It runs
/// in a prologue, and so keeps every register but the linker's x16 and x17. The stack pointer moves
/// along, which lets a fault be told as a stack overflow.
fn stack_probe(m: &mut Machine) -> Result<u64> {
    m.assemble(|code| {
        let start = code.function("__chkstk_darwin");
        dynasm!(code.ops
            ; .arch aarch64
            ; mov x16, sp
            ; lsr x17, x9, 12
            ; cbz x17, >done
            ; next:
            ; sub sp, sp, 1, lsl 12
            ; ldr xzr, [sp]
            ; sub x17, x17, 1
            ; cbnz x17, <next
            ; mov sp, x16
            ; done:
            ; ret
        );
        start
    })
}
