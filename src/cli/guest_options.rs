//! The options of every command that runs guest code.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Failure;
use super::outputs::Guard;
use super::program::Program;
use crate::toolchain::Build;
use crate::trace::Filter;
use crate::{DeviceFile, HarFile, Mount, Options, OsVersion, Release, TraceFormat, TraceOptions};

#[derive(clap::Args, Clone)]
pub struct GuestOptions {
    /// The objc4 release to model
    #[arg(long, value_name = "RELEASE", default_value_t)]
    runtime: Release,

    /// Really sign and authenticate pointers; otherwise those instructions do nothing
    #[arg(long)]
    pac: bool,

    /// Trace to standard error; KINDS is a list of event names, and of `args`, `asm` and `internal` for more detail
    #[arg(long, value_name = "KINDS", num_args = 0..=1, require_equals = true, default_missing_value = "", value_parser = trace_kinds)]
    trace: Option<String>,

    /// Trace only what matches, as in '-[Cat *]'
    #[arg(long, value_name = "GLOB", allow_hyphen_values = true)]
    only: Vec<String>,

    /// Leave what matches out of the trace
    #[arg(long, value_name = "GLOB", allow_hyphen_values = true)]
    skip: Vec<String>,

    /// Trace the calls of the C functions that match, as in 'CC*' or sub_4f20; alone, it traces nothing else
    #[arg(long, value_name = "GLOB", allow_hyphen_values = true)]
    trace_calls: Vec<String>,

    /// Trace each instruction of the functions or methods that match, with the registers that it changed
    #[arg(long, value_name = "GLOB", allow_hyphen_values = true)]
    trace_instructions: Vec<String>,

    /// Write the blocks that ran to this drcov file, for Lighthouse, Dragon Dance or Cartographer
    #[arg(long, value_name = "FILE")]
    pub drcov: Option<PathBuf>,

    /// Trace to a file
    #[arg(long, value_name = "FILE")]
    trace_out: Option<PathBuf>,

    /// How to write the trace [default: text]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    trace_format: Option<TraceFormat>,

    /// Decides the order of threads and every random number
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Stop after this many of the program's instructions
    #[arg(long, value_name = "INSTRUCTIONS")]
    budget: Option<u64>,

    /// Stop after this much wall-clock time
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Hold every send against the reference model
    #[arg(long)]
    check: bool,

    /// Check every heap access for overflows and for use after free
    #[arg(long)]
    sanitize: bool,

    /// Set a variable in the guest's environment, which holds nothing of the host's
    #[arg(long, value_name = "K=V", value_parser = assignment)]
    env: Vec<(String, String)>,

    /// Load this dylib or source file before the program, as DYLD_INSERT_LIBRARIES does
    #[arg(long, value_name = "FILE")]
    preload: Vec<PathBuf>,

    /// Make a method or C function give a value, as in '+[Kit isLicensed]=YES'
    #[arg(long, value_name = "NAME=EXPR", allow_hyphen_values = true)]
    stub: Vec<String>,

    /// Do not run the +load methods and constructors that match, or those of an image that does
    #[arg(long, value_name = "GLOB")]
    skip_init: Vec<String>,

    /// Show the guest a host file or folder, read-only unless `:rw` follows
    #[arg(long, value_name = "HOST:GUEST[:rw]")]
    mount: Vec<Mount>,

    /// When the guest's clock starts, as in 2030-06-01 or 2030-06-01T14:30+02:00 [default: 2025-01-01]
    #[arg(long, value_name = "TIME", value_parser = moment)]
    clock: Option<SystemTime>,

    /// Answer the guest's requests from this HAR file; any other fails as offline
    #[arg(long, value_name = "FILE")]
    har: Option<PathBuf>,

    /// Log the guest's requests, with their bodies, to this HAR file
    #[arg(long, value_name = "FILE")]
    pub har_out: Option<PathBuf>,

    #[command(flatten)]
    device: DeviceOptions,
}

#[derive(clap::Args, Clone)]
pub struct DeviceOptions {
    /// What `@available`, NSProcessInfo and UIDevice answer [default: that of --device, or 26.0]
    #[arg(long, value_name = "V")]
    os_version: Option<OsVersion>,

