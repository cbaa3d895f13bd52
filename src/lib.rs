//! Runs real arm64 Objective-C binaries with no Mac, device or Apple file.
//!
//! ```no_run
//! use objemu::{Emulator, Options};
//!
//! let mut options = Options::default();
//! options.budget = Some(1_000_000);
//! let status = Emulator::load("cat", options)?.run()?;
//! # Ok::<(), objemu::Error>(())
//! ```

#![deny(missing_docs, unsafe_code)]

mod bundle;
#[doc(hidden)]
pub mod cli;
mod crash;
mod debugger;
mod dyld;
mod emulator;
mod encoding;
mod expr;
mod files;
mod foundation;
mod fuzz;
mod inspect;
mod libsystem;
mod machine;
mod macho;
mod model;
mod objc;
mod options;
mod report;
mod snapshot;
mod toolchain;
mod trace;
mod unwind;
mod vfs;

pub use crash::Error;
pub use emulator::Emulator;
pub use expr::{Object, Value};
pub use libsystem::OsVersion;
pub use machine::FaultKind;
pub use objc::Release;
pub use options::{Options, TraceOptions};
pub use trace::TraceFormat;
pub use vfs::Mount;
