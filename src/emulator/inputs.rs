//! Keeps an output from replacing what a command reads.

use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::files::identity;
use crate::trace::{self, printable};
use crate::{Options, bundle, expr, macho};

/// Within the first bytes of a JSONL trace, a timeline, a JUnit, lcov, drcov or HAR file, or a report's page.
const SIGNATURES: [&str; 7] = [
    trace::DRCOV_HEADER,
    "TN:objemu\n",
    r#""format":"objemu-trace""#,
    r#""format":"objemu-perfetto""#,
    r#""creator":{"name":"objemu","#,
    r#"<testsuites name="objemu "#,
    r#"<meta name="generator" content="objemu "#,
];
const START_SIZE: u64 = 1024;

/// The files and folders that a command reads. They are told by identity, not by name.
#[derive(Default)]
pub struct Inputs(Vec<PathBuf>);

impl Inputs {
    pub fn of_run(program: &Path, options: &Options) -> Self {
        let mut inputs = Self::default();
        inputs.add([program]);
        inputs.add(&options.preload);
        inputs.add(options.mounts.iter().map(|mount| &mount.host));
        inputs.add(options.device.iter().map(|file| file.path()));
        inputs.add(options.har.iter().map(|file| file.path()));
        inputs.add_stubs(&options.stubs);
        inputs
    }

    pub fn add(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.0.extend(paths.into_iter().map(Into::into));
    }

    pub fn add_expressions(&mut self, texts: &[String]) {
        self.add(texts.iter().flat_map(|text| expr::named_files(text)));
    }

    pub fn add_stubs(&mut self, stubs: &[String]) {
        let texts = stubs.iter().filter_map(|stub| stub.split_once('='));
        self.add(texts.flat_map(|(_, text)| expr::named_files(text)));
    }

    /// Refuses an output that is itself one of the inputs.
    pub fn check_named(&self, output: &Path) -> Result<(), String> {
        let Some(file) = regular_file(output) else {
            return Ok(());
        };
        match self.0.iter().find(|input| is_same(input, &file)) {
            Some(input) => Err(refusal(
                output,
                format!("it is the program's input {}", input.display()),
            )),
            None => Ok(()),
        }
    }

    /// Also refuses what a guest might load or open, unless objemu wrote it for an earlier run.
    pub fn check(&self, output: &Path) -> Result<(), String> {
        self.check_named(output)?;
        let Some(file) = regular_file(output).filter(|_| !is_expendable(output)) else {
            return Ok(());
        };
        let real = output.canonicalize().unwrap_or_else(|_| output.to_owned());
        let mut folders = self.0.iter().filter(|input| input.is_dir());
        let bundle = || real.ancestors().find(|path| bundle::is_container(path));
        let folder = folders.find(|folder| holds(folder, &real, &file));
        // Which libraries and bundles a run will load is not known until it has ended.
        let reason = match folder.map(PathBuf::as_path).or_else(bundle) {
            Some(folder) => format!("it is a file of {}, an input", folder.display()),
            None if is_image(output) => "it is a Mach-O file, which the program may load".into(),
            None => return Ok(()),
        };
        Err(refusal(output, reason))
    }
}

/// Whether writing there loses nothing of the user's: it is no file, is empty or is a run's output.
pub fn is_expendable(output: &Path) -> bool {
    let start = start_of(output);
    let text = String::from_utf8_lossy(&start);
    start.is_empty()
        || trace::text::begins_a_trace(&text)
        || !macho::is_macho(&start) && SIGNATURES.iter().any(|mark| text.contains(mark))
}

pub fn is_image(path: &Path) -> bool {
    macho::is_macho(&start_of(path))
}

fn refusal(output: &Path, reason: String) -> String {
    let message = format!("will not write {}: {reason}", output.display());
    printable(&message).into_owned()
}

/// Writing to a device or a pipe replaces nothing.
fn regular_file(path: &Path) -> Option<Metadata> {
    path.metadata().ok().filter(Metadata::is_file)
}

fn is_same(path: &Path, file: &Metadata) -> bool {
    (path.metadata()).is_ok_and(|other| identity(&other) == identity(file))
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if let Some(file) = regular_file(path).and_then(|_| File::open(path).ok()) {
        let _ = file.take(START_SIZE).read_to_end(&mut start);
    }
    start
}

/// `real` is the file's canonical path. Only a file with several names is searched for.
fn holds(folder: &Path, real: &Path, file: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    if (folder.canonicalize()).is_ok_and(|folder| real.starts_with(folder)) {
        return true;
    }
    let mut unvisited = Vec::from_iter((file.nlink() > 1).then(|| folder.to_owned()));
    while let Some(folder) = unvisited.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            match entry.metadata() {
                Ok(other) if identity(&other) == identity(file) => return true,
                Ok(other) if other.is_dir() => unvisited.push(entry.path()),
                _ => {}
            }
        }
    }
    false
}
