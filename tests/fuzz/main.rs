//! `objemu fuzz` and `objemu replay`. Campaigns are bounded by `--runs`, unless `--time` is what is tested.

mod campaigns;
mod coverage;
mod detection;
mod functions;
mod leftovers;
mod material;
mod origins;
mod rehearsal;
mod released;
mod replay;
mod structure;
mod verdicts;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const PACKET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/guest/examples/packet.m");
const DEFECTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/defects.m");

/// The exit status, and standard output followed by standard error.
fn objemu(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

fn command(name: &str, file: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
    command
        .arg(name)
        .arg(file.as_ref())
        .args(arguments.split_whitespace());
    command
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// The folder of a campaign.
struct Out(TempDir);

impl Out {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Compiles a source once, for several campaigns.
    fn library(&self, source: &str) -> String {
        let image = self.path("image.dylib");
        let (status, text) = objemu(command("cc", source, "--dylib -o").arg(&image));
        assert_eq!(status, 0, "{text}");
        image.to_str().unwrap().to_owned()
    }

    fn fuzzer(&self, image: &str, arguments: &str) -> Command {
        let mut fuzzer = command("fuzz", image, arguments);
        fuzzer.arg("--out").arg(self.0.path());
        fuzzer
    }

    fn fuzz(&self, image: &str, arguments: &str) -> (i32, String) {
        objemu(&mut self.fuzzer(image, arguments))
    }

    fn summary(&self) -> Value {
        read_json(&self.path("summary.json"))
    }

    /// The contents of each file of `corpus` or `findings`, by name.
    fn files(&self, part: &str) -> BTreeMap<String, String> {
        let entries = self.path(part).read_dir().into_iter().flatten();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let read = |name: &str| std::fs::read_to_string(self.path(part).join(name)).unwrap();
        (names.filter(|name| !name.starts_with('.')))
            .map(|name| (name.clone(), read(&name)))
            .collect()
    }

    /// The file of each finding, by its kind and method.
    fn findings(&self) -> BTreeMap<String, PathBuf> {
        let names = self
            .files("findings")
            .into_keys()
            .filter(|name| name.ends_with(".json"));
        let describe = |name: String| {
            let path = self.path("findings").join(name);
            let finding = read_json(&path);
            let text = |field: &str| finding[field].as_str().unwrap().to_owned();
            (format!("{} {}", text("kind"), text("method")), path)
        };
        names.map(describe).collect()
    }

    fn titles(&self) -> Vec<String> {
        self.findings().into_keys().collect()
    }

    /// The last statement of a finding's Objective-C.
    fn last_statement(&self, title: &str) -> String {
        let source = read_json(&self.findings()[title])["source"].clone();
        source
            .as_array()
            .unwrap()
            .last()
            .unwrap()
            .as_str()
            .unwrap()
            .to_owned()
    }
}
