//! The `OBJC_*` environment variables, and the lines that libobjc writes to standard error.

use std::fmt::Display;

use bitflags::bitflags;

use super::runtime::profile;
use crate::dyld;
use crate::libsystem::PID;
use crate::machine::{Machine, Result, Stop};
use crate::trace::{Stream, printable};

bitflags! {
    /// Each is named as its variable is, after `OBJC_`.
    #[derive(Debug, Clone, Copy, Default)]
    pub struct Env: u64 {
        const PRINT_IMAGES = 1 << 0;
        const PRINT_CLASS_SETUP = 1 << 1;
        const PRINT_LOAD_METHODS = 1 << 2;
        const PRINT_INITIALIZE_METHODS = 1 << 3;
        const PRINT_PROTOCOL_SETUP = 1 << 4;
        const PRINT_IVAR_SETUP = 1 << 5;
        const PRINT_RESOLVED_METHODS = 1 << 6;
        const PRINT_REPLACED_METHODS = 1 << 7;
        const PRINT_CACHE_SETUP = 1 << 8;
        const PRINT_CXX_CTORS = 1 << 9;
        const PRINT_CUSTOM_RR = 1 << 10;
        const PRINT_CUSTOM_AWZ = 1 << 11;
        const PRINT_CUSTOM_CORE = 1 << 12;
        const PRINT_FUTURE_CLASSES = 1 << 13;
        const PRINT_EXCEPTIONS = 1 << 14;
        const PRINT_EXCEPTION_THROW = 1 << 15;
        const DEBUG_NONFRAGILE_IVARS = 1 << 16;
        const DEBUG_MISSING_POOLS = 1 << 17;
        const DEBUG_POOL_ALLOCATION = 1 << 18;
        const DEBUG_DUPLICATE_CLASSES = 1 << 19;
        const DEBUG_NIL_SYNC = 1 << 20;
        const DEBUG_SYNC_ERRORS = 1 << 21;
        const DEBUG_WEAK_ERRORS = 1 << 22;
        const DEBUG_DONT_CRASH = 1 << 40;
        const PRINT_RAW_ISA = 1 << 41;
        const DISABLE_TAGGED_POINTERS = 1 << 23;
        const DISABLE_TAG_OBFUSCATION = 1 << 24;
        const DISABLE_NONPOINTER_ISA = 1 << 25;
        const DISABLE_AUTORELEASE_COALESCING = 1 << 26;
        const DISABLE_AUTORELEASE_COALESCING_LRU = 1 << 27;
    }
}

#[derive(Clone, Copy, Default)]
struct Settings {
    on: Env,
    fatal: Env,
}

fn is_any_of(m: &Machine, value: &str, words: &[&str]) -> bool {
    profile(m).wording.lenient_options && words.iter().any(|word| value.eq_ignore_ascii_case(word))
}

fn makes_switch_fatal(m: &Machine, value: &str) -> bool {
    is_any_of(m, value, &["fatal", "halt"])
}

/// Whether the release takes this value of an `OBJC_*` variable for a yes.
pub fn turns_switch_on(m: &Machine, value: &str) -> bool {
    const FAULTS: [&str; 3] = ["fault", "stochastic-fault", "stochasticFault"];
    value == "YES"
        || makes_switch_fatal(m, value)
        || is_any_of(m, value, &["yes", "true", "on", "y", "1", "warn"])
        || is_any_of(m, value, &FAULTS)
}

/// `environ_init`.
pub fn read_environment(m: &mut Machine) -> Result<()> {
    let mut settings = Settings::default();
    let (mut debugs_heap, mut mentioned) = (false, Env::empty());
    for index in 0.. {
        let entry = dyld::program_vars(m).envp.at(index).read(m)?;
        if entry.is_null() {
            break;
        }
        let entry = entry.text(m)?;
        // libobjc's own spelling, which makes no zombies.
        debugs_heap |= (entry.strip_prefix("NSZombiesEnabled="))
            .is_some_and(|value| value.starts_with(['Y', 'y']));
        let Some((name, value)) = entry
            .strip_prefix("OBJC_")
            .and_then(|rest| rest.split_once('='))
        else {
            continue;
        };
        let option = Env::from_name(name).unwrap_or_default();
        mentioned |= option;
        settings.fatal.set(option, makes_switch_fatal(m, value));
        settings.on.set(option, turns_switch_on(m, value));
    }
    if debugs_heap {
        settings.on |= Env::DEBUG_POOL_ALLOCATION - mentioned;
    }
    *m.state_mut() = settings;
    Ok(())
}

#[inline]
pub fn is_set(m: &Machine, option: Env) -> bool {
    m.state::<Settings>()
        .is_some_and(|settings| settings.on.intersects(option))
}

pub fn turn_on(m: &mut Machine, option: Env) {
    m.state_mut::<Settings>().on |= option;
}

/// Whether the option asks for its warning to end the process.
pub fn is_fatal(m: &Machine, option: Env) -> bool {
    m.state::<Settings>()
        .is_some_and(|settings| settings.fatal.intersects(option))
}

/// `_objc_inform`. Some of Apple's lines end in a newline of their own, which leaves a blank line.
pub fn inform(m: &mut Machine, line: impl Display) -> Result<()> {
    let line = line.to_string();
    let (line, blank) = line
        .strip_suffix('\n')
        .map_or((line.as_str(), ""), |line| (line, "\n"));
    m.write_output(
        Stream::Stderr,
        format!("objc[{PID}]: {}\n{blank}", printable(line)).as_bytes(),
    )
}

/// Writes the line that `describe` builds, if `option` is set.
#[inline]
pub fn print(
    m: &mut Machine,
    option: Env,
    describe: impl FnOnce(&Machine) -> Result<String>,
) -> Result<()> {
    if !is_set(m, option) {
        return Ok(());
    }
    let line = describe(m)?;
    inform(m, line)
}

/// For misuse that Apple's runtime reports and survives: its line, then where the guest is.
pub fn warn(m: &mut Machine, line: impl Display) -> Result<()> {
    inform(m, line)?;
    for frame in m.describe_backtrace(&m.backtrace()) {
        m.write_output(
            Stream::Stderr,
            format!("objemu:   {}\n", printable(&frame)).as_bytes(),
        )?;
    }
    Ok(())
}

/// `_objc_fatal`.
#[cold]
pub fn fatal(m: &mut Machine, line: impl Display) -> Stop {
    if let Err(stop) = inform(m, &line) {
        return stop;
    }
    if is_set(m, Env::DEBUG_DONT_CRASH) {
        return inform(m, "HALTED").err().unwrap_or(Stop::Exit(1));
    }
    Stop::abort(line.to_string())
}
