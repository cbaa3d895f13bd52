//! The public API: load a program, run it, and go back to a checkpoint.

mod calls;
mod debug_variables;
pub mod ending;
mod events;
mod guest;
mod hooks;
pub mod inputs;
mod recovery;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod wild_calls;

use std::path::Path;
use std::rc::Rc;

use crate::crash::{self, Error};
use crate::device::Device;
use crate::dyld::{self, Exports};
use crate::har::HarLog;
use crate::machine::{
    self, Console, Limits, MAIN_STACK_SIZE, Machine, Observer, Sink, Stop, Tracer,
};
use crate::options::{Options, TraceOptions};
use crate::trace::{DrcovLog, Filter, Stream, TraceFile, Writer};
use crate::{bundle, expr, frameworks, libsystem, objc};

pub use events::Event;
pub use guest::Guest;
pub use hooks::{Call, Hook};

/// One guest process. It stays on the thread that made it; make one in each worker.
pub struct Emulator {
    pub(crate) machine: Box<Machine>,
    limits: Limits,
    events: Option<events::Kept>,
    har_out: Option<HarLog>,
    drcov: Option<DrcovLog>,
    /// The files of an `.ipa`, which the guest may read at any time.
    _unpacked: Option<tempfile::TempDir>,
}

/// How far the guest has come. Kept in the machine, so that a reset takes it back.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Loaded,
    Started,
    Ended,
}

/// What objemu's system libraries export to every program.
pub(crate) fn system_libraries() -> Exports {
    // Growing the table would slow every start-up.
    let mut exports = Exports::with_capacity(3500);
    libsystem::exports(&mut exports);
    libsystem::cxxabi::exports(&mut exports);
    objc::exports(&mut exports);
    frameworks::exports(&mut exports);
    exports
}

/// Adds what only a program that uses XCTest, or is being tested, can see.
pub(crate) fn with_xctest(mut exports: Exports) -> Exports {
    frameworks::xctest::exports(&mut exports);
    exports
}

impl Emulator {
    /// Maps a Mach-O file, or that of a `.framework`, `.xcframework`, `.app`, `.bundle` or `.ipa`,
    /// and the libraries that it needs. No guest code runs yet.
    pub fn load(path: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        Self::load_observed(path.as_ref(), options, None)
    }

    /// Like [`Self::load`]. The observer hears of nothing unless `options` ask for a trace.
    pub(crate) fn load_observed(
        path: &Path,
        mut options: Options,
        observer: Option<Box<dyn Observer>>,
    ) -> Result<Self, Error> {
        machine::check_interrupt().map_err(Error::before_start)?;
        let trace = options.trace.as_ref().and_then(|it| it.file.as_deref());
        for file in trace
            .into_iter()
            .chain(options.har_out.as_ref().map(HarLog::path))
            .chain(options.drcov.as_ref().map(DrcovLog::path))
        {
            let checked = inputs::Inputs::of_run(path, &options).check(file);
            checked.map_err(|message| Error::before_start(Stop::usage(message)))?;
        }
        let events = events::Kept::for_trace(&mut options.trace).map_err(Error::before_start)?;
        let input = bundle::open(path)
            .map_err(|message| Error::before_start(Stop::cannot_load(message)))?;
        let path = &input.binary;
        let file = dyld::read_input(path, &input.name).map_err(Error::before_start)?;
        let tests = options.test_bundle.as_deref().map(bundle::open).transpose();
        let tests = tests.map_err(|message| Error::before_start(Stop::cannot_load(message)))?;
        let tests = tests.map(|it| it.binary);
        let mut machine = new_machine(&options, file.stack_size).map_err(Error::before_start)?;
        let mut exports = match tests.is_some() || dyld::imports_xctest(&file) {
            true => with_xctest(system_libraries()),
            false => system_libraries(),
        };
        frameworks::kits::add_those_of(&mut exports, &file);
        dyld::install_system(&mut machine, exports);
        let device = Device::new(file.platform, options.os_version, options.device.as_ref());
        let device = device.map_err(|message| Error::before_start(Stop::usage(message)))?;
        *machine.state_mut() = Rc::new(device);
        if let Some(tracer) = &mut machine.tracer {
            tracer.observer = observer;
        }
        let given = Vec::from_iter(options.preload.iter().chain(&tests).cloned());
        *machine.state_mut() = bundle::Reach::new(&input, &given, &options.mounts);
        let arguments: Vec<_> = options
            .args
            .iter()
            .map(|argument| argument.as_encoded_bytes().to_vec())
            .collect();
        let environment: Vec<_> = options
            .env
            .iter()
            .map(|(name, value)| format!("{name}={value}").into_bytes())
            .collect();
        if options.check {
            objc::check::enable(&mut machine, options.runtime, &file);
        }
        objc::configure(&mut machine, options.runtime, &file, options.pac)
            .and_then(|()| debug_variables::apply(&mut machine, &options))
            .and_then(|()| {
                dyld::launch(
                    &mut machine,
                    file,
                    path,
                    &arguments,
                    &environment,
                    &options.preload,
                )
            })
            .and_then(|()| (tests.iter()).try_for_each(|it| dyld::load_plug_in(&mut machine, it)))
            .and_then(|()| libsystem::mount_files(&mut machine, &options.mounts))
            .and_then(|()| prepare_calls(&mut machine, &options))
            .and_then(|()| machine.use_har(options.har.clone(), options.har_out.clone()))
            .and_then(|()| {
                (options.drcov.iter()).try_for_each(|it| objc::record_coverage(&mut machine, it))
            })
            .or_else(|stop| machine.unless_refused(Err(stop)))
            .map_err(Error::before_start)?;
        let limits = Limits {
            budget: options.budget,
            timeout: options.timeout,
        };
        Ok(Self {
            machine,
            limits,
            events,
            har_out: options.har_out,
            drcov: options.drcov,
            _unpacked: input.unpacked,
        })
    }

