//! Snapshots and saved traces as files.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use super::format::{MAGIC, Parser};
use super::recorder::Recorder;
use super::{MAX_BYTES, MAX_LINES, Run, Settings, Snapshot};
use crate::files::write_atomically;
use crate::inspect::{Names, Unmatched};
use crate::trace::Filter;
use crate::trace::reader::Reader;

pub const EXTENSION: &str = "objsnap";
const BYTE_ORDER_MARK: char = '\u{feff}';
/// Room for a full trace and full output, with every byte escaped.
const MAX_FILE_SIZE: u64 = 8 * MAX_BYTES as u64;

#[derive(Debug)]
pub struct Unreadable {
    pub message: String,
    /// Its options, if they can be read. Then the file is ours, and can be recorded again.
    pub settings: Option<Settings>,
}

/// `None` when there is no such file.
pub fn load(path: &Path) -> Result<Option<Snapshot>, Unreadable> {
    let file = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("not a regular file")),
        _ => File::open(path),
    };
    let snapshot = match file {
        Ok(file) => parse(BufReader::new(file)),
        Err(error) => Err(Unreadable {
            message: error.to_string(),
            settings: None,
        }),
    };
    snapshot.map(Some).map_err(|problem| Unreadable {
        message: format!("{}: {}", path.display(), problem.message),
        ..problem
    })
}

/// The options and the program, without reading the rest.
pub(super) fn load_header(path: &Path) -> Option<(Settings, Option<PathBuf>)> {
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let mut parser = Parser::default();
    let _ = for_each_line(BufReader::new(file), |line| {
        parser.line(line)?;
        // An error is the way to stop early.
        if parser.is_past_header() {
            Err(String::new())
        } else {
            Ok(())
        }
    });
    Some((parser.settings_if_whole()?, parser.program))
}

pub(super) fn parse(input: impl BufRead) -> Result<Snapshot, Unreadable> {
    let (mut parser, mut count) = (Parser::default(), 0);
    let read = for_each_line(input, |line| {
        count += 1;
        match count > 3 * MAX_LINES {
            true => Err("more lines than a snapshot can have".to_owned()),
            false => parser.line(line),
        }
    });
    (read.and_then(|()| parser.finish())).map_err(|message| Unreadable {
        message,
        settings: parser.settings_if_whole(),
    })
}

/// Reads a snapshot or a JSONL trace, which may be a pipe. `None` for anything else, such as a program.
pub fn load_saved(path: &Path, filter: &Filter) -> Result<Option<Run>, String> {
    let about = |problem: String| format!("{}: {problem}", path.display());
    if path.is_dir() {
        return Ok(None);
    }
    let mut input = BufReader::new(File::open(path).map_err(|error| about(error.to_string()))?);
    let start = input.fill_buf().map_err(|error| about(error.to_string()))?;
    let start = String::from_utf8_lossy(start);
    let start = start.trim_start_matches(BYTE_ORDER_MARK).trim_start();
    let is_named =
        |extension| (path.extension()).is_some_and(|e| e.eq_ignore_ascii_case(extension));
    let saved = if start.starts_with(MAGIC) || is_named(EXTENSION) {
        parse(input)
            .map(|it| Run::saved(it, Vec::new()))
            .map_err(|problem| problem.message)
    } else if start.starts_with('{') || ["jsonl", "json", "txt"].into_iter().any(is_named) {
        parse_trace(input, filter.clone()).map(|(it, unmatched)| Run::saved(it, unmatched))
    } else {
        return Ok(None);
    };
    saved.map(Some).map_err(about)
}

pub(super) fn parse_trace(
    input: impl BufRead,
    filter: Filter,
) -> Result<(Snapshot, Vec<Unmatched>), String> {
    let mut names = Names::default();
    let (mut reader, mut recorder) = (Reader::default(), Recorder::default());
    for_each_line(input, |line| {
        if let Some(record) = reader.line(line)? {
            recorder.add(&record, filter.allows(&record));
            if filter.unmatched().next().is_some() {
                names.add_event(&record.event);
            }
        }
        recorder.check_size()
    })?;
    let mut settings = Settings::default();
    let (runtime, ending) = reader.finish()?;
    settings.set("runtime", runtime);
    let snapshot = Snapshot {
        settings,
        steps: recorder.finish()?,
        ending,
        ..Snapshot::default()
    };
    // A trace cannot tell a typo from what did not run, and skipping the latter does no harm.
    let mut unmatched = names.unmatched(&filter);
    unmatched.retain(|it| it.option == "only" || !it.hint.is_empty());
    Ok((snapshot, unmatched))
}

fn for_each_line(
    input: impl BufRead,
    mut take: impl FnMut(&str) -> Result<(), String>,
) -> Result<(), String> {
    let (mut input, mut line) = (input.take(MAX_FILE_SIZE), String::new());
    for number in 1_u64.. {
        line.clear();
        let taken = match input.by_ref().take(MAX_BYTES as u64).read_line(&mut line) {
            Ok(0) => break,
            Ok(_) if input.limit() == 0 => Err(format!("past {} GB", MAX_FILE_SIZE >> 30)),
            Ok(_) if number == 1 && line.trim().contains('\r') => {
                Err("its lines end in CR alone; save it with LF or CRLF".to_owned())
            }
            Ok(_) => take(line.trim_start_matches(BYTE_ORDER_MARK)),
            Err(error) => Err(error.to_string()),
        };
        taken.map_err(|problem| format!("line {number}: {problem}"))?;
    }
    Ok(())
}

pub fn save(text: &[u8], path: &Path) -> Result<(), String> {
    let written = write_atomically(path, |mut file| {
        file.write_all(text)?;
        file.sync_all()
    });
    written.map_err(|error| format!("cannot write {}: {error}", path.display()))
}
