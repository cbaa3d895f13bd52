//! The debugging variables that a device honours: each works, or stops the run by name. Those of
//! libobjc that work are in `objc/log.rs`.

use std::ops::RangeInclusive;

use crate::frameworks::foundation;
use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Zombies};
use crate::options::Options;

const EVERY_RELEASE: RangeInclusive<u32> = 0..=u32::MAX;

/// libobjc's switches that do something on arm64 and nothing here, with the releases that have them.
const MISSING_SWITCHES: [(&str, RangeInclusive<u32>); 8] = [
    ("OBJC_PRINT_IMAGE_TIMES", 756..=818),
    ("OBJC_PRINT_PREOPTIMIZATION", EVERY_RELEASE),
    ("OBJC_PRINT_ALT_HANDLERS", EVERY_RELEASE),
    ("OBJC_PRINT_DEPRECATION_WARNINGS", EVERY_RELEASE),
    ("OBJC_PRINT_POOL_HIGHWATER", EVERY_RELEASE),
    ("OBJC_DEBUG_ALT_HANDLERS", EVERY_RELEASE),
    ("OBJC_DEBUG_SCRIBBLE_CACHES", 951..=u32::MAX),
    ("OBJC_DEBUG_SCAN_WEAK_TABLES", 951..=u32::MAX),
];

pub(super) fn apply(m: &mut Machine, options: &Options) -> Result<()> {
    let release = options.runtime.to_string().parse().unwrap_or(u32::MAX);
    for (name, value) in &options.env {
        if let Some(advice) = advice_if_missing(m, release, name, value) {
            return Err(Stop::unimplemented(format!("the variable {name}{advice}")));
        }
    }
    let value = |name: &str| {
        let (_, value) = options.env.iter().find(|(other, _)| other == name)?;
        Some(value.as_str())
    };
    if value("NSZombieEnabled").is_some_and(means_yes) {
        let zombies = Zombies {
            are_freed: value("NSDeallocateZombies").is_some_and(means_yes),
            log: foundation::log::log,
        };
        objc::enable_zombies(m, zombies);
    }
    // libmalloc asks only whether these are set.
    if (value("MallocScribble").or(value("MallocPreScribble"))).is_some() {
        m.scribble_on_heap(value("MallocScribble").is_some());
    }
    Ok(())
}

/// As CoreFoundation reads a value.
fn means_yes(value: &str) -> bool {
    value.starts_with(['Y', 'y'])
}

/// What to add to the name of a variable that objemu would otherwise ignore.
fn advice_if_missing(m: &Machine, release: u32, name: &str, value: &str) -> Option<&'static str> {
    match name {
        "MallocGuardEdges"
        | "MallocCheckHeapStart"
        | "MallocStackLogging"
        | "MallocStackLoggingNoCompact" => Some("; use --sanitize"),
        "DYLD_INSERT_LIBRARIES" => Some("; use --preload"),
        "NSObjCMessageLoggingEnabled" => means_yes(value).then_some("; use --trace=send"),
        "NSDebugEnabled" => means_yes(value).then_some(""),
        "MallocErrorAbort" | "MallocHelp" | "MallocLogFile" => Some(""),
        "OBJC_HELP" | "OBJC_PRINT_OPTIONS" => Some(""),
        "OBJC_DEBUG_POOL_DEPTH" => (release >= 818).then_some(""),
        _ if name.starts_with("DYLD_") => Some(""),
        _ => (MISSING_SWITCHES.iter())
            .any(|(switch, releases)| *switch == name && releases.contains(&release))
            .then_some("")
            .filter(|_| objc::turns_switch_on(m, value)),
    }
}
