//! Starts the program: its arguments, its initializers and `main`.

use std::path::{Path, PathBuf};

use super::images::{ImageId, Origin, PROGRAM, entries, main_image};
use super::{initializers, load};
use crate::machine::{CStr, Machine, Note, Ptr, Result, Stop};
use crate::macho::Image;

/// What `main` and each initializer are given.
#[derive(Debug, Clone, Copy, Default)]
pub struct ProgramVars {
    pub argc: i32,
    pub argv: Ptr<CStr>,
    pub envp: Ptr<CStr>,
    pub apple: Ptr<CStr>,
}

pub fn program_vars(m: &Machine) -> ProgramVars {
    m.state().copied().unwrap_or_default()
}

/// Maps and binds the program. No guest code runs. `arguments` follow the program's name.
/// The dylibs of `preload` are searched and initialized before the program.
pub fn launch(
    m: &mut Machine,
    file: Image,
    path: &Path,
    arguments: &[Vec<u8>],
    environment: &[Vec<u8>],
    preload: &[PathBuf],
) -> Result<()> {
    load::load_program(m, file, path, preload)?;
    let path = main_image(m)?.path.clone();
    let arguments = [&[path.clone().into_bytes()], arguments].concat();
    *m.state_mut() = ProgramVars {
        argc: arguments.len() as i32,
        argv: string_array(m, &arguments)?,
        envp: string_array(m, environment)?,
        apple: string_array(m, &[format!("executable_path={path}").into_bytes()])?,
    };
    Ok(())
}

fn string_array(m: &mut Machine, strings: &[Vec<u8>]) -> Result<Ptr<CStr>> {
    let array = Ptr::new(m.alloc_static(8 * (strings.len() as u64 + 1), 8)?);
    for (index, string) in (0..).zip(strings) {
        let string = m.static_c_str(string)?;
        array.at(index).write(m, string)?;
    }
    Ok(array)
}

/// The images that no other depends on, in the order in which they start.
pub(super) fn roots(m: &Machine) -> Vec<ImageId> {
    let preloaded = entries(m).filter(|entry| entry.origin == Origin::Preload);
    preloaded
        .map(|entry| entry.image.id)
        .chain([PROGRAM])
        .collect()
}

/// Runs every +load method and initializer, once the system libraries have started. `prepare`
/// runs just before, when the images' classes and categories are known.
pub fn start(m: &mut Machine, prepare: fn(&mut Machine) -> Result<()>) -> Result<()> {
    if let Some(callbacks) = initializers::objc_callbacks(m) {
        (callbacks.init)(m, None)?;
    }
    prepare(m)?;
    roots(m)
        .into_iter()
        .try_for_each(|id| initializers::initialize(m, id))
}

/// Gives what `main` returns.
pub fn call_main(m: &mut Machine) -> Result<i32> {
    let image = main_image(m)?;
    let entry = image
        .file
        .entry
        .ok_or_else(|| Stop::internal("the program has no entry point"))?;
    let vars = program_vars(m);
    m.observe(|_| Ok(Note::Main))?;
    m.call(
        image.base + entry,
        (vars.argc, vars.argv, vars.envp, vars.apple),
    )
}
