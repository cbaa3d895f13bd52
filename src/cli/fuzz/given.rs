//! What `fuzz` and `replay` both make of their command lines.

use std::path::{Path, PathBuf};

use super::typed::Typed;
use crate::cli::Failure;
use crate::cli::cc::CompileOptions;
use crate::cli::outputs::Guard;
use crate::cli::program::Program;
use crate::cli::recording::hide_folders;
use crate::fuzz::selectors::Given;
use crate::toolchain::{Build, Output, is_source};
use crate::{DrcovLog, Error, HarLog, Options, expr};

/// Refuses a set-up that cannot be parsed.
pub fn given(
    options: Options,
    files: &[PathBuf],
    compile: CompileOptions,
    set_up: Vec<String>,
    typed: &Typed,
) -> Result<Given, Failure> {
    for expression in &set_up {
        expr::parse(expression).map_err(Error::from)?;
    }
    let has_source = files.iter().any(|file| is_source(file));
    Ok(Given {
        runtime: typed.has("runtime").then_some(options.runtime),
        os_version: typed.has("os_version").then_some(options.os_version),
        seed: typed.has("seed").then_some(options.seed),
        build: has_source.then(|| compile.into_build()),
        options,
        set_up,
    })
}

/// `__FILE__` is in the reasons of assertions, so it is kept free of the host's folders.
pub fn prepare_image(files: Vec<PathBuf>, given: &Given) -> Result<Program, Failure> {
    let build = given.build.clone().unwrap_or_default();
    let mut guard = Guard::default();
    guard.add_program(&files, build.clone());
    guard.add_outputs(given.options.har_out.as_ref().map(HarLog::path));
    guard.add_outputs(given.options.drcov.as_ref().map(DrcovLog::path));
    guard.check()?;
    let headers = build
        .include_dirs
        .iter()
        .map(|it| it.join(Path::new("header.h")));
    let named: Vec<_> = files.iter().cloned().chain(headers).collect();
    let build = Build {
        output: Output::Dylib,
        extra_args: hide_folders(&named),
        ..build
    };
    Program::build(files, build)
}
