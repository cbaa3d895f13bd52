//! `NSLog`.

use jiff::Timestamp;
use rustc_hash::FxHashSet;

use super::string::formatted;
use crate::dyld::Exports;
use crate::libsystem::{self, PID, pthread::MAIN_THREAD_NUMBER};
use crate::machine::{Machine, Result, VaList, Variadic};
use crate::objc::{self, Id};
use crate::trace::Stream;

/// What has stood before each line. Kept only once a tool has asked for this state.
#[derive(Clone, Default)]
pub struct Stamps(pub FxHashSet<Vec<u8>>);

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
    let now = Timestamp::from_nanosecond(libsystem::wall_clock(m).into()).unwrap_or(Timestamp::MAX);
    let time = now.strftime("%F %T%.3f");
    let name = libsystem::program_name(m)?.text(m)?;
    let thread = MAIN_THREAD_NUMBER + u64::from(m.thread_id().0);
    let message = message.strip_suffix('\n').unwrap_or(message);
    let stamp = format!("{time} {name}[{PID}:{thread}]");
    let line = format!("{stamp} {message}\n");
    if m.state::<Stamps>().is_some() {
        m.state_mut::<Stamps>().0.insert(stamp.into_bytes());
    }
    m.write_output(Stream::Stderr, line.as_bytes())
}
