//! Cross-compiles sources to arm64 Mach-O with clang, ld64.lld and the built-in SDK.

mod compile;
mod discover;
mod error;
mod flags;
mod libraries;
mod link;
mod platform;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use include_dir::{Dir, include_dir};
use rayon::prelude::*;

use compile::{Compiler, Input};
use discover::Tools;
pub use error::Error;
use flags::Flags;
use link::Linker;

static SDK: Dir = include_dir!("$CARGO_MANIFEST_DIR/guest/sdk/include");

/// A system library to link against, known only by the names that it exports.
#[derive(Debug, Clone)]
pub struct StubLibrary {
    /// The path that images record, such as `/usr/lib/libobjc.A.dylib`.
    pub install_name: String,
    /// Names with their leading underscore; classes as `_OBJC_CLASS_$_X`.
    pub symbols: Vec<String>,
}

/// The system libraries as the linker needs them.
pub fn stub_libraries() -> Vec<StubLibrary> {
    let exports = crate::emulator::system_libraries();
    let libraries = exports.libraries().iter().enumerate();
    libraries
        .map(|(index, library)| StubLibrary {
            install_name: library.install_name.to_owned(),
            symbols: exports.linker_names(index),
        })
        .collect()
}

/// The kind of image to make.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Output {
    /// A program with a `main`.
    #[default]
    Executable,
    /// A library.
    Dylib,
    /// A plug-in for `dlopen`.
    Bundle,
}

/// How the image stores its pointers.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// Fixup opcodes and pointer method lists.
    Opcodes,
    /// Chained fixups and relative method lists.
    #[default]
    Chained,
}

/// What to compile, and how.
#[derive(Debug, Clone)]
pub struct Build {
    /// Sources, object files and libraries, in link order.
    pub sources: Vec<PathBuf>,
    /// The kind of image to make.
    pub output: Output,
    /// How the image stores its pointers.
    pub link: Link,
    /// Whether to use automatic reference counting. On by default.
    pub arc: bool,
    /// Folders to search for headers, ahead of the SDK.
    pub include_dirs: Vec<PathBuf>,
    /// Macros, as `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    /// Compiler and linker flags, as the clang driver takes them. They override the defaults.
    pub extra_args: Vec<String>,
    /// Compiles with debug information, which stays in object files in this folder.
    pub debug_folder: Option<PathBuf>,
}

impl Default for Build {
    fn default() -> Self {
        Self {
            sources: Vec::new(),
            output: Output::default(),
            link: Link::default(),
            arc: true,
            include_dirs: Vec::new(),
            defines: Vec::new(),
            extra_args: Vec::new(),
            debug_folder: None,
        }
    }
}

/// The result of a build that succeeded.
#[derive(Debug)]
pub struct Built {
    /// The compiler's and the linker's warnings, in whole lines.
    pub diagnostics: String,
}

/// Whether the name is that of a source or object file: something to build, not an image to load.
pub fn is_source(path: &Path) -> bool {
    matches!(Input::of(path), Some(Input::Source(_) | Input::Object))
}

