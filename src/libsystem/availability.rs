//! The version of the system that the guest believes it runs on.

use std::fmt;
use std::str::FromStr;

use crate::dyld::Exports;
use crate::machine::{Machine, Result};

/// What `@available` and `NSProcessInfo` answer, such as `17.4.1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct OsVersion {
    /// The first number.
    pub major: u32,
    /// The second number.
    pub minor: u32,
    /// The third number.
    pub patch: u32,
}

/// Since 26, macOS and iOS share their version numbers, so this one suits both.
impl Default for OsVersion {
    fn default() -> Self {
        Self {
            major: 26,
            minor: 0,
            patch: 0,
        }
    }
}

impl FromStr for OsVersion {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let numbers: Option<Vec<u32>> = text
            .trim()
            .split('.')
            .map(|part| part.parse().ok())
            .collect();
        let (major, minor, patch) = match numbers.as_deref() {
            Some(&[major]) => (major, 0, 0),
            Some(&[major, minor]) => (major, minor, 0),
            Some(&[major, minor, patch]) => (major, minor, patch),
            _ => return Err("expected a version such as 17 or 14.4.1".into()),
        };
        Ok(Self {
            major,
            minor,
            patch,
        })
    }
}

impl fmt::Display for OsVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)?;
        if self.patch != 0 {
            write!(f, ".{}", self.patch)?;
        }
        Ok(())
    }
}

pub fn os_version(m: &Machine) -> OsVersion {
    m.state().copied().unwrap_or_default()
}

pub fn exports(e: &mut Exports) {
    e.function("__isOSVersionAtLeast", is_at_least);
    e.function(
        "__isPlatformVersionAtLeast",
        |m: &mut Machine, _platform: u32, major, minor, patch| is_at_least(m, major, minor, patch),
    );
    e.function("_availability_version_check", check_versions);
}

fn is_at_least(m: &mut Machine, major: u32, minor: u32, patch: u32) -> Result<i32> {
    Ok((os_version(m)
        >= OsVersion {
            major,
            minor,
            patch,
        })
    .into())
}

/// Each entry is a platform and a packed version. The caller's own platform comes first.
fn check_versions(m: &mut Machine, count: u32, entries: u64) -> Result<i32> {
    if count == 0 {
        return Ok(1);
    }
    let [_platform, version]: [u32; 2] = m.mem.read(entries)?;
    is_at_least(m, version >> 16, version >> 8 & 0xff, version & 0xff)
}
