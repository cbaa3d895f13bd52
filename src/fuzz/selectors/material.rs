//! What the user gives a campaign to start from: `--samples` and `--dict`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use crate::files::{StrayBytes, read_text};

const MAX_SAMPLE_SIZE: usize = 1 << 20;
const MAX_TOTAL_SIZE: usize = 256 << 20;
const MAX_DICTIONARY_SIZE: u64 = 16 << 20;
const MAX_FOLDER_DEPTH: usize = 32;

pub struct Sample {
    /// Without its folder. A guest may go by the extension.
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Material {
    pub samples: Vec<Sample>,
    pub words: Vec<Vec<u8>>,
}

impl Material {
    /// Also gives warnings.
    pub fn read(
        samples: &[PathBuf],
        dictionaries: &[PathBuf],
    ) -> Result<(Self, Vec<String>), String> {
        let (mut material, mut warnings) = (Self::default(), Vec::new());
        for path in samples {
            let blame = |problem| format!("--samples {}: {problem}", path.display());
            let found = read_files(path, &mut warnings).map_err(blame)?;
            material.samples.extend(found);
        }
        for path in dictionaries {
            let words = match path.is_dir() {
                // AFL also takes a folder with one word in each file.
                true => read_files(path, &mut warnings)
                    .map(|files| files.into_iter().map(|it| it.bytes).collect()),
                false => read_text(path, MAX_DICTIONARY_SIZE, StrayBytes::Refuse)
                    .map_err(|error| error.to_string())
                    .and_then(|text| parse_dictionary(&text)),
            };
            let blame = |problem| format!("--dict {}: {problem}", path.display());
            material.words.extend(words.map_err(blame)?);
        }
        Ok((material, warnings))
    }
}

/// One file, or each that differs of a folder's, from the smallest.
fn read_files(path: &Path, warnings: &mut Vec<String>) -> Result<Vec<Sample>, String> {
    let (mut paths, mut left_out) = (Vec::new(), Vec::new());
    match path.is_dir() {
        true => (path.canonicalize())
            .and_then(|root| list(path, &root, 0, &mut paths, &mut left_out))
            .map_err(|error| error.to_string())?,
        false => paths.push(path.to_owned()),
    }
    let (mut names, mut total) = (IndexMap::new(), 0);
    for file in paths {
        let mut bytes = Vec::new();
        let limit = MAX_SAMPLE_SIZE as u64 + 1;
        let size = File::open(&file).and_then(|it| it.take(limit).read_to_end(&mut bytes));
        let size = size.map_err(|error| format!("cannot read {}: {error}", file.display()))?;
        if size > MAX_SAMPLE_SIZE {
            let limit = MAX_SAMPLE_SIZE >> 20;
            left_out.push(format!("{} is larger than {limit} MB", file.display()));
            continue;
        }
        total += size;
        if total > MAX_TOTAL_SIZE {
            return Err(format!("it holds more than {} MB", MAX_TOTAL_SIZE >> 20));
        }
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        names.entry(bytes).or_insert(name.into_owned());
    }
    match (left_out.first(), names.is_empty()) {
        (Some(first), true) => return Err(first.clone()),
        (None, true) => return Err("it holds no file".to_owned()),
        (Some(first), false) => warnings.push(format!(
            "{} of the files in {} are not used: {first}",
            left_out.len(),
            path.display()
        )),
        (None, false) => {}
    }
    let mut samples = Vec::from_iter(
        names
            .into_iter()
            .map(|(bytes, name)| Sample { name, bytes }),
    );
    samples.sort_by_key(|sample| sample.bytes.len());
    Ok(samples)
}

/// By name, without hidden files. What is read ends up in a corpus, which people commit, so no
/// link may lead out of `root`.
fn list(
    folder: &Path,
    root: &Path,
    depth: usize,
    files: &mut Vec<PathBuf>,
    left_out: &mut Vec<String>,
) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type()?.is_dir() && depth < MAX_FOLDER_DEPTH {
            list(&path, root, depth + 1, files, left_out)?;
        } else if path.is_file() && path.canonicalize()?.starts_with(root) {
            files.push(path);
        } else {
            left_out.push(format!(
                "{} is no plain file of that folder",
                path.display()
            ));
        }
    }
    Ok(())
}

/// Each line is `"word"`, `name="word"` or `name@1="word"`, or a comment.
fn parse_dictionary(text: &str) -> Result<Vec<Vec<u8>>, String> {
    let mut words = Vec::new();
    let text = text.replace("\r\n", "\n");
    for (line, number) in text.split(['\n', '\r']).map(str::trim).zip(1..) {
        if !line.is_empty() && !line.starts_with('#') {
            let word = parse_word(line).map_err(|problem| format!("line {number}: {problem}"))?;
            words.extend((!word.is_empty()).then_some(word));
        }
    }
    match words.is_empty() {
        true => Err("it has no words".to_owned()),
        false => Ok(words),
    }
}

fn parse_word(line: &str) -> Result<Vec<u8>, &'static str> {
    const EXPECTED: &str = r#"expected "word" or name="word""#;
    let (_, rest) = line.split_once('"').ok_or(EXPECTED)?;
    let (mut word, mut rest) = (Vec::new(), rest.as_bytes());
    loop {
        let byte;
        (byte, rest) = match rest {
            // libFuzzer lets a quote inside a word go unescaped. Its own advice has comments after.
            [b'"', after @ ..]
                if matches!(after.trim_ascii(), [] | [b','] | [b'#', b' ', ..])
                    || after.trim_ascii().starts_with(b"#") && !after.ends_with(b"\"") =>
            {
                return Ok(word);
            }
            [b'\\', b'x' | b'X', high, low, after @ ..] => {
                let bytes = hex::decode([*high, *low]);
                (
                    bytes.map_err(|_| r"\x needs two hexadecimal digits")?[0],
                    after,
                )
            }
            [b'\\', byte @ (b'\\' | b'"' | b'\''), after @ ..] => (*byte, after),
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', b'r', after @ ..] => (b'\r', after),
            [b'\\', b't', after @ ..] => (b'\t', after),
            [b'\\', ..] => return Err(r#"a backslash must begin \\, \", \n, \r, \t or \xNN"#),
            [byte, after @ ..] => (*byte, after),
            [] => return Err("the closing quote is missing"),
        };
        word.push(byte);
    }
}
