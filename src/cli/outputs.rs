//! Refuses, before anything is written, a command whose output would replace an input.

use std::path::{Path, PathBuf};

use super::Failure;
use crate::emulator::inputs::{self, Inputs};
use crate::files;
use crate::toolchain::Build;
use crate::trace::printable;

#[derive(Default)]
pub struct Guard {
    pub inputs: Inputs,
    builds: Vec<Build>,
    outputs: Vec<PathBuf>,
}

impl Guard {
    /// One image, or sources that are compiled as `build` says.
    pub fn add_program(&mut self, files: &[PathBuf], build: Build) {
        let build = Build {
            sources: files.to_vec(),
            ..build
        };
        self.inputs.add(build.named_files());
        self.builds.push(build);
    }

    pub fn add_outputs(&mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) {
        self.outputs.extend(paths.into_iter().map(Into::into));
    }

    /// For the traces and reports of a run.
    pub fn check(mut self) -> Result<(), Failure> {
        self.inputs.add(["/dev/stdin"]);
        if !self.outputs.iter().all(|path| inputs::is_expendable(path)) {
            self.add_headers();
        }
        for (index, output) in self.outputs.iter().enumerate() {
            self.inputs.check(output).map_err(Failure::usage)?;
            (self.outputs[..index].iter()).try_for_each(|other| check_distinct(other, output))?;
        }
        Ok(())
    }

    /// For the image that the sources become.
    pub fn check_image(mut self, output: &Path) -> Result<(), Failure> {
        if output.is_file() && !inputs::is_image(output) {
            self.add_headers();
        }
        self.inputs.check_named(output).map_err(Failure::usage)
    }

    /// This runs the preprocessor, so it is kept for an output that might be a header.
    fn add_headers(&mut self) {
        (self.inputs).add(self.builds.iter().flat_map(Build::included_files));
    }
}

pub fn check_distinct(first: &Path, second: &Path) -> Result<(), Failure> {
    if !files::is_one_file(first, second) {
        return Ok(());
    }
    let (first, second) = (first.display(), second.display());
    let message = format!("will not write {second}: the command also uses it as {first}");
    Err(Failure::usage(printable(&message)))
}
