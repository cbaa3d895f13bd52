//! Cross-compiles sources to arm64 Mach-O with clang, ld64.lld and the built-in SDK.

mod archive;
mod compile;
mod error;
mod flags;
mod libraries;
mod link;
mod modules;
mod platform;
mod response_files;
mod sdk;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rayon::prelude::*;

pub use crate::llvm::StubLibrary;
use crate::llvm::{self, Tools};
use compile::{Compiler, Input};
pub use error::Error;
use flags::Flags;
pub(crate) use flags::{Stage, value_count};
use link::Linker;
use sdk::Sdk;
pub use sdk::sdk_has_folder;
pub use steps::{Compilation, Linkage, Steps, language_of};

/// In place of a source file, this stands for standard input.
const STANDARD_INPUT: &str = "-";

/// The system libraries of every platform and kind of program at once.
pub fn all_exports() -> crate::dyld::Exports {
    crate::frameworks::kits::with_all(crate::emulator::with_xctest(
        crate::emulator::system_libraries(),
    ))
}

/// The system libraries as the linker needs them.
pub fn stub_libraries() -> Vec<StubLibrary> {
    let exports = all_exports();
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
    /// The language of a source, as clang's `-x` names it, where its extension is not to decide.
    pub languages: BTreeMap<PathBuf, String>,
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
            languages: BTreeMap::new(),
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
        let flags = Flags::route(&self.extra_args)?;
        if let Some((flag, _)) = flags.early_stop() {
            return Err(Error::OtherOutput(flag.into()));
        }
        let inputs = self.check_inputs(&flags)?;
        let workshop = Workshop::open()?;
        let folder = self.debug_folder.as_deref();
        let folder = folder.unwrap_or(workshop.scratch.path());
        let objects = (self.sources.iter().zip(&inputs).enumerate())
            .map(|(index, (source, input))| match input {
                Input::Source(_) => folder.join(format!("{index}.o")),
                Input::Object | Input::Library => as_argument(source),
            })
            .collect::<Vec<_>>();
        let finals = vec![out; objects.len()];
        let mut messages = self.compile_all(&workshop, &flags, &inputs, &objects, &finals)?;

        let linker = Linker {
            build: self,
            flags: &flags,
            lld: &workshop.tools.lld,
            scratch: workshop.scratch.path(),
            folder: Path::new("."),
        };
        let name = out.file_name().unwrap_or("a.out".as_ref());
        let (run, image) = linker.link(&objects, system, name)?;
        messages += &self.readable(run.messages, &workshop, &objects);
        let Some(image) = image else {
            return Err(Error::Link(messages));
        };
        crate::files::write_output(out, &image, 0o777).map_err(Error::writing(out))?;
        Ok(Built {
            diagnostics: messages,
        })
    }

    /// Where the flags tell the build to stop.
    pub(crate) fn stage(&self) -> Result<Stage, Error> {
        let stop = Flags::route(&self.extra_args)?.early_stop().map(|it| it.1);
        Ok(stop.unwrap_or(Stage::Image))
    }

    /// For a [`stage`](Self::stage) before linking: makes each source into its own of `outs`.
    pub(crate) fn run_unlinked(&self, outs: &[&Path]) -> Result<Built, Error> {
        let flags = Flags::route(&self.extra_args)?;
        let inputs = self.check_inputs(&flags)?;
        if let Some(index) = inputs.iter().position(|it| !matches!(it, Input::Source(_))) {
            return Err(Error::AlreadyCompiled(self.sources[index].clone()));
        }
        let workshop = Workshop::open()?;
        let made = (0..outs.len()).map(|index| workshop.scratch.path().join(format!("{index}.o")));
        let made: Vec<_> = made.collect();
        let diagnostics = self.compile_all(&workshop, &flags, &inputs, &made, outs)?;
        // Some flags leave no output, as `-fsyntax-only` does.
        for (made, out) in made.iter().zip(outs).filter(|(made, _)| made.exists()) {
            let bytes = fs::read(made).map_err(Error::reading(made))?;
            crate::files::write_output(out, &bytes, 0o666).map_err(Error::writing(out))?;
        }
        Ok(Built { diagnostics })
    }

    /// What clang answers to flags that need no input, such as `--version`, if there is one.
    pub(crate) fn answer(&self) -> Result<Option<String>, Error> {
        let flags = Flags::route(&self.extra_args)?;
        if !flags.asks_about_compiler(self.sources.is_empty()) {
            return Ok(None);
        }
        let mut clang = compile::clang_for(&Tools::find()?.clang, &flags);
        let run = Run::of(clang.args(&flags.clang))?;
        match run.succeeded {
            true => Ok(Some(run.messages)),
            false => Err(Error::Compile(run.messages)),
        }
    }

    /// The sources, and the files that the flags name.
    pub fn named_files(&self) -> Vec<PathBuf> {
        let flags = Flags::route(&self.extra_args).unwrap_or_default();
        [self.sources.clone(), flags.possible_inputs()].concat()
    }

    /// The file that `-MF` names.
    pub(crate) fn dependency_file(&self) -> Option<PathBuf> {
        let flags = Flags::route(&self.extra_args).ok()?;
        flags.clang_value("-MF").map(PathBuf::from)
    }

    /// The headers that the sources include. If they cannot be found out, the build will say why.
    pub fn included_files(&self) -> Vec<PathBuf> {
        let list = |source: &PathBuf| {
            let flags = Flags::route(&self.extra_args).ok()?;
            let Input::Source(language) = self.input(source, &flags)? else {
                return None;
            };
            let workshop = Workshop::open().ok()?;
            let rule = workshop.scratch.path().join("rule");
            Some((workshop.compiler(self, &flags)).included_files(source, language, &rule))
        };
        self.sources.par_iter().filter_map(list).flatten().collect()
    }

    /// Compiles each source to its own of `objects`, and gives the warnings. `finals` are the files
    /// that they end up in.
    fn compile_all(
        &self,
        workshop: &Workshop,
        flags: &Flags,
        inputs: &[Input],
        objects: &[PathBuf],
        finals: &[&Path],
    ) -> Result<String, Error> {
        let compiler = workshop.compiler(self, flags);
        let runs = (inputs.par_iter().enumerate()).filter_map(|(index, input)| match input {
            Input::Source(language) => {
                let source = &self.sources[index];
                Some(compiler.compile(source, language, &objects[index], finals[index]))
            }
            Input::Object | Input::Library => None,
        });
        let runs: Vec<Run> = runs.collect::<Result<_, _>>()?;
        let messages = runs.iter().map(|run| run.messages.as_str()).collect();
        let messages = self.readable(messages, workshop, objects);
        match runs.iter().all(|run| run.succeeded) {
            true => Ok(messages),
            false => Err(libraries::compile_error(messages)),
        }
    }

    /// Messages name the user's files, not ours.
    fn readable(&self, mut text: String, workshop: &Workshop, objects: &[PathBuf]) -> String {
        for (object, source) in objects.iter().zip(&self.sources) {
            text = text.replace(&*object.to_string_lossy(), &source.to_string_lossy());
        }
        text.replace(&*workshop.sdk.include.to_string_lossy(), "<sdk>")
    }

    fn input<'a>(&'a self, path: &Path, flags: &'a Flags) -> Option<Input<'a>> {
        let named = self.languages.get(path).or(flags.language.as_ref());
        match (Input::of(path), named) {
            (Some(built @ (Input::Object | Input::Library)), _) => Some(built),
            (_, Some(language)) => Some(Input::Source(language)),
            (None, None) if path == Path::new(STANDARD_INPUT) => Some(Input::Source("c")),
            (by_name, None) => by_name.or_else(|| Input::by_contents(path)),
        }
    }

    fn check_inputs<'a>(&'a self, flags: &'a Flags) -> Result<Vec<Input<'a>>, Error> {
        if self.sources.is_empty() {
            return Err(Error::NoSources);
        }
        let check = |path: &PathBuf| {
            // Build systems ask what a compiler predefines by giving it an empty source.
            let is_readable = [STANDARD_INPUT, "/dev/null"]
                .map(Path::new)
                .contains(&&**path)
                || (path.canonicalize().map_err(Error::reading(path))?).is_file();
            let input = self.input(path, flags).filter(|_| is_readable);
            input.ok_or_else(|| Error::UnknownInput(path.clone()))
        };
        self.sources.iter().map(check).collect()
    }
}

/// What a build works with.
struct Workshop {
    tools: Tools,
    sdk: Sdk,
    scratch: tempfile::TempDir,
}

impl Workshop {
    fn open() -> Result<Self, Error> {
        Ok(Self {
            tools: Tools::find()?,
            scratch: tempfile::tempdir().map_err(Error::writing(&std::env::temp_dir()))?,
            sdk: Sdk::open()?,
        })
    }

    fn compiler<'a>(&'a self, build: &'a Build, flags: &'a Flags) -> Compiler<'a> {
        Compiler {
            build,
            flags,
            clang: &self.tools.clang,
            sdk: &self.sdk,
        }
    }
}

/// One finished run of clang or the linker.
struct Run {
    succeeded: bool,
    messages: String,
}

impl Run {
    fn of(command: &mut Command) -> Result<Self, Error> {
        Self::with_input(command, Stdio::null())
    }

    fn with_input(command: &mut Command, input: Stdio) -> Result<Self, Error> {
        let tool = PathBuf::from(command.get_program());
        let output = command.stdin(input).output();
        let output = output.map_err(|source| llvm::Error::Spawn {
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
