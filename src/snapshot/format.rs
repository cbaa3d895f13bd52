//! A snapshot as text. docs/snapshots.md describes the format, which later releases must read.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use super::escape::{escape, unescape};
use super::step::{self, Step};
use super::{Output, Settings, Snapshot};
use crate::trace::Ending;

pub const MAGIC: &str = "objemu-snapshot";
const VERSION: u64 = 2;
const PROGRAM: &str = "program:";
const CAUSE: &str = "cause:";
/// How the comment began in which version 1 gave the cause.
const VERSION_1_CAUSES: &[&str] = &[
    "# abort: ",
    "# bad access: ",
    "# stack overflow: ",
    "# budget exhausted: ",
    "# deadlock: ",
    "# unimplemented: ",
];
const NO_LINE_END: &str = r"\ no line end";
const CONFLICT_MARKERS: &[&str] = &["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

impl Snapshot {
    pub fn to_text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        // Writing to a `Vec` cannot fail.
        let _ = write(self, &mut text);
        text
    }
}

fn write(snapshot: &Snapshot, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{MAGIC} {VERSION}")?;
    if let Some(program) = &snapshot.program {
        writeln!(
            out,
            "{}",
            labelled(PROGRAM, program.as_os_str().as_encoded_bytes())
        )?;
    }
    for (name, value) in snapshot.settings.lines() {
        writeln!(out, "{}", labelled(&format!("{name}:"), value))?;
    }
    writeln!(out, "\n== trace")?;
    for step in &snapshot.steps {
        writeln!(out, "{step}")?;
    }
    let (Some(output), Some(ending)) = (&snapshot.output, &snapshot.ending) else {
        return Ok(());
    };
    for (name, bytes) in output.streams() {
        if !bytes.is_empty() {
            writeln!(out, "\n== {name}")?;
        }
        for line in lines_of(bytes) {
            writeln!(
                out,
                "{}",
                labelled("|", line.strip_suffix(b"\n").unwrap_or(line))
            )?;
            if !line.ends_with(b"\n") {
                writeln!(out, "{NO_LINE_END}")?;
            }
        }
    }
    writeln!(out, "\n== exit {}", ending.status)?;
    match &ending.cause {
        Some(cause) => writeln!(out, "{}", labelled(CAUSE, cause.as_bytes())),
        None => Ok(()),
    }
}

impl Output {
    pub(super) fn streams(&self) -> [(&'static str, &[u8]); 2] {
        [("stdout", &self.stdout), ("stderr", &self.stderr)]
    }
}

/// Each with its end, if it has one.
pub fn lines_of(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split_inclusive(|&byte| byte == b'\n')
}

fn labelled(label: &str, value: &[u8]) -> String {
    match value {
        [] => label.to_owned(),
        _ => format!("{label} {}", escape(value)),
    }
}

fn value_after_label(rest: &str) -> Result<Vec<u8>, String> {
    unescape(rest.strip_prefix(' ').unwrap_or(rest))
}

#[derive(Default, Clone, Copy, PartialEq, PartialOrd)]
enum Section {
    #[default]
    Start,
    Header,
    Trace,
    Stdout,
    Stderr,
    End,
}

/// Takes a snapshot's lines one by one.
#[derive(Default)]
pub struct Parser {
    section: Section,
    settings: Settings,
    steps: Vec<Step>,
    output: Output,
    ending: Ending,
    pub program: Option<PathBuf>,
    is_version_1: bool,
}

impl Parser {
    pub fn line(&mut self, line: &str) -> Result<(), String> {
        let line = line.trim_end_matches([' ', '\t', '\r', '\n']);
        if CONFLICT_MARKERS.iter().any(|mark| line.starts_with(mark)) {
            return Err(match self.settings_if_whole() {
                Some(_) => "a merge-conflict marker; resolve the conflict, or run with --update",
                None => "a merge-conflict marker among the options; resolve the conflict",
            }
            .to_owned());
        }
        if self.section == Section::End && self.ending.cause.is_none() {
            self.ending.cause = self.cause_in(line)?;
            if self.ending.cause.is_some() {
                return Ok(());
            }
        }
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        match (self.section, line.strip_prefix("== ")) {
            (Section::Start, _) => self.first_line(line)?,
            (Section::End, _) => return Err("text follows the exit status".to_owned()),
            (_, Some(heading)) => self.heading(heading)?,
            (Section::Header, _) if line.starts_with(PROGRAM) => {
                let path = value_after_label(&line[PROGRAM.len()..])?;
                self.program = Some(OsString::from_vec(path).into());
            }
            (Section::Header, _) => {
                let (name, rest) = line.split_once(':').ok_or("expected `option: value`")?;
                self.settings.add_recorded(name, value_after_label(rest)?)?;
            }
            (Section::Trace, _) => {
                let step = Step::parse(line).ok_or("expected an event, indented with spaces")?;
                step::push(&mut self.steps, step);
            }
            (Section::Stdout, _) => output_line(&mut self.output.stdout, line)?,
            (Section::Stderr, _) => output_line(&mut self.output.stderr, line)?,
        }
        Ok(())
    }

