//! The `printf` family.

use super::errno::{ENOMEM, Fallible, with_errno};
use super::format::{Formatted, format, format_counting};
use super::fortify::check_room;
use super::stdio::{self, File};
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Protection, Ptr, Result, VaList, Variadic};

pub fn exports(e: &mut Exports) {
    e.function("vprintf", vprintf);
    e.function("vfprintf", vfprintf);
    e.function("vdprintf", vdprintf);
    e.function("vsprintf", vsprintf);
    e.function("vsnprintf", vsnprintf);
    e.function("vasprintf", vasprintf);
    e.function("__vsprintf_chk", vsprintf_chk);
    e.function("__vsnprintf_chk", vsnprintf_chk);
    e.function("printf", |m: &mut Machine, text, Variadic(list)| {
        vprintf(m, text, list)
    });
    e.function("fprintf", |m: &mut Machine, to, text, Variadic(list)| {
        vfprintf(m, to, text, list)
    });
    e.function("dprintf", |m: &mut Machine, to, text, Variadic(list)| {
        vdprintf(m, to, text, list)
    });
    e.function("sprintf", |m: &mut Machine, to, text, Variadic(list)| {
        vsprintf(m, to, text, list)
    });
    e.function(
        "snprintf",
        |m: &mut Machine, to, size, text, Variadic(list)| vsnprintf(m, to, size, text, list),
    );
    e.function("asprintf", |m: &mut Machine, to, text, Variadic(list)| {
        vasprintf(m, to, text, list)
    });
    e.function(
        "__sprintf_chk",
        |m: &mut Machine, to, flags, room, text, Variadic(list)| {
            vsprintf_chk(m, to, flags, room, text, list)
        },
    );
    e.function(
        "__snprintf_chk",
        |m: &mut Machine, to, size, flags, room, text, Variadic(list)| {
            vsnprintf_chk(m, to, size, flags, room, text, list)
        },
    );
}

/// Formats, hands the text to `deliver`, and gives its length.
fn print(
    m: &mut Machine,
    template: CStr,
    list: VaList,
    deliver: impl FnOnce(&mut Machine, &Formatted) -> Fallible<()>,
) -> Result<i32> {
    with_errno(m, |m| {
        let protection = m.mem.pages.protection(template.0);
        let is_constant = protection.is_some_and(|granted| !granted.contains(Protection::WRITE));
        let mut counts = Vec::new();
        let text = match is_constant {
            true => format_counting(m, template.bytes(m)?, list, Some(&mut counts))?,
            false => format(m, template.bytes(m)?, list)?,
        };
        for count in counts.iter().filter(|count| count.address != 0) {
            m.mem.write_bytes(count.address, &count.bytes)?;
        }
        deliver(m, &text)?;
        Ok(text.len() as i32)
    })
}

fn store(m: &mut Machine, text: &Formatted, mut to: u64, size: u64) -> Fallible<()> {
    let Some(room) = size.checked_sub(1) else {
        return Ok(());
    };
    text.write(room, |piece| {
        m.mem
            .write_bytes(to, piece)
            .map(|()| to += piece.len() as u64)
    })?;
    Ok(m.mem.write(to, 0u8)?)
}

fn vprintf(m: &mut Machine, template: CStr, list: VaList) -> Result<i32> {
    let file = stdio::stdout(m)?;
    vfprintf(m, file, template, list)
}

fn vfprintf(m: &mut Machine, file: Ptr<File>, template: CStr, list: VaList) -> Result<i32> {
    print(m, template, list, |m, text| {
        text.write(text.len(), |piece| stdio::write(m, file, piece))
    })
}

fn vdprintf(m: &mut Machine, descriptor: i32, template: CStr, list: VaList) -> Result<i32> {
    print(m, template, list, |m, text| {
        text.write(text.len(), |piece| {
            super::descriptors::write(m, descriptor, piece)
        })
    })
}

fn vsprintf(m: &mut Machine, to: u64, template: CStr, list: VaList) -> Result<i32> {
    vsnprintf(m, to, u64::MAX, template, list)
}

fn vsnprintf(m: &mut Machine, to: u64, size: u64, template: CStr, list: VaList) -> Result<i32> {
    print(m, template, list, |m, text| store(m, text, to, size))
}

fn vasprintf(m: &mut Machine, out: Ptr<u64>, template: CStr, list: VaList) -> Result<i32> {
    out.write(m, 0)?;
    print(m, template, list, |m, text| {
        let block = m.try_alloc(text.len() + 1, 16).ok_or(ENOMEM)?;
        out.write(m, block)?;
        store(m, text, block, u64::MAX)
    })
}

fn vsprintf_chk(
    m: &mut Machine,
    to: u64,
    _flags: i32,
    room: u64,
    template: CStr,
    list: VaList,
) -> Result<i32> {
    print(m, template, list, |m, text| {
        check_room(text.len() + 1, room)?;
        store(m, text, to, room)
    })
}

fn vsnprintf_chk(
    m: &mut Machine,
    to: u64,
    size: u64,
    _flags: i32,
    room: u64,
    template: CStr,
    list: VaList,
) -> Result<i32> {
    check_room(size, room)?;
    vsnprintf(m, to, size, template, list)
}
