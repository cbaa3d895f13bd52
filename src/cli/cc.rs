//! `objemu cc`.

use std::path::{Path, PathBuf};

use super::outputs::Guard;
use super::{Failure, say};
use crate::FaultKind;
use crate::toolchain::{self, Build, Link, Output};

/// Cross-compile against the built-in SDK.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  objemu cc cat.m -o cat
  objemu cc --dylib Animal.m -o libAnimal.dylib
  objemu cc main.m libAnimal.dylib -o main -- -O2 -Wl,-objc_category_merging")]
pub struct Cc {
    /// Source files (.m .mm .c .s), object files and dylibs, in link order
    #[arg(required = true)]
    sources: Vec<PathBuf>,

    /// The file to write
    #[arg(short, value_name = "OUT")]
    output: PathBuf,

    /// Make a dynamic library
    #[arg(long)]
    dylib: bool,

    /// Make a loadable bundle
    #[arg(long, conflicts_with = "dylib")]
    bundle: bool,

    #[command(flatten)]
    compile: CompileOptions,

    /// Passed on to clang, or to the linker as with clang's driver
    #[arg(last = true, value_name = "CLANG-ARGS")]
    extra_args: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum LinkStyle {
    /// Fixup opcodes and pointer method lists
    Opcodes,
    /// Chained fixups and relative method lists
    Chained,
}

#[derive(clap::Args, Clone)]
pub struct CompileOptions {
    /// Compile without ARC
    #[arg(long)]
    no_arc: bool,

    /// How the image's pointers and method lists are encoded
    #[arg(
        long,
        value_name = "STYLE",
        default_value = "chained",
        ignore_case = true
    )]
    link: LinkStyle,

    /// Search this folder for headers
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,

    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
}

impl CompileOptions {
    pub fn without_arc(self) -> Self {
        Self {
            no_arc: true,
            ..self
        }
    }

    /// Refuses options that would change nothing, as `files` are built already.
    pub fn check_applies<'a>(
        &self,
        mut files: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<(), Failure> {
        let given = [
            ("--no-arc", self.no_arc),
            ("--link", self.link != LinkStyle::Chained),
            ("-I", !self.include_dirs.is_empty()),
            ("-D", !self.defines.is_empty()),
        ];
        match given.iter().find(|(_, is_given)| *is_given) {
            Some((option, _)) if !files.any(|file| toolchain::is_source(file)) => {
                Err(Failure::usage(format!(
                    "{option} is for compiling, and no program is a source file"
                )))
            }
            _ => Ok(()),
        }
    }

    pub fn into_build(self) -> Build {
        Build {
            arc: !self.no_arc,
            link: match self.link {
                LinkStyle::Opcodes => Link::Opcodes,
                LinkStyle::Chained => Link::Chained,
            },
            include_dirs: self.include_dirs,
            defines: self.defines,
            ..Build::default()
        }
    }
}

impl Cc {
    pub fn execute(self) -> Result<i32, Failure> {
        let output = match (self.dylib, self.bundle) {
            (true, _) => Output::Dylib,
            (_, true) => Output::Bundle,
            _ => Output::Executable,
        };
        let build = Build {
            sources: self.sources,
            output,
            extra_args: self.extra_args,
            ..self.compile.into_build()
        };
        let mut guard = Guard::default();
        guard.add_program(&build.sources, build.clone());
        guard.check_image(&self.output)?;
        compile(&build, &self.output, 1)?;
        Ok(0)
    }
}

/// Builds against objemu's system libraries, and passes on the tools' warnings. `status` is
/// that of a build that fails for a reason of its own.
pub fn compile(build: &Build, out: &Path, status: i32) -> Result<(), Failure> {
    let built = build.run(&toolchain::stub_libraries(), out);
    let built = built.map_err(|error| Failure {
        status: match error {
            toolchain::Error::NotInstalled(_) => FaultKind::Unimplemented.exit_status(),
            _ => status,
        },
        message: error.to_string(),
    })?;
    if !built.diagnostics.is_empty() {
        say(built.diagnostics.trim_end());
    }
    Ok(())
}