    /// Runs the +load methods and initializers, unless they have run.
    pub fn start(&mut self) -> Result<(), Error> {
        self.enter(|_| Ok(()))
            .map_err(|stop| Error::new(&mut self.machine, stop))
    }

    /// Runs the program to its end, and gives its exit status.
    pub fn run(&mut self) -> Result<i32, Error> {
        let image = dyld::main_image(&self.machine).map_err(Error::before_start)?;
        if image.file.entry.is_none() {
            let message = format!(
                "{} has no main function: it is a library, not a program",
                image.name()
            );
            return Err(Error::before_start(Stop::cannot_load(message)));
        }
        let outcome = self.enter(|m| {
            let status = dyld::call_main(m)?;
            libsystem::exit(m, status).map(|()| status)
        });
        let outcome = match outcome {
            Ok(status) | Err(Stop::Exit(status)) => Ok(status & 0xff),
            Err(stop) => Err(Error::new(&mut self.machine, stop)),
        };
        self.conclude(&outcome);
        outcome
    }

    /// Like dropping it, but saves [`Options::har_out`] and [`Options::drcov`], and tells
    /// of a file that was not written.
    pub fn close(mut self) -> Result<(), Error> {
        let saved = self.har_out.as_ref().map_or(Ok(()), HarLog::save);
        let saved = saved.and(self.drcov.as_ref().map_or(Ok(()), DrcovLog::save));
        self.end_trace()?;
        saved.map_err(|message| Error::before_start(Stop::cannot_load(message)))
    }

    /// How many threads the guest has, the main one included.
    pub fn thread_count(&self) -> usize {
        self.machine.thread_count()
    }

    /// Like dropping it, for a process that is about to exit: the memory is left to the system.
    pub(crate) fn abandon(mut self) -> Result<(), Error> {
        let written = self.end_trace();
        std::mem::forget(self.machine);
        written
    }

