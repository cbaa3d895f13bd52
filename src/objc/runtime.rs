//! The runtime's fixed settings, and `_objc_init`.

use super::frames::{self, Step};
use super::messenger::{self, Messenger};
use super::profile::{self, Profile, Release};
use super::types::Class;
use super::zombies::Zombies;
use super::{host_class, load, log, read_images, tagged};
use crate::dyld::{self, ObjcCallbacks};
use crate::machine::{Machine, Result, Stop};
use crate::macho::{Image, Platform};
use crate::trace::Event;

/// Written only before guest code runs.
#[derive(Clone, Copy)]
pub struct Runtime {
    pub release: Release,
    pub profile: Profile,
    pub messenger: Messenger,
    pub tag_tables: u64,
    pub empty_cache: u64,
    pub ns_object: Class,
    /// Whether the guest expects the function pointers that it is given to be signed.
    pub is_arm64e: bool,
    pub zombies: Option<Zombies>,
}

static UNCONFIGURED: Runtime = Runtime {
    release: Release::V781,
    profile: profile::V781,
    messenger: Messenger::UNASSEMBLED,
    tag_tables: 0,
    empty_cache: 0,
    ns_object: Class::NIL,
    is_arm64e: false,
    zombies: None,
};

impl Default for Runtime {
    fn default() -> Self {
        UNCONFIGURED
    }
}

#[inline(always)]
pub fn runtime(m: &Machine) -> &Runtime {
    m.state().unwrap_or(&UNCONFIGURED)
}

#[inline(always)]
pub fn profile(m: &Machine) -> &Profile {
    &runtime(m).profile
}

/// Chooses the profile and assembles the messenger, before any image is bound.
pub fn configure(m: &mut Machine, release: Release, main: &Image, pac: bool) -> Result<()> {
    let profile = Profile::new(release, main, pac).ok_or_else(|| {
        Stop::cannot_load(format!("objc4-{release} has no pointer authentication"))
    })?;
    if pac {
        m.enable_pointer_signing()?;
    }
    *m.state_mut() = Runtime {
        release,
        profile,
        empty_cache: super::cache::allocate_empty_buckets(m)?,
        tag_tables: tagged::allocate_tables(m)?,
        is_arm64e: main.arm64e,
        ..UNCONFIGURED
    };
    m.state_mut::<Runtime>().messenger = messenger::assemble(m)?;
    m.state_mut::<Runtime>().ns_object = host_class::host_class(m, "NSObject")?;
    Ok(())
}

/// `_objc_init`.
pub fn start(m: &mut Machine) -> Result<()> {
    frames::run(m, Step::Start, [], start_up)
}

fn start_up(m: &mut Machine) -> Result<()> {
    trace_phase(m, "_objc_init")?;
    log::read_environment(m)?;
    super::exceptions::start(m)?;
    super::block_classes::start(m)?;
    super::os_object::start(m);
    crate::libsystem::pthread::on_thread_exit(m, super::pool::drain_thread);
    let callbacks = ObjcCallbacks {
        mapped: read_images::map_images,
        init: load::load_images,
        unmapped: super::unload::unmap_image,
    };
    dyld::register_objc(m, callbacks)
}

/// Whether the program was built with this macOS SDK or this iOS one, or a later one.
pub fn sdk_is_at_least(m: &Machine, macos: (u32, u32), ios: u32) -> Result<bool> {
    let main = dyld::main_image(m)?;
    Ok(match main.file.platform {
        Platform::MacOs => main.file.sdk >= macos.0 << 16 | macos.1 << 8,
        Platform::Ios | Platform::IosSimulator | Platform::TvOs | Platform::TvOsSimulator => {
            main.file.sdk >= ios << 16
        }
        _ => true,
    })
}

pub fn trace_phase(m: &mut Machine, name: &str) -> Result<()> {
    m.trace_as(false, |_| {
        Ok(Event::Phase {
            name: name.to_owned(),
        })
    })
}
