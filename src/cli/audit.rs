//! `objemu audit`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::call::{for_terminal, parse_expressions};
use super::guest_options::{GuestOptions, seconds};
use super::inspect::write_json;
use super::program::Program;
use super::verdict::conclude;
use super::{Failure, print, say, warn};
use crate::audit::Report;
use crate::expr::{self, Expr};
use crate::frameworks::foundation::main_loop;
use crate::inspect::Unmatched;
use crate::toolchain::Build;
use crate::{Emulator, Error, dyld};

/// So that a thread that never rests still lets the report be made.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(120);

/// Run calls or an app's launch, and report what it read about the device, stored, swizzled and sent.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  objemu audit App.ipa
  objemu audit Kit.framework '[Kit startWithKey:@"abc"]' --har-out requests.har
  objemu audit Kit.framework '[Kit start]' --device jailbroken.json --json"#)]
pub struct Audit {
    /// A Mach-O file, framework, app or .ipa, or a source file
    #[arg(value_name = "IMAGE")]
    image: PathBuf,

    /// As for `objemu call`; with none, a program is launched and a library only loaded
    #[arg(value_name = "EXPR")]
    expressions: Vec<String>,

    /// Report in JSON
    #[arg(long)]
    json: bool,

    /// Let queues and timers run for this long on the guest's clock [default: 60]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    settle: Option<Duration>,

    #[command(flatten)]
    guest: GuestOptions,
}

impl Audit {
    pub fn execute(self) -> Result<i32, Failure> {
        let expressions = parse_expressions(&self.guest, &self.image, &self.expressions)?;
        let image = match expressions.is_empty() {
            true => Program::build(vec![self.image], Build::default()),
            false => Program::prepare_library(self.image),
        }?;
        let mut options = self.guest.into_options()?;
        options.timeout.get_or_insert(DEFAULT_TIMEOUT);
        // Standard output is the report's alone.
        options.capture_output = true;
        let mut emulator = Emulator::load(&image.path, options)?;
        warn(emulator.take_warnings());
        emulator.machine.start_journal();
        if let Some(time) = self.settle {
            main_loop::set_settling_time(&mut emulator.machine, time);
        }
        let is_program =
            dyld::main_image(&emulator.machine).is_ok_and(|it| it.file.entry.is_some());
        let outcome = if is_program && expressions.is_empty() {
            emulator.run()
        } else {
            let outcome = call(&mut emulator, expressions).map(|()| 0);
            emulator.conclude(&outcome);
            outcome
        };
        pass_on_output(&mut emulator);
        let stopped =
            (outcome.as_ref().err()).map(|it| format!("{}: {}", it.kind().name(), it.message()));
        let report = Report::new(&mut emulator.machine, stopped);
        print(|out| match self.json {
            true => write_json(out, &serde_json::to_string_pretty(&report)?),
            false => report.write_text(out),
        })?;
        let unmatched = Unmatched::after_run(&mut emulator);
        conclude(outcome, &unmatched, emulator.abandon())
    }
}

fn call(emulator: &mut Emulator, expressions: Vec<Expr>) -> Result<(), Error> {
    for expression in expressions {
        let (_, written) = emulator.in_pool(move |m| expr::evaluate_and_print(m, &expression))?;
        pass_on_output(emulator);
        written.iter().for_each(|line| say(for_terminal(line)));
    }
    emulator.in_pool(main_loop::settle)
}

fn pass_on_output(emulator: &mut Emulator) {
    for output in [emulator.take_stdout(), emulator.take_stderr()] {
        let text = for_terminal(&String::from_utf8_lossy(&output));
        let _ = std::io::stderr().write_all(text.as_bytes());
    }
    warn(emulator.take_warnings());
}