    /// Runs `body` in the started guest, with the limits counted from zero.
    pub(crate) fn enter<T>(
        &mut self,
        body: impl FnOnce(&mut Machine) -> machine::Result<T>,
    ) -> machine::Result<T> {
        let stage: Stage = self.machine.state().copied().unwrap_or_default();
        if stage == Stage::Ended {
            return Err(Stop::cannot_load(
                "the guest has ended; reset it or load it again",
            ));
        }
        if let Some(tracer) = self
            .machine
            .tracer
            .as_mut()
            .filter(|_| stage == Stage::Loaded)
        {
            tracer.flush_file()?;
        }
        self.machine.set_limits(self.limits);
        let outcome = self.machine.enter(move |m| {
            if stage == Stage::Loaded {
                *m.state_mut() = Stage::Started;
                objc::begin_coverage(m);
                libsystem::start(m)?;
                objc::start(m)?;
                frameworks::start(m)?;
                dyld::start(m, expr::install_stubs)?;
            }
            body(m)
        });
        let outcome = match (outcome, libsystem::save_mappings(&mut self.machine)) {
            // An exit must not hide that data was lost.
            (Ok(_) | Err(Stop::Exit(_)), Err(lost)) => Err(lost),
            (outcome, _) => outcome,
        };
        if outcome.is_err() {
            *self.machine.state_mut() = Stage::Ended;
        }
        outcome
    }

    /// Remembers the guest's whole state, in place of any earlier checkpoint. Other threads first
    /// get a while in which to finish or block, and those that remain are part of the state.
    ///
    /// If one is inside a system function that cannot be taken up again, such as `+initialize`, the
    /// error is of kind [`crate::FaultKind::Unimplemented`] and names it. The guest can still be called.
    pub fn checkpoint(&mut self) -> Result<(), Error> {
        if self.machine.others_can_run() || !self.machine.can_hold_threads() {
            self.enter(Machine::settle_for_checkpoint)
                .map_err(|stop| Error::new(&mut self.machine, stop))?;
        }
        self.machine.checkpoint().map_err(Error::before_start)
    }

    /// Goes back to the checkpoint, as often as wanted. The cost is that of the pages written since.
    pub fn reset(&mut self) -> Result<(), Error> {
        self.machine.reset().map_err(Error::before_start)
    }

    /// Notes on libraries and imports that have been found missing since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        dyld::take_warnings(&mut self.machine)
    }

    /// The guest's standard output since the last call, under [`Options::capture_output`].
    pub fn take_stdout(&mut self) -> Vec<u8> {
        self.machine.console.take(Stream::Stdout)
    }

    /// The guest's standard error since the last call, under [`Options::capture_output`].
    pub fn take_stderr(&mut self) -> Vec<u8> {
        self.machine.console.take(Stream::Stderr)
    }
}

fn new_machine(options: &Options, stack_size: u64) -> machine::Result<Box<Machine>> {
    let console = match options.capture_output {
        true => Console::captured(Vec::new()),
        false => Console::inherited(),
    };
    let stack_size = if stack_size == 0 {
        MAIN_STACK_SIZE
    } else {
        stack_size
    };
    let mut machine = Machine::new(console, options.seed, stack_size)?;
    machine.tracer = options
        .trace
        .as_ref()
        .map(|trace| new_tracer(trace, options.runtime, &machine.console))
        .transpose()?;
    if options.sanitize {
        machine.sanitize()?;
    }
    machine.set_freed_use_explainer(objc::explain_freed_use);
    if options.find_races && options.seed != 0 {
        machine.find_races(frameworks::foundation::collection::races::watch);
    }
    machine.set_symbolicator(crash::frames);
    if let Some(time) = options.clock {
        machine.set_start_time(time)?;
    }
    Ok(machine)
}

fn prepare_calls(m: &mut Machine, options: &Options) -> machine::Result<()> {
    expr::configure(m);
    dyld::skip_initializers(m, &options.skip_init);
    options
        .stubs
        .iter()
        .try_for_each(|stub| expr::add_stub(m, stub))
}

fn new_tracer(
    options: &TraceOptions,
    runtime: objc::Release,
    console: &Console,
) -> machine::Result<Tracer> {
    let filter =
        Filter::new(&options.kinds, &options.only, &options.skip).map_err(Stop::cannot_load)?;
    let filter =
        (filter.with_functions(&options.calls, &options.instructions)).map_err(Stop::usage)?;
    let writer = Writer::new(options.format, &runtime.to_string());
    let sink = match &options.file {
        None => Sink::Stderr(writer.coloured_if(console.wants_colour())),
        Some(path) => {
            let file = TraceFile::open(path).map_err(|error| {
                Stop::cannot_load(format!(
                    "cannot write the trace to {}: {error}",
                    path.display()
                ))
            })?;
            Sink::File(writer, file)
        }
    };
    Ok(Tracer::new(filter, sink))
}
