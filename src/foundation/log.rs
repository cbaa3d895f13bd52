//! `NSLog`.

use super::string::formatted;
use crate::dyld::Exports;
use crate::libsystem::{self, PID};
use crate::machine::{Machine, Result, VaList, Variadic};
use crate::objc::{self, Id};
use crate::trace::Stream;

const MILLISECONDS_PER_DAY: u64 = 86_400_000;
const MAIN_THREAD_NUMBER: u64 = 1000;

pub fn exports(e: &mut Exports) {
    e.function("NSLog", |m: &mut Machine, format: Id, rest: Variadic| {
        log_format(m, format, rest.0)
    });
    e.function("NSLogv", log_format);
}

fn log_format(m: &mut Machine, format: Id, arguments: VaList) -> Result<()> {
    let units = objc::with_pool(m, |m| formatted(m, format, arguments))?;
    log(m, &String::from_utf16_lossy(&units))
}

/// Writes one line to standard error, as `NSLog` does.
pub fn log(m: &mut Machine, message: &str) -> Result<()> {
    let time = timestamp(libsystem::wall_clock(m) / 1_000_000);
    let name = libsystem::program_name(m)?.text(m)?;
    let thread = MAIN_THREAD_NUMBER + u64::from(m.thread_id().0);
    let message = message.strip_suffix('\n').unwrap_or(message);
    let line = format!("{time} {name}[{PID}:{thread}] {message}\n");
    m.write_output(Stream::Stderr, line.as_bytes())
}

/// In UTC, from milliseconds since 1970.
fn timestamp(milliseconds: u64) -> String {
    let (mut day, time) = (
        milliseconds / MILLISECONDS_PER_DAY,
        milliseconds % MILLISECONDS_PER_DAY,
    );
    let (mut year, mut month) = (1970u64, 1u64);
    loop {
        let is_leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if day < days {
            break;
        }
        (day, year, month) = (day - days, year + month / 12, month % 12 + 1);
    }
    let (hour, minute, second) = (time / 3_600_000, time / 60_000 % 60, time / 1000 % 60);
    format!(
        "{year}-{month:02}-{:02} {hour:02}:{minute:02}:{second:02}.{:03}",
        day + 1,
        time % 1000
    )
}
