//! `<wchar.h>`: conversions, streams and formats. In the C locale a character is one byte, of the
//! same value, and there is no shift state.

use bytemuck::Pod;

use super::errno::{EILSEQ, EOVERFLOW, Fallible, with_errno};
use super::format::{Formatted, format};
use super::stdio::{self, File};
use super::stdio_input::{next_byte, push_back};
use super::wide_strings::{Wide, units};
use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result, VaList, Variadic};

const END_OF_FILE: i32 = -1;
const INCOMPLETE: i64 = -2;

pub fn exports(e: &mut Exports) {
    e.function("btowc", |_: &mut Machine, byte: i32| {
        Ok(if byte == END_OF_FILE {
            byte
        } else {
            byte & 0xff
        })
    });
    e.function("wctob", |_: &mut Machine, unit| {
        Ok(narrow(unit).map_or(END_OF_FILE, i32::from))
    });
    e.function("mbsinit", |_: &mut Machine| Ok(1));
    e.function("mbrtowc", mbrtowc);
    e.function("mbrlen", |m: &mut Machine, from, len| {
        mbrtowc(m, Ptr::NULL, from, len)
    });
    e.function("mbtowc", mbtowc);
    e.function("mblen", |m: &mut Machine, from, len| {
        mbtowc(m, Ptr::NULL, from, len)
    });
    for (name, without_buffer) in [("wcrtomb", 1i64), ("wctomb", 0)] {
        e.function(name, move |m: &mut Machine, to: Ptr<u8>, unit| {
            with_errno(m, |m| match to.is_null() {
                true => Ok(without_buffer),
                false => Ok(to.write(m, narrow(unit)?).map(|()| 1)?),
            })
        });
    }
    export_conversions::<u8, u32>(e, ["mbstowcs", "mbsrtowcs", "mbsnrtowcs"]);
    export_conversions::<u32, u8>(e, ["wcstombs", "wcsrtombs", "wcsnrtombs"]);
    export_streams(e);
    e.function("vswprintf", vswprintf);
    e.function(
        "swprintf",
        |m: &mut Machine, to, size, template, Variadic(list)| {
            vswprintf(m, to, size, template, list)
        },
    );
    e.function("vfwprintf", vfwprintf);
    e.function(
        "fwprintf",
        |m: &mut Machine, to, template, Variadic(list)| vfwprintf(m, to, template, list),
    );
    e.function("vwprintf", vwprintf);
    e.function("wprintf", |m: &mut Machine, template, Variadic(list)| {
        vwprintf(m, template, list)
    });
}

fn narrow(unit: u32) -> Fallible<u8> {
    Ok(unit.try_into().map_err(|_| EILSEQ)?)
}

fn narrow_text(m: &Machine, text: Wide) -> Fallible<Vec<u8>> {
    units(m, text)?.into_iter().map(narrow).collect()
}

fn mbrtowc(m: &mut Machine, to: Wide, from: Ptr<u8>, len: u64) -> Result<i64> {
    if from.is_null() {
        return Ok(0);
    } else if len == 0 {
        return Ok(INCOMPLETE);
    }
    let byte = from.read(m)?;
    to.write_unless_null(m, byte.into())?;
    Ok((byte != 0).into())
}

fn mbtowc(m: &mut Machine, to: Wide, from: Ptr<u8>, len: u64) -> Result<i32> {
    with_errno(m, |m| match mbrtowc(m, to, from, len)? {
        INCOMPLETE => Err(EILSEQ.into()),
        taken => Ok(taken as i32),
    })
}

