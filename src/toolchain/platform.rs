//! The platform to link for: whichever the compiler recorded in the object files.

use std::fs;
use std::path::PathBuf;

use goblin::mach::MachO;
use goblin::mach::cputype::{CPU_SUBTYPE_ARM64_E, CPU_TYPE_ARM64};
use goblin::mach::load_command::{self as command, CommandVariant};

use super::Error;

/// `LC_BUILD_VERSION`'s platform numbers, with the names that ld64 and `.tbd` files give them.
const NAMES: [(u32, &str, &str); 8] = [
    (command::PLATFORM_MACOS, "macos", "arm64-macos"),
    (command::PLATFORM_IOS, "ios", "arm64-ios"),
    (command::PLATFORM_TVOS, "tvos", "arm64-tvos"),
    (command::PLATFORM_WATCHOS, "watchos", "arm64-watchos"),
    (
        command::PLATFORM_MACCATALYST,
        "mac-catalyst",
        "arm64-maccatalyst",
    ),
    (
        command::PLATFORM_IOSSIMULATOR,
        "ios-simulator",
        "arm64-ios-simulator",
    ),
    (
        command::PLATFORM_TVOSSIMULATOR,
        "tvos-simulator",
        "arm64-tvos-simulator",
    ),
    (
        command::PLATFORM_WATCHOSSIMULATOR,
        "watchos-simulator",
        "arm64-watchos-simulator",
    ),
];

pub struct Platform {
    pub name: &'static str,
    pub stub_target: &'static str,
    pub version: String,
}

impl Platform {
    /// The platform of the first object that names one. The linker judges the files that we cannot read.
    pub fn of(objects: &[PathBuf]) -> Result<Self, Error> {
        for path in objects {
            let bytes = fs::read(path).map_err(Error::reading(path))?;
            let Ok(object) = MachO::parse(&bytes, 0) else {
                continue;
            };
            // lld would accept arm64e objects, and silently leave their pointers unsigned.
            if object.header.cputype != CPU_TYPE_ARM64
                || object.header.cpusubtype() == CPU_SUBTYPE_ARM64_E
            {
                return Err(Error::NotArm64);
            }
            if let Some(platform) = object
                .load_commands
                .iter()
                .find_map(|load| Self::named_by(&load.command))
            {
                return Ok(platform);
            }
        }
        Ok(Self {
            name: "macos",
            stub_target: "arm64-macos",
            version: "13.0".into(),
        })
    }

    fn named_by(load: &CommandVariant) -> Option<Self> {
        let (number, version) = match load {
            CommandVariant::BuildVersion(build) => (build.platform, build.minos),
            CommandVariant::VersionMinIphoneos(min) => (command::PLATFORM_IOS, min.version),
            CommandVariant::VersionMinTvos(min) => (command::PLATFORM_TVOS, min.version),
            CommandVariant::VersionMinWatchos(min) => (command::PLATFORM_WATCHOS, min.version),
            _ => return None,
        };
        let &(_, name, stub_target) = NAMES.iter().find(|known| known.0 == number)?;
        let version = format!(
            "{}.{}.{}",
            version >> 16,
            (version >> 8) & 0xff,
            version & 0xff
        );
        Some(Self {
            name,
            stub_target,
            version,
        })
    }
}
