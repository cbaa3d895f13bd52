//! `objemu call`.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Map, Value as Json, json};

use super::guest_options::{GuestOptions, seconds};
use super::inspect::write_json;
use super::program::Program;
use super::verdict::conclude;
use super::{Failure, prompt, say, warn};
use crate::expr::{self, BlockCall, Expr, Printed, Style};
use crate::frameworks::foundation::main_loop;
use crate::inspect::Unmatched;
use crate::toolchain::Build;
use crate::trace::printable;
use crate::{Emulator, Error, FaultKind};

const JSON_VERSION: u32 = 1;

/// Load an image, evaluate Objective-C expressions in it, and print the value of each.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  objemu call Kit.framework '[NSString btoa:@"hello"]'
  objemu call App.ipa 'p = [Parser new]' '[p parse:file("in.bin") error:&error]'
  objemu call Kit.dylib '(int)sub_4f20(1)' '[Kit fetch:^(NSData *body, NSError *error){}]'
  objemu call --stub '+[Kit isLicensed]=YES' Kit.dylib '[Kit userAgent]'"#)]
pub struct Call {
    /// A Mach-O file, framework, app or .ipa, or a source file
    #[arg(value_name = "IMAGE")]
    image: PathBuf,

    /// Such as '[Cat named:@"Tom"]'; 'cat = [Cat new]' sets a variable for the later ones. With none, they come from standard input
    #[arg(value_name = "EXPR")]
    expressions: Vec<String>,

    /// Print a line of JSON for each expression
    #[arg(long)]
    json: bool,

    /// While a block may still be called, let queues and timers run for this long on the guest's clock [default: 60]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    settle: Option<Duration>,

    #[command(flatten)]
    guest: GuestOptions,
}

impl Call {
    pub fn execute(self) -> Result<i32, Failure> {
        let reads_input = self.expressions.is_empty() || self.expressions == ["-"];
        let texts = if reads_input {
            Vec::new()
        } else {
            self.expressions
        };
        let expressions = parse_expressions(&self.guest, &self.image, &texts)?;
        let image = Program::prepare_library(self.image)?;
        let mut options = self.guest.into_options()?;
        options.capture_output = self.json;
        let mut emulator = Emulator::load(&image.path, options)?;
        warn(emulator.take_warnings());
        if self.json {
            expr::set_style(&mut emulator.machine, Style::Json);
        }
        if let Some(time) = self.settle {
            main_loop::set_settling_time(&mut emulator.machine, time);
        }
        let mut evaluation = Evaluation {
            emulator,
            is_json: self.json,
            failure: None,
            is_over: false,
        };
        if reads_input {
            evaluation = prompt::read_expressions(evaluation)?;
        }
        for (text, expression) in texts.iter().zip(expressions) {
            if !evaluation.is_over {
                evaluation.answer(text, Ok(expression))?;
            }
        }
        let Evaluation {
            mut emulator,
            failure,
            ..
        } = evaluation;
        let outcome = failure.map_or(Ok(0), Err);
        emulator.conclude(&outcome);
        let unmatched = Unmatched::after_run(&mut emulator);
        // A failure has been told where it arose.
        let status = outcome.unwrap_or_else(|error| error.kind().exit_status());
        conclude(Ok(status), &unmatched, emulator.abandon())
    }
}

pub(super) struct Evaluation {
    pub emulator: Emulator,
    is_json: bool,
    /// The first one, which decides the status.
    pub failure: Option<Error>,
    /// The guest has ended, or has passed a limit.
    pub is_over: bool,
}