fn export_conversions<A: Pod + Into<u32>, B: Pod + TryFrom<u32>>(
    e: &mut Exports,
    names: [&'static str; 3],
) {
    let resumable = |m: &mut Machine, to: Ptr<B>, place: Ptr<Ptr<A>>, limit, room| {
        let mut from = place.read(m)?;
        let count = convert(m, to, &mut from, limit, room)?;
        if !to.is_null() && count >= 0 {
            place.write(m, from)?;
        }
        Ok(count)
    };
    e.function(
        names[0],
        |m: &mut Machine, to: Ptr<B>, mut from: Ptr<A>, room| {
            convert(m, to, &mut from, u64::MAX, room)
        },
    );
    e.function(names[1], move |m: &mut Machine, to, place, room| {
        resumable(m, to, place, u64::MAX, room)
    });
    e.function(names[2], resumable);
}

/// Leaves `from` after what was taken, or null after the terminator. With no `to` it only counts.
fn convert<A: Pod + Into<u32>, B: Pod + TryFrom<u32>>(
    m: &mut Machine,
    to: Ptr<B>,
    from: &mut Ptr<A>,
    limit: u64,
    room: u64,
) -> Result<i64> {
    let limit = if to.is_null() { limit } else { limit.min(room) };
    with_errno(m, |m| {
        for index in 0..limit {
            let unit = from.at(index).read(m)?.into();
            let converted = B::try_from(unit).map_err(|_| EILSEQ)?;
            if !to.is_null() {
                to.at(index).write(m, converted)?;
            }
            if unit == 0 {
                *from = Ptr::NULL;
                return Ok(index as i64);
            }
        }
        *from = from.at(limit);
        Ok(limit as i64)
    })
}

fn export_streams(e: &mut Exports) {
    for name in ["fputwc", "putwc"] {
        e.function(name, fputwc);
    }
    e.function("putwchar", |m: &mut Machine, unit| {
        stdio::stdout(m).and_then(|file| fputwc(m, unit, file))
    });
    e.function("fputws", |m: &mut Machine, text, file| {
        with_errno(m, |m| {
            stdio::write(m, file, &narrow_text(m, text)?).map(|()| 0i32)
        })
    });
    for name in ["fgetwc", "getwc"] {
        e.function(name, fgetwc);
    }
    e.function("getwchar", |m: &mut Machine| {
        stdio::stdin(m).and_then(|file| fgetwc(m, file))
    });
    e.function("ungetwc", |m: &mut Machine, unit: i32, file| {
        with_errno(m, |m| {
            let is_kept = unit != END_OF_FILE && push_back(m, file, narrow(unit as u32)?)?;
            Ok(if is_kept { unit } else { END_OF_FILE })
        })
    });
}

fn fputwc(m: &mut Machine, unit: u32, file: Ptr<File>) -> Result<i32> {
    with_errno(m, |m| {
        stdio::write(m, file, &[narrow(unit)?]).map(|()| unit as i32)
    })
}

fn fgetwc(m: &mut Machine, file: Ptr<File>) -> Result<i32> {
    Ok(next_byte(m, file)?.map_or(END_OF_FILE, i32::from))
}

/// As on Darwin, the text passes through the locale's encoding.
fn format_wide(m: &Machine, template: Wide, list: VaList) -> Fallible<Formatted> {
    format(m, &narrow_text(m, template)?, list)
}

fn vswprintf(
    m: &mut Machine,
    mut to: Wide,
    size: u64,
    template: Wide,
    list: VaList,
) -> Result<i32> {
    with_errno(m, |m| {
        let room = size.checked_sub(1).ok_or(super::errno::EINVAL)?;
        let text = format_wide(m, template, list)?;
        text.write(room, |piece| {
            (piece.iter()).try_for_each(|&byte| to.write(m, byte.into()).map(|()| to = to.at(1)))
        })?;
        to.write(m, 0)?;
        match text.len() <= room {
            true => Ok(text.len() as i32),
            false => Err(EOVERFLOW.into()),
        }
    })
}

fn vfwprintf(m: &mut Machine, file: Ptr<File>, template: Wide, list: VaList) -> Result<i32> {
    with_errno(m, |m| {
        let text = format_wide(m, template, list)?;
        text.write(text.len(), |piece| stdio::write(m, file, piece))?;
        Ok(text.len() as i32)
    })
}

fn vwprintf(m: &mut Machine, template: Wide, list: VaList) -> Result<i32> {
    let file = stdio::stdout(m)?;
    vfwprintf(m, file, template, list)
}
