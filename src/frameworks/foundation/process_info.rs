//! NSProcessInfo.

use bytemuck::{Pod, Zeroable};

use super::dictionary::new_dictionary;
use super::string::{new_string, string_constant};
use crate::dyld::{self, Exports};
use crate::frameworks::support::objects::{new_instance, singleton};
use crate::frameworks::support::text::new_strings;
use crate::libsystem::{self, HOST_NAME, MEMORY_SIZE, PID, PROCESSOR_COUNT, USER_NAME};
use crate::machine::{Machine, Result, Shape, Value};
use crate::objc::{self, Class, ClassBuilder, Id, define_class};

objc::state!(
    struct ProcessInfo {
        #[strong]
        name: Id,
    }
);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Version([i64; 3]);

impl Value for Version {
    const SHAPE: Shape = Shape::Struct { size: 24 };
    const ENCODING: &'static str = "{?=qqq}";
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSProcessInfo", Some("NSObject"), |c| {
        describe_process(c);
        describe_system(c);
    });
    for name in [
        "NSProcessInfoPowerStateDidChangeNotification",
        "NSProcessInfoThermalStateDidChangeNotification",
    ] {
        string_constant(e, name, name);
    }
}

fn describe_process(c: &mut ClassBuilder) {
    c.state::<ProcessInfo>();
    c.class_method("processInfo", |m: &mut Machine, _: Class| {
        singleton(m, "NSProcessInfo", |m| new_instance(m, "NSProcessInfo"))
    });
    c.method("arguments", |m: &mut Machine, _: Id| {
        let vars = dyld::program_vars(m);
        let arguments = (0..vars.argc as u64).map(|index| vars.argv.at(index).read(m)?.text(m));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        new_strings(m, &arguments)
    });
    c.method("environment", |m: &mut Machine, _: Id| {
        let mut entries = Vec::new();
        for entry in libsystem::environment(m)? {
            if let Some((name, value)) = entry.text(m)?.split_once('=') {
                entries.push((new_string(m, name)?, new_string(m, value)?));
            }
        }
        new_dictionary(m, &entries)
    });
    c.method("processName", |m: &mut Machine, this: Id| {
        if ProcessInfo::name.get(m, this)?.is_nil() {
            let name = libsystem::program_name(m)?.text(m)?;
            ProcessInfo::name.set_text(m, this, Some(&name))?;
        }
        ProcessInfo::name.get(m, this)
    });
    c.method("setProcessName:", |m: &mut Machine, this: Id, name: Id| {
        ProcessInfo::name.set_copy(m, this, name)
    });
    c.method("processIdentifier", |_: &mut Machine, _: Id| Ok(PID));
    c.method("globallyUniqueString", |m: &mut Machine, _: Id| {
        let digits = format!("{:032X}", libsystem::entropy(m).u128(..));
        let uuid = [0..8, 8..12, 12..16, 16..20, 20..32]
            .map(|part| &digits[part])
            .join("-");
        let time = libsystem::uptime(m);
        new_string(m, &format!("{uuid}-{PID}-{time:016X}"))
    });
    // The system never sleeps, and never ends a process by itself, so these requests always hold.
    for selector in ["disableSuddenTermination", "enableSuddenTermination"] {
        c.method(selector, |_: &mut Machine, _: Id| Ok(()));
    }
    for selector in [
        "disableAutomaticTermination:",
        "enableAutomaticTermination:",
        "endActivity:",
    ] {
        c.method(selector, |_: &mut Machine, _: Id, _: Id| Ok(()));
    }
    c.method(
        "beginActivityWithOptions:reason:",
        |m: &mut Machine, _: Id, _: u64, _: Id| new_instance(m, "NSObject"),
    );
    c.method(
        "performActivityWithOptions:reason:usingBlock:",
        |m: &mut Machine, _: Id, _: u64, _: Id, block: Id| {
            objc::with_pool(m, |m| libsystem::block::invoke::<()>(m, block.0, ()))
        },
    );
}

fn version(m: &Machine) -> [i64; 3] {
    let version = libsystem::os_version(m);
    [version.major, version.minor, version.patch].map(i64::from)
}

fn describe_system(c: &mut ClassBuilder) {
    for (selector, text) in [
        ("hostName", HOST_NAME),
        ("userName", USER_NAME),
        ("fullUserName", USER_NAME),
    ] {
        c.method(selector, move |m: &mut Machine, _: Id| new_string(m, text));
    }
    for selector in ["processorCount", "activeProcessorCount"] {
        c.method(selector, |_: &mut Machine, _: Id| {
            Ok(u64::from(PROCESSOR_COUNT))
        });
    }
    c.method("physicalMemory", |_: &mut Machine, _: Id| Ok(MEMORY_SIZE));
    c.method("systemUptime", |m: &mut Machine, _: Id| {
        Ok(libsystem::uptime(m) as f64 / 1e9)
    });
    c.method("operatingSystemVersion", |m: &mut Machine, _: Id| {
        Ok(Version(version(m)))
    });
    c.method(
        "isOperatingSystemAtLeastVersion:",
        |m: &mut Machine, _: Id, least: Version| Ok(version(m) >= least.0),
    );
    c.method("operatingSystemVersionString", |m: &mut Machine, _: Id| {
        let text = match version(m) {
            [major, minor, 0] => format!("{major}.{minor}"),
            [major, minor, patch] => format!("{major}.{minor}.{patch}"),
        };
        new_string(m, &format!("Version {text} (Build objemu)"))
    });
    c.method("thermalState", |_: &mut Machine, _: Id| Ok(0i64));
    for selector in ["isLowPowerModeEnabled", "isMacCatalystApp", "isiOSAppOnMac"] {
        c.method(selector, |_: &mut Machine, _: Id| Ok(false));
    }
}