impl Evaluation {
    /// Evaluates one expression, and prints what came of it.
    pub fn answer(&mut self, text: &str, expression: Result<Expr, Error>) -> Result<(), Failure> {
        let emulator = &mut self.emulator;
        let outcome =
            expression.and_then(|it| emulator.attempt(|m| expr::evaluate_and_show(m, &it)));
        let (printed, mut error) = (outcome.as_ref().ok(), outcome.as_ref().err().cloned());
        warn(emulator.take_warnings());
        if let Some(printed) = printed.filter(|_| !self.is_json) {
            print(printed.text())?;
            (printed.written_lines().iter()).for_each(|line| say(for_terminal(line)));
        }
        if error.is_none() && expr::awaits_block_calls(&emulator.machine) {
            error = emulator.attempt(main_loop::settle).err();
            warn(emulator.take_warnings());
        }
        let calls = expr::take_block_calls(&mut emulator.machine);
        if self.is_json {
            let output = String::from_utf8_lossy(&emulator.take_stdout()).into_owned();
            let notes = for_terminal(&String::from_utf8_lossy(&emulator.take_stderr()));
            let _ = std::io::stderr().write_all(notes.as_bytes());
            let line = json_line(text, printed, &calls, output, error.as_ref());
            super::print(|out| write_json(out, &line.to_string()))?;
        } else {
            calls.iter().try_for_each(|call| print(&call.line()))?;
        }
        error.into_iter().for_each(|error| self.fail(error));
        Ok(())
    }

    pub fn fail(&mut self, error: Error) {
        say(format_args!("objemu: {error}"));
        self.is_over = self.emulator.has_ended()
            || matches!(
                error.kind(),
                FaultKind::Interrupted(_) | FaultKind::Budget | FaultKind::Timeout
            );
        self.failure.get_or_insert(error);
    }
}

fn json_line(
    text: &str,
    printed: Option<&Printed>,
    calls: &[BlockCall],
    output: String,
    error: Option<&Error>,
) -> Json {
    let named = |values: &[(String, Json)]| Json::Object(Map::from_iter(values.iter().cloned()));
    let mut line = json!({"format": "objemu-call", "version": JSON_VERSION, "expression": text});
    if let Some(printed) = printed {
        line["type"] = printed.result["type"].clone();
        line["value"] = printed.result["value"].clone();
        line["written"] = named(&printed.written);
    }
    let calls = calls
        .iter()
        .map(|call| json!({"block": call.block, "arguments": named(&call.arguments)}));
    line["blocks"] = calls.collect();
    line["stdout"] = output.into();
    if let Some(error) = error {
        let exception = error
            .exception()
            .map(|(name, reason)| json!({"name": name, "reason": reason}));
        line["error"] = json!({
            "kind": error.kind().name(),
            "status": error.kind().exit_status(),
            "message": error.message(),
            "exception": exception,
            "backtrace": error.backtrace(),
        });
    }
    line
}

/// Also refuses an output that would replace one of the inputs.
pub(super) fn parse_expressions(
    guest: &GuestOptions,
    image: &Path,
    texts: &[String],
) -> Result<Vec<Expr>, Failure> {
    let mut guard = guest.guard();
    guard.add_program(&[image.to_owned()], Build::default());
    guard.inputs.add_expressions(texts);
    guard.check()?;
    let parse = |text: &String| Ok(expr::parse(text).map_err(Error::from)?);
    texts.iter().map(parse).collect()
}

/// Keeps line breaks and tabs, and escapes whatever else a terminal would act on.
pub(super) fn for_terminal(text: &str) -> String {
    let line = |line: &str| {
        line.split('\t')
            .map(printable)
            .collect::<Vec<_>>()
            .join("\t")
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// A file or pipe gets the text as it is.
fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = std::io::stdout();
    let written = match stdout.is_terminal() {
        true => writeln!(stdout, "{}", for_terminal(text)),
        false => writeln!(stdout, "{text}"),
    };
    written.map_err(cannot_write)
}

fn cannot_write(error: std::io::Error) -> Failure {
    Failure::cannot_load(format!("cannot write the result: {error}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_terminal_gets_no_control_sequences() {
        assert_eq!(
            super::for_terminal("a\tb\n\x1b[2J\r"),
            "a\tb\n\\u{1b}[2J\\r"
        );
    }
}
