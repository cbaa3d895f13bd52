//! Runs real arm64 Objective-C binaries with no Mac, device or Apple file.
//!
//! An [`Emulator`] is one guest process, made from a Mach-O file or a bundle and some [`Options`].
//! It is deterministic, and sees nothing of the host but what the options grant. To make a binary
//! from sources, use the `objemu cc` command.
//!
//! # Running a program
//!
//! A guest that dies gives an [`Error`], whose [`FaultKind`] is the cause.
//!
//! ```no_run
//! use objemu::{Emulator, FaultKind, Options, Release, TraceOptions};
//!
//! let mut trace = TraceOptions::default();
//! trace.only.push("-[Cat *]".into());
//!
//! let mut options = Options::default();
//! options.runtime = Release::V951;
//! options.budget = Some(1_000_000);
//! options.trace = Some(trace);
//!
//! match Emulator::load("cat", options)?.run() {
//!     Ok(status) => println!("exited with {status}"),
//!     Err(error) if error.kind() == FaultKind::Budget => println!("still running"),
//!     Err(error) => eprintln!("{error}"),
//! }
//! # Ok::<(), objemu::Error>(())
//! ```
//!
//! # Calling and hooking
//!
//! [`Emulator::call`] and [`Emulator::eval`] send messages. A [`Guest`] also calls functions, makes
//! blocks, reaches memory and sets hooks, from outside or from within a hook. All of them speak in
//! [`Value`]s. The library here is the package's `guest/examples/shop.m`.
//!
//! ```no_run
//! use objemu::{Emulator, Options, Value};
//!
//! let mut emulator = Emulator::load("libshop.dylib", Options::default())?;
//! emulator.guest().hook("taxRate", Some("double (void)"), |call| match call.original()? {
//!     Value::Float(rate) => Ok(Some((2.0 * rate).into())),
//!     _ => Ok(None),
//! })?;
//! let shop = emulator.call(&Value::class("Shop"), "new", &[])?;
//! let price = emulator.call(&shop, "priceOf:count:", &["tea".into(), 2.into()])?;
//! assert_eq!(price, Value::Float(900.0));
//! # Ok::<(), objemu::Error>(())
//! ```
//!
//! # Trying many inputs
//!
//! [`Emulator::reset`] goes back to the last [`Emulator::checkpoint`], even after a crash.
//!
//! ```no_run
//! use objemu::{Emulator, Options};
//!
//! let mut emulator = Emulator::load("libshop.dylib", Options::default())?;
//! let shop = emulator.eval("[Shop new]")?;
//! emulator.checkpoint()?;
//! for item in ["tea", "", "\u{1f375}"] {
//!     println!("{:?}", emulator.call(&shop, "unitPriceOf:", &[item.into()]));
//!     emulator.reset()?;
//! }
//! # Ok::<(), objemu::Error>(())
//! ```
//!
//! # Building
//!
//! The crate compiles Unicorn, which takes a C compiler, make, cmake, pkg-config and libclang.
//! Where a Unicorn is installed already, set `UNICORN_NO_PKG_CONFIG=1`.
//!
//! The crate installs no signal handler. It does set the global allocator: see [`Allocator`].

#![deny(missing_docs, unsafe_code)]

mod apple_api;
mod audit;
mod bundle;
#[doc(hidden)]
pub mod cli;
mod crash;
mod debugger;
mod device;
mod dyld;
mod emulator;
mod encoding;
mod expr;
mod files;
mod frameworks;
mod fuzz;
mod har;
mod inspect;
mod libraries;
mod libsystem;
mod llvm;
mod machine;
mod macho;
mod model;
mod objc;
mod options;
mod project;
mod report;
mod snapshot;
mod static_code;
mod testing;
mod toolchain;
mod trace;
mod unwind;
mod vfs;

pub use crash::Error;
pub use device::{DeviceFile, OsVersion};
pub use emulator::{Call, Emulator, Event, Guest, Hook};
pub use expr::{Copying, Object, Out, Value};
#[cfg(fuzzing)]
pub use fuzz::parsers::Parser;
pub use har::{HarFile, HarLog};
pub use machine::{Allocator, FaultKind, interrupt};
pub use objc::Release;
pub use options::{Options, TraceOptions};
pub use trace::{DrcovLog, TraceFormat};
pub use vfs::Mount;

/// For `tests/sdk`: where the Rust functions of objemu's classes disagree with the headers.
#[doc(hidden)]
pub fn class_mistakes() -> Vec<String> {
    objc::class_mistakes(&frameworks::kits::with_all(emulator::with_xctest(
        emulator::system_libraries(),
    )))
}
