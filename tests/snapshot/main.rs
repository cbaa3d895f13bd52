//! `objemu snap` and `objemu diff`, and the checks that other commands share with them, through the command line.

mod diff;
mod endings;
mod globs;
mod leftovers;
mod masks;
mod outputs;
mod snap;

use std::path::PathBuf;
use std::process::Command;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Holds the program `dies`, and the files that the first release wrote of it.
    fn with_version_1() -> Self {
        let folder = Self::new();
        for entry in std::fs::read_dir(format!("{FIXTURES}/version-1"))
            .unwrap()
            .flatten()
        {
            std::fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
        folder.expect("cc dies.m -o dies", 0, "");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a source whose `main` has this body.
    fn program(&self, name: &str, body: &str) {
        let header = "#import <Foundation/Foundation.h>\nint main(int argc, char **argv)";
        self.write(name, format!("{header} {{ {body} }}\n"));
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_objemu"));
        command.args(shlex::split(line).unwrap());
        command.current_dir(self.0.path());
        command
    }

    /// Runs objemu, which must exit with `status` and print `text`.
    #[track_caller]
    fn expect(&self, line: &str, status: i32, text: &str) -> String {
        let output = self.command(line).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {printed}");
        assert!(printed.contains(text), "no `{text}` in:\n{printed}");
        printed
    }
}