    fn cause_in(&self, line: &str) -> Result<Option<String>, String> {
        let cause = match line.strip_prefix(CAUSE) {
            Some(rest) => Some(value_after_label(rest)?),
            None if self.is_version_1 && VERSION_1_CAUSES.iter().any(|it| line.starts_with(it)) => {
                value_after_label(&line[1..]).ok()
            }
            None => None,
        };
        Ok(cause.map(|cause| String::from_utf8_lossy(&cause).into_owned()))
    }

    fn first_line(&mut self, line: &str) -> Result<(), String> {
        let version = line.strip_prefix(MAGIC).map(|rest| rest.trim().parse());
        match version {
            Some(Ok(known @ 1..=VERSION)) => {
                (self.section, self.is_version_1) = (Section::Header, known == 1);
            }
            Some(Ok(newer)) if newer > VERSION => {
                return Err(format!(
                    "the snapshot has format version {newer}, which needs a newer objemu"
                ));
            }
            _ => return Err(format!("not a snapshot, which begins `{MAGIC} {VERSION}`")),
        }
        Ok(())
    }

    fn heading(&mut self, heading: &str) -> Result<(), String> {
        let next = match heading {
            "trace" => Section::Trace,
            "stdout" => Section::Stdout,
            "stderr" => Section::Stderr,
            _ => {
                let status = heading.strip_prefix("exit ").and_then(|n| n.parse().ok());
                self.ending.status = status.ok_or("an unknown section")?;
                Section::End
            }
        };
        if next <= self.section {
            return Err("a section that is repeated or out of order".to_owned());
        }
        self.section = next;
        Ok(())
    }

    /// The options, once the header has been read to its end.
    pub fn settings_if_whole(&self) -> Option<Settings> {
        self.is_past_header().then(|| self.settings.clone())
    }

    pub fn is_past_header(&self) -> bool {
        self.section > Section::Header
    }

    pub fn finish(&mut self) -> Result<Snapshot, String> {
        match self.section {
            Section::End => Ok(Snapshot {
                settings: self.settings.clone(),
                steps: std::mem::take(&mut self.steps),
                program: self.program.take(),
                is_version_1: self.is_version_1,
                output: Some(std::mem::take(&mut self.output)),
                ending: Some(std::mem::take(&mut self.ending)),
            }),
            Section::Start => Err("the file is empty".to_owned()),
            _ => Err("the snapshot is cut short: it has no exit status".to_owned()),
        }
    }
}

fn output_line(output: &mut Vec<u8>, line: &str) -> Result<(), String> {
    match line.strip_prefix('|') {
        Some(rest) => {
            let text = value_after_label(rest)?;
            if text.contains(&b'\n') {
                return Err(r"a line of output cannot hold \n".to_owned());
            }
            output.extend(text);
            output.push(b'\n');
        }
        None if line == NO_LINE_END && output.ends_with(b"\n") => _ = output.pop(),
        None => return Err("expected a line of output, which begins with `|`".to_owned()),
    }
    Ok(())
}
