//! Expressions from standard input, with a line editor if that is a terminal.

use std::cell::RefCell;
use std::io::{BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, CompletionType, Config, Context, Editor, Helper};

use super::call::Evaluation;
use super::{Failure, check_interrupt, warn};
use crate::machine::signals;
use crate::trace::printable;
use crate::{Error, expr};

const MAX_EXPRESSION_SIZE: usize = 16 << 20;
/// Each line has the whole expression parsed again.
const MAX_LINES: usize = 1000;
/// How often a wait for input looks for a signal.
const POLL: Duration = Duration::from_millis(50);

pub(super) fn read_expressions(mut evaluation: Evaluation) -> Result<Evaluation, Failure> {
    let started = evaluation.emulator.start();
    warn(evaluation.emulator.take_warnings());
    if let Err(error) = started {
        evaluation.fail(error);
        return Ok(evaluation);
    }
    match std::io::stdin().is_terminal() {
        true => converse(evaluation),
        false => read_script(&mut evaluation).map(|()| evaluation),
    }
}

fn is_blank(line: &str) -> bool {
    let line = line.trim_start_matches('\u{feff}').trim();
    line.is_empty() || line.starts_with("//") || line.starts_with('#')
}

fn answer(evaluation: &mut Evaluation, text: &str) -> Result<(), Failure> {
    let text = text.trim_start_matches('\u{feff}').trim();
    evaluation.answer(text, expr::parse(text).map_err(Error::from))
}

fn cannot_read(error: impl std::fmt::Display) -> Failure {
    Failure::usage(format!(
        "cannot read expressions from standard input: {error}"
    ))
}

/// A read is not ended by a signal, so another thread does it. Gives nothing at the end.
fn next_line() -> Result<String, Failure> {
    let (sender, receiver) = mpsc::channel();
    let read = move || {
        let (mut input, mut line) = (
            std::io::stdin().lock().take(MAX_EXPRESSION_SIZE as u64 + 1),
            String::new(),
        );
        let _ = sender.send(input.read_line(&mut line).map(|_| line));
    };
    std::thread::Builder::new()
        .spawn(read)
        .map_err(cannot_read)?;
    loop {
        match receiver.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => check_interrupt()?,
            line => return line.map_err(cannot_read)?.map_err(cannot_read),
        }
    }
}

fn read_script(evaluation: &mut Evaluation) -> Result<(), Failure> {
    let (mut text, mut lines) = (String::new(), 0);
    while !evaluation.is_over {
        let line = next_line()?;
        if !is_blank(&line) {
            text += &line;
            lines += 1;
        }
        if text.len() > MAX_EXPRESSION_SIZE || lines > MAX_LINES {
            return Err(cannot_read(format_args!(
                "one has more than 16 MB or {MAX_LINES} lines"
            )));
        }
        if lines > 0 && (line.is_empty() || !expr::is_unfinished(&text)) {
            answer(evaluation, &std::mem::take(&mut text))?;
            lines = 0;
        }
        if line.is_empty() {
            break;
        }
    }
    Ok(())
}

/// Lends the guest to the editor while a line is typed.
struct Assistant(RefCell<Option<Evaluation>>);

impl Completer for Assistant {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        position: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let mut evaluation = self.0.borrow_mut();
        let emulator = evaluation.as_mut().map(|it| &mut it.emulator);
        let found =
            emulator.and_then(|it| it.attempt(|m| expr::complete(m, &line[..position])).ok());
        let (start, mut words) = found.unwrap_or_default();
        words.retain(|word| printable(word) == word.as_str());
        words.dedup();
        Ok((start, words))
    }
}

impl Validator for Assistant {
    /// An empty line ends an expression, whole or not.
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let text = context.input();
        Ok(
            match !is_blank(text) && !text.ends_with('\n') && expr::is_unfinished(text) {
                true => ValidationResult::Incomplete,
                false => ValidationResult::Valid(None),
            },
        )
    }
}

impl Hinter for Assistant {
    type Hint = String;
}

impl Highlighter for Assistant {}
impl Helper for Assistant {}

fn history_file() -> Option<PathBuf> {
    let state = std::env::var_os("XDG_STATE_HOME").filter(|it| !it.is_empty());
    let state =
        (state.map(PathBuf::from)).or_else(|| Some(std::env::home_dir()?.join(".local/state")))?;
    std::fs::create_dir_all(state.join("objemu")).ok()?;
    Some(state.join("objemu/history"))
}

/// Only a guest that has ended decides the status: whoever typed a mistake has seen it.
fn converse(mut evaluation: Evaluation) -> Result<Evaluation, Failure> {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .behavior(Behavior::PreferTerm);
    let mut editor: Editor<Assistant, FileHistory> =
        Editor::with_config(config.build()).map_err(cannot_read)?;
    editor.set_helper(Some(Assistant(RefCell::new(None))));
    // The prompt works as well with no history.
    let history = history_file();
    history
        .iter()
        .for_each(|file| _ = editor.load_history(file));
    while !evaluation.emulator.has_ended() {
        evaluation.failure = None;
        check_interrupt()?;
        if let Some(assistant) = editor.helper() {
            assistant.0.replace(Some(evaluation));
        }
        let line = editor.readline("(objemu) ");
        let lent = editor.helper().and_then(|assistant| assistant.0.take());
        evaluation = lent.ok_or_else(|| cannot_read("the editor has failed"))?;
        match line {
            Ok(line) if matches!(line.trim(), "exit" | "quit") => break,
            Ok(line) if !is_blank(&line) => {
                let _ = editor.add_history_entry(line.trim());
                history
                    .iter()
                    .for_each(|file| _ = editor.append_history(file));
                signals::end_calls_on_ctrl_c();
                answer(&mut evaluation, &line)?;
            }
            Ok(_) | Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(cannot_read(error)),
        }
    }
    Ok(evaluation)
}