impl Build {
    /// Compiles, links against `system` and writes `out`, which a failed build leaves untouched.
    pub fn run(&self, system: &[StubLibrary], out: &Path) -> Result<Built, Error> {
        let inputs = self.check_inputs()?;
        let flags = Flags::route(&self.extra_args)?;
        let tools = Tools::find()?;
        let (scratch, sdk) = scratch_with_sdk()?;

        let compiler = Compiler {
            build: self,
            flags: &flags,
            clang: &tools.clang,
            sdk: &sdk,
        };
        let (objects, runs): (Vec<_>, Vec<_>) = (self.sources.par_iter().zip(inputs).enumerate())
            .map(|(index, (source, input))| match input {
                Input::Source(language) => {
                    let folder = self.debug_folder.as_deref().unwrap_or(scratch.path());
                    let object = folder.join(format!("{index}.o"));
                    let run = compiler.compile(source, language, &object);
                    (object, Some(run))
                }
                Input::Object | Input::Library => (as_argument(source), None),
            })
            .unzip();
        // Messages name the user's files, not ours.
        let readable = |mut text: String| {
            for (object, source) in objects.iter().zip(&self.sources) {
                text = text.replace(&*object.to_string_lossy(), &source.to_string_lossy());
            }
            text.replace(&*sdk.to_string_lossy(), "<sdk>")
        };

        let runs: Vec<Run> = runs.into_iter().flatten().collect::<Result<_, _>>()?;
        let mut messages: String = runs.iter().map(|run| run.messages.as_str()).collect();
        if runs.iter().any(|run| !run.succeeded) {
            return Err(libraries::compile_error(readable(messages)));
        }

        let linker = Linker {
            build: self,
            flags: &flags,
            lld: &tools.lld,
            scratch: scratch.path(),
        };
        let name = out.file_name().unwrap_or("a.out".as_ref());
        let (run, image) = linker.link(&objects, system, name)?;
        messages += &run.messages;
        let Some(image) = image else {
            return Err(Error::Link(readable(messages)));
        };
        crate::files::write_output(out, &image, 0o777).map_err(Error::writing(out))?;
        Ok(Built {
            diagnostics: readable(messages),
        })
    }

    /// The sources, and the files that the flags name.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let flags = Flags::route(&self.extra_args).unwrap_or_default();
        [self.sources.clone(), flags.possible_inputs()].concat()
    }

    /// The headers that the sources include. If they cannot be found out, the build will say why.
    pub fn included_files(&self) -> Vec<PathBuf> {
        let list = |source: &PathBuf| {
            let Input::Source(language) = Input::of(source)? else {
                return None;
            };
            let (flags, tools) = (Flags::route(&self.extra_args).ok()?, Tools::find().ok()?);
            let (scratch, sdk) = scratch_with_sdk().ok()?;
            let compiler = Compiler {
                build: self,
                flags: &flags,
                clang: &tools.clang,
                sdk: &sdk,
            };
            Some(compiler.included_files(source, language, &scratch.path().join("rule")))
        };
        self.sources.par_iter().filter_map(list).flatten().collect()
    }

    fn check_inputs(&self) -> Result<Vec<Input>, Error> {
        if self.sources.is_empty() {
            return Err(Error::NoSources);
        }
        let check = |path: &PathBuf| {
            let real = path.canonicalize().map_err(Error::reading(path))?;
            let input = Input::of(path).filter(|_| real.is_file());
            input.ok_or_else(|| Error::UnknownInput(path.clone()))
        };
        self.sources.iter().map(check).collect()
    }
}

fn scratch_with_sdk() -> Result<(tempfile::TempDir, PathBuf), Error> {
    let scratch = tempfile::tempdir().map_err(Error::writing(&std::env::temp_dir()))?;
    let sdk = scratch.path().join("sdk");
    fs::create_dir(&sdk)
        .and_then(|()| SDK.extract(&sdk))
        .map_err(Error::writing(&sdk))?;
    Ok((scratch, sdk))
}

/// One finished run of clang or the linker.
struct Run {
    succeeded: bool,
    messages: String,
}

impl Run {
    fn of(command: &mut Command) -> Result<Self, Error> {
        let tool = PathBuf::from(command.get_program());
        let output = command.stdin(Stdio::null()).output();
        let output = output.map_err(|source| Error::Spawn {
            tool: tool.clone(),
            source,
        })?;
        let mut messages =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.code().is_none() {
            messages += &format!("{} died ({})\n", tool.display(), output.status);
        }
        Ok(Self {
            succeeded: output.status.success(),
            messages,
        })
    }
}

/// The path, spelled so that a tool cannot take it for a flag or a response file.
fn as_argument(path: &Path) -> PathBuf {
    match path.as_os_str().as_encoded_bytes().first() {
        None | Some(b'-' | b'@' | b'=') => Path::new(".").join(path),
        Some(_) => path.to_owned(),
    }
}