    /// Change fields of the device's profile, which `objemu device` prints
    #[arg(long, value_name = "FILE")]
    device: Option<PathBuf>,
}

impl DeviceOptions {
    pub fn read(&self) -> Result<(Option<DeviceFile>, OsVersion), Failure> {
        let file = self.device.as_ref().map(DeviceFile::read).transpose();
        let file = file.map_err(Failure::usage)?;
        let version = self.os_version.or_else(|| file.as_ref()?.os_version());
        Ok((file, version.unwrap_or_default()))
    }
}

impl GuestOptions {
    /// Holds what these options read and write. A command adds the rest.
    pub fn guard(&self) -> Guard {
        let mut guard = Guard::default();
        guard.add_program(&self.preload, Build::default());
        guard.inputs.add(self.mount.iter().map(|mount| &mount.host));
        guard.inputs.add(&self.device.device);
        guard.inputs.add_stubs(&self.stub);
        guard.inputs.add(&self.har);
        guard.add_outputs(&self.trace_out);
        guard.add_outputs(&self.har_out);
        guard.add_outputs(&self.drcov);
        guard
    }

    pub fn into_options(self) -> Result<Options, Failure> {
        if self.pac && self.runtime == Release::V646 {
            return Err(Failure::usage(
                "--pac needs a release that has pointer authentication: 756 or later",
            ));
        }
        let (device, os_version) = self.device.read()?;
        let har = self.har.map(HarFile::read).transpose();
        let har = har.map_err(Failure::usage)?;
        let libraries = self.preload.into_iter().map(Program::prepare_library);
        let libraries = libraries.collect::<Result<Vec<_>, _>>()?;
        let is_filtered = !self.only.is_empty() || !self.skip.is_empty();
        let has_functions = !self.trace_calls.is_empty() || !self.trace_instructions.is_empty();
        let kinds = (self.trace).or((has_functions && !is_filtered).then(|| "call".to_owned()));
        let is_traced = kinds.is_some()
            || self.trace_out.is_some()
            || self.trace_format.is_some()
            || is_filtered;
        Ok(Options {
            preload: libraries
                .iter()
                .map(|library| library.path.clone())
                .collect(),
            _preload_folders: libraries
                .into_iter()
                .filter_map(|library| library.folder.map(Arc::new))
                .collect(),
            runtime: self.runtime,
            pac: self.pac,
            seed: self.seed,
            budget: self.budget,
            timeout: self.timeout,
            check: self.check,
            sanitize: self.sanitize,
            env: self.env,
            mounts: self.mount,
            har,
            har_out: self.har_out.map(super::logs::shared_requests),
            drcov: self.drcov.map(super::logs::shared_coverage),
            stubs: self.stub,
            skip_init: self.skip_init,
            os_version,
            clock: self.clock,
            device,
            trace: is_traced.then(|| TraceOptions {
                kinds: kinds.unwrap_or_default(),
                calls: self.trace_calls,
                instructions: self.trace_instructions,
                only: self.only,
                skip: self.skip,
                format: self.trace_format.unwrap_or_default(),
                file: self.trace_out,
                keep_events: false,
            }),
            ..Options::default()
        })
    }
}

fn trace_kinds(text: &str) -> Result<String, String> {
    Filter::new(text, &[], &[]).map(|_| text.to_owned())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .trim()
        .parse()
        .map_err(|_| "expected a number of seconds")?;
    Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string())
}

/// In UTC, unless it has an offset.
fn moment(text: &str) -> Result<SystemTime, String> {
    let text = text.trim();
    let in_utc = |_| TimeZone::UTC.to_timestamp(text.parse()?);
    let moment = text.parse::<Timestamp>().or_else(in_utc).ok();
    let nanoseconds = moment.and_then(|it| it.as_nanosecond().try_into().ok());
    let time = nanoseconds.map(|it| SystemTime::UNIX_EPOCH + Duration::from_nanos(it));
    time.ok_or_else(|| "expected a time from 1970 to 2100, as in 2030-06-01T14:30Z".to_owned())
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}
