//! The campaign's folder. Every file appears whole or not at all, and none is ever removed.
//! Only its own summary and coverage page are replaced.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::coverage;
use super::finding::{self, Finding};
use super::input::{Input, Step};
use super::summary;
use super::target::Target;

/// Of inputs, findings and summaries alike.
const VERSION: u32 = 1;
const INPUT_FORMAT: &str = "objemu-fuzz-input";
const SUMMARY: &str = "summary.json";
const PAGE: &str = "coverage.html";
const MAX_FILE_SIZE: u64 = 64 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
}

impl Header {
    pub fn new(format: &str) -> Self {
        Self {
            format: format.to_owned(),
            version: VERSION,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredInput {
    #[serde(flatten)]
    header: Header,
    steps: Vec<Step<String>>,
}

pub fn digest(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub(super) fn parse<T: DeserializeOwned>(text: &str, format: &str) -> Result<T, String> {
    let text = text.trim_start_matches('\u{feff}');
    let header: Header =
        serde_json::from_str(text).map_err(|error| format!("it is no {format} file: {error}"))?;
    if header.format != format {
        return Err(format!(
            "it is no {format} file, but an {} file",
            header.format
        ));
    }
    if header.version > VERSION {
        return Err(format!(
            "it has format version {}, which needs a newer objemu",
            header.version
        ));
    }
    serde_json::from_str(text).map_err(|error| error.to_string())
}

fn read<T: DeserializeOwned>(path: &Path, format: &str) -> Result<T, String> {
    let mut text = String::new();
    let size = fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_string(&mut text));
    match size.map_err(|error| error.to_string())? as u64 {
        ..=MAX_FILE_SIZE => parse(&text, format),
        _ => Err(format!("it is larger than {} MB", MAX_FILE_SIZE >> 20)),
    }
}

pub fn read_finding(path: &Path) -> Result<Finding, String> {
    read(path, finding::FORMAT)
}

pub fn read_input(path: &Path, target: &Target) -> Result<Input, String> {
    Input::from_stored(&read::<StoredInput>(path, INPUT_FORMAT)?.steps, target)
}

pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, String> {
        let store = Self {
            folder: folder.to_owned(),
        };
        let old = folder.join(SUMMARY);
        if old.symlink_metadata().is_ok() {
            let checked = match old.is_file() {
                true => read::<Header>(&old, summary::FORMAT).map(drop),
                false => Err("it is no plain file".to_owned()),
            };
            checked.map_err(|problem| {
                format!(
                    "{} would be replaced, but {problem}; give another --out",
                    old.display()
                )
            })?;
        }
        for part in ["", "corpus", "findings"] {
            // Otherwise the first to show that it cannot be written might be a finding.
            fs::create_dir_all(folder.join(part))
                .and_then(|()| tempfile::tempfile_in(folder.join(part)))
                .map_err(|error| store.failed(&error))?;
        }
        Ok(store)
    }

    pub fn findings_folder(&self) -> PathBuf {
        self.folder.join("findings")
    }

    fn failed(&self, error: &io::Error) -> String {
        format!("cannot use {}: {error}", self.folder.display())
    }

    /// The JSON files of `corpus` or `findings`, by name.
    pub fn list(&self, part: &str) -> Result<Vec<PathBuf>, String> {
        let entries = fs::read_dir(self.folder.join(part));
        let paths = entries.and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.map_err(|error| self.failed(&error))?;
        paths.retain(|path| {
            path.is_file()
                && path
                    .extension()
                    .is_some_and(|it| it.eq_ignore_ascii_case("json"))
        });
        paths.sort();
        Ok(paths)
    }

    fn write(&self, name: &str, contents: &str) -> Result<PathBuf, String> {
        let path = self.folder.join(name);
        crate::files::write_atomically(&path, |mut file| file.write_all(contents.as_bytes()))
            .map_err(|error| self.failed(&error))?;
        Ok(path)
    }

    fn write_json(&self, name: &str, value: &impl Serialize) -> Result<PathBuf, String> {
        let json = serde_json::to_string_pretty(value).map_err(|error| error.to_string())?;
        self.write(name, &(json + "\n"))
    }

    /// The name comes from the contents, so corpora merge by copying.
    pub fn add_input(&self, input: &Input, target: &Target) -> Result<(), String> {
        let stored = StoredInput {
            header: Header::new(INPUT_FORMAT),
            steps: input.to_stored(target),
        };
        let json = serde_json::to_string(&stored).map_err(|error| error.to_string())? + "\n";
        self.write(
            &format!("corpus/{}.json", &digest(json.as_bytes())[..32]),
            &json,
        )
        .map(drop)
    }

    /// An earlier finding of the same name may hold another input, or the user's notes.
    pub fn add_finding(&self, finding: &Finding) -> Result<PathBuf, String> {
        let is_taken = |name: &str| {
            let file = |extension| self.findings_folder().join(format!("{name}.{extension}"));
            file("json").exists() || file("m").exists()
        };
        let (mut name, mut number) = (finding.name(), 1);
        while is_taken(&name) {
            number += 1;
            name = format!("{}-{number}", finding.name());
        }
        let path = self.write_json(&format!("findings/{name}.json"), finding)?;
        self.write(&format!("findings/{name}.m"), &finding.to_objective_c())?;
        Ok(path)
    }

    /// Moves a file of the corpus to `spare`, and replaces none there.
    pub fn set_aside(&self, input: &Path) -> Result<(), String> {
        let (folder, name) = (
            self.folder.join("spare"),
            input.file_name().unwrap_or_default(),
        );
        let (mut path, mut number) = (folder.join(name), 1);
        while path.symlink_metadata().is_ok() {
            number += 1;
            path = folder.join(name).with_extension(format!("{number}.json"));
        }
        (fs::create_dir_all(&folder).and_then(|()| fs::rename(input, path)))
            .map_err(|error| self.failed(&error))
    }

    /// Gives its path, or a warning if a file of the user's is there.
    pub fn write_page(&self, page: &str) -> Result<Result<PathBuf, String>, String> {
        let path = self.folder.join(PAGE);
        let is_ours = || {
            let mut start = [0; coverage::MARK.len()];
            let read = fs::File::open(&path).and_then(|mut file| file.read_exact(&mut start));
            read.is_ok() && start == coverage::MARK.as_bytes()
        };
        if path.symlink_metadata().is_ok() && !(path.is_file() && is_ours()) {
            let path = path.display();
            return Ok(Err(format!(
                "{path} is not a campaign's, so no coverage page replaces it"
            )));
        }
        self.write(PAGE, page).map(Ok)
    }

    pub fn write_summary(&self, summary: &impl Serialize) -> Result<(), String> {
        self.write_json(SUMMARY, summary).map(drop)
    }
}
