//! Gets packages' archives. The tools that do so know the user's proxies, mirrors and certificates.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::Package;

/// Leaves the archives under `scratch`, for [`find`]. They are not checked yet.
pub fn download(packages: &[&Package], mirror: Option<&str>, scratch: &Path) -> Result<(), String> {
    let Some(mirror) = mirror else {
        which::which("micromamba").map_err(
            |_| "downloading needs micromamba: install it, or give conda-forge's URL with --mirror",
        )?;
        return run(&mut micromamba(packages, scratch));
    };
    let channel = mirror.trim_end_matches('/');
    packages.iter().try_for_each(|package| {
        let name = package.archive_name();
        let mut curl = Command::new("curl");
        curl.args([
            "--fail",
            "--silent",
            "--show-error",
            "--location",
            "--globoff",
        ])
        .args(["--connect-timeout", "30", "--speed-time", "60"])
        .args(["--max-filesize", "64M", "--output"])
        .arg(scratch.join(&name))
        .arg("--url")
        .arg(format!("{channel}/{}/{name}", package.platform));
        run(&mut curl)
    })
}

fn micromamba(packages: &[&Package], scratch: &Path) -> Command {
    let pin = |it: &&Package| format!("{}={}={}", it.name, it.version, it.build);
    let mut command = Command::new("micromamba");
    command
        .env("CONDA_OVERRIDE_OSX", "14.0")
        .env("CONDA_PKGS_DIRS", scratch.join("packages"))
        .args(["create", "--yes", "--quiet", "--download-only", "--no-deps"])
        .args(["--platform", "osx-arm64", "--override-channels"])
        .args(["--channel", "conda-forge", "--root-prefix"])
        .arg(scratch.join("root"))
        .arg("--prefix")
        .arg(scratch.join("environment"))
        .args(packages.iter().map(pin));
    command
}

fn run(command: &mut Command) -> Result<(), String> {
    let tool = command.get_program().display().to_string();
    let output = (command.stdin(Stdio::null()).output())
        .map_err(|error| format!("downloading needs {tool}, which did not run: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    let reason = String::from_utf8_lossy(&output.stderr);
    Err(format!(
        "{tool} could not download the libraries: {}",
        reason.trim()
    ))
}

/// The file of this name at any depth, as versions of micromamba differ on the folder.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut entries = folder.read_dir().ok()?.flatten();
    entries.find_map(|entry| match entry.file_type().ok()?.is_dir() {
        true => find(&entry.path(), name),
        false => (entry.file_name() == name).then(|| entry.path()),
    })
}
