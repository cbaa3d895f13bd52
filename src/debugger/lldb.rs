//! The packets of Apple's debugserver by which lldb learns the platform and finds the images.

use gdbstub::common::Signal;
use goblin::mach::cputype::{CPU_SUBTYPE_ARM64_E, CPU_TYPE_ARM64};
use goblin::mach::header::MH_MAGIC_64;
use serde_json::{Value, json};

use super::control::{Halt, Reason};
use super::expressions;
use super::halted::Halted;
use super::libraries::Library;
use super::target::{Ended, Guest};
use super::wire::hex;
use crate::device::OsVersion;
use crate::dyld;
use crate::libsystem::PID;
use crate::machine::Protection;
use crate::machine::layout::PAGE_SIZE;
use crate::macho::Platform;

const ERROR: &str = "E01";

/// `None` leaves the packet to gdbstub.
pub fn answer(guest: &Guest, packet: &str) -> Result<Option<String>, Ended> {
    Ok(Some(match packet {
        "qHostInfo" => format!(
            "{}{}addressing_bits:47;vm-page-size:{PAGE_SIZE};",
            guest.ask(|halted| describe_platform(halted, |number| number.to_string()))?,
            guest.ask(describe_system)?
        ),
        "qProcessInfo" => format!(
            "pid:{PID:x};{}",
            guest.ask(|halted| describe_platform(halted, |number| format!("{number:x}")))?
        ),
        // On iOS, lldb trusts no other server to write all registers at once, and so would fail to
        // restore them after an expression.
        "qGDBServerVersion" => "name:debugserver;version:310.2;".to_owned(),
        "jGetLoadedDynamicLibrariesInfos:" => "OK".to_owned(),
        _ if packet.starts_with("jGetLoadedDynamicLibrariesInfos:") => {
            let libraries = guest.ask(|halted| halted.libraries.all())?;
            let images: Vec<_> = libraries.iter().map(describe_library).collect();
            json!({ "images": images }).to_string()
        }
        _ if packet.starts_with("_M") => {
            allocate(guest, &packet[2..])?.map_or(ERROR.to_owned(), |at| format!("{at:x}"))
        }
        _ => return Ok(None),
    }))
}

/// lldb waits for the outcome of a kill, which gdbstub does not send.
pub fn last_words(packet: &str) -> Option<String> {
    (packet == "k").then(|| format!("X{:02x}", Signal::SIGKILL.0))
}

/// What the report of a death says besides its signal.
pub fn death_fields(signal: u8) -> String {
    let text = format!("Terminated due to signal {signal}");
    format!(";description:{};", hex(&text))
}

fn describe_system(halted: &mut Halted) -> String {
    let platform = dyld::main_image(halted.m).map(|image| image.file.platform);
    // For an older system than these, lldb looks for the images in dyld's memory and asks us nothing.
    let (major, minor) = match platform {
        Ok(Platform::WatchOs | Platform::WatchOsSimulator) => (3, 0),
        Ok(Platform::VisionOs | Platform::VisionOsSimulator) => (1, 0),
        Ok(Platform::MacOs | Platform::Other(_)) => (10, 12),
        _ => (10, 0),
    };
    let oldest = OsVersion {
        major,
        minor,
        patch: 0,
    };
    let device = halted.m.device();
    let version = device.system_version.max(oldest);
    format!(
        "os_version:{}.{}.{};os_build:{};",
        version.major,
        version.minor,
        version.patch,
        hex(&device.system_build)
    )
}

fn describe_platform(halted: &mut Halted, number: fn(u32) -> String) -> String {
    let Ok(image) = dyld::main_image(halted.m) else {
        return String::new();
    };
    let system = match image.file.platform {
        Platform::MacOs | Platform::Other(_) => "macosx",
        Platform::MacCatalyst => "maccatalyst",
        Platform::Ios => "ios",
        Platform::IosSimulator => "iossimulator",
        Platform::TvOs => "tvos",
        Platform::TvOsSimulator => "tvossimulator",
        Platform::WatchOs => "watchos",
        Platform::WatchOsSimulator => "watchossimulator",
        Platform::VisionOs => "xros",
        Platform::VisionOsSimulator => "xrsimulator",
    };
    let subtype = if image.file.arm64e {
        CPU_SUBTYPE_ARM64_E
    } else {
        0
    };
    format!(
        "cputype:{};cpusubtype:{};ostype:{system};vendor:apple;endian:little;ptrsize:8;",
        number(CPU_TYPE_ARM64),
        number(subtype)
    )
}

/// lldb reads the rest from the file. It wants every key, but uses these only to place segments.
fn describe_library(library: &Library) -> Value {
    let segments = library.segments.iter().map(|(name, addresses)| {
        let size = addresses.end.wrapping_sub(addresses.start);
        json!({
            "name": name, "vmaddr": addresses.start, "vmsize": size,
            "fileoff": 0, "filesize": size, "maxprot": Protection::all().bits(),
        })
    });
    json!({
        "load_address": library.base,
        "mod_date": 0,
        "pathname": library.path.to_string_lossy(),
        "uuid": "",
        "mach_header": {
            "magic": MH_MAGIC_64, "cputype": CPU_TYPE_ARM64, "cpusubtype": 0,
            "filetype": library.file_type,
        },
        "segments": segments.collect::<Vec<_>>(),
    })
}

/// The request is a size and some of `rwx`.
fn allocate(guest: &Guest, request: &str) -> Result<Option<u64>, Ended> {
    let (size, letters) = request.split_once(',').unwrap_or_default();
    let Ok(size) = u64::from_str_radix(size, 16) else {
        return Ok(None);
    };
    let mut protection = Protection::READ;
    protection.set(Protection::WRITE, letters.contains('w'));
    protection.set(Protection::EXECUTE, letters.contains('x'));
    guest.ask(move |halted| expressions::allocate(halted.m, size, protection))
}

/// What a stop reply says besides its signal and thread.
pub fn stop_fields(halt: &Halt) -> String {
    let mut fields = match &halt.reason {
        Reason::Breakpoint => "reason:breakpoint;".to_owned(),
        Reason::Step => "reason:trace;".to_owned(),
        Reason::Described(_, text) => format!("reason:exception;description:{};", hex(text)),
        Reason::Start | Reason::Interrupt | Reason::NewCode => String::new(),
    };
    if halt.libraries_changed {
        fields += "library:;";
    }
    fields
}
