//! How a finding's campaign was set up.
//!
//! A finding may come from anywhere, and go anywhere. So nothing here grants the guest or the
//! compiler anything of the host's, or tells of it: such options are only named, and given again.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::executor::{Bounds, Setup};
use super::halt::Halt;
use super::location::Location;
use super::selection::Selection;
use super::set_up;
use crate::expr::{reads_a_file, stub_reads_a_file};
use crate::options::is_runtime_switch;
use crate::toolchain::{Build, Link};
use crate::{Mount, Options, OsVersion, Release};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Origin {
    #[serde(flatten)]
    pub location: Location,
    pub arc: bool,
    #[serde(default)]
    pub links_with_opcodes: bool,
    pub runtime: String,
    pub os_version: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<SystemTime>,
    pub seed: u64,
    pub pac: bool,
    pub sanitize: bool,
    #[serde(default)]
    pub check: bool,
    /// The runtime's switches. The first release wrote every variable.
    pub env: Vec<(String, String)>,
    pub stubs: Vec<String>,
    pub skip_init: Vec<String>,
    /// `None` stands for one that reads a file.
    #[serde(default, rename = "setup", skip_serializing_if = "Vec::is_empty")]
    pub set_up: Vec<Option<String>>,
    pub selection: Selection,
    pub bounds: Bounds,
    /// The options that must be given again. The first release did not say.
    #[serde(default)]
    pub needs: Option<Vec<String>>,
}

/// The options on a command line. Those that were left at their defaults are `None`.
#[derive(Clone, Default)]
pub struct Given {
    pub options: Options,
    pub runtime: Option<Release>,
    pub os_version: Option<OsVersion>,
    pub seed: Option<u64>,
    /// `None` for an image that is not compiled.
    pub build: Option<Build>,
    pub set_up: Vec<String>,
}

fn name_in(assignment: &str) -> &str {
    assignment.split('=').next().unwrap_or_default().trim()
}

fn mount_need(mount: &Mount) -> String {
    match std::path::absolute(&mount.host).is_ok_and(|host| host == Path::new(&mount.guest)) {
        true => "--mount".to_owned(),
        false => format!("--mount {}", mount.guest.trim_end_matches('/')),
    }
}

impl Given {
    /// Names the options that no finding carries, and the stubs and set-ups for whose
    /// expressions `counts` holds.
    fn needs(&self, counts: fn(&str) -> bool) -> Vec<String> {
        let options = &self.options;
        let stubs = options
            .stubs
            .iter()
            .filter(|stub| counts(stub.split_once('=').unwrap_or_default().1));
        let variables = (options.env.iter()).filter(|(name, _)| !is_runtime_switch(name));
        let mut named: Vec<_> = (options.mounts.iter().map(mount_need))
            .chain(stubs.map(|stub| format!("--stub {}", name_in(stub))))
            .chain(variables.map(|(name, _)| format!("--env {name}")))
            .collect();
        if let Some(build) = &self.build {
            named.extend(build.include_dirs.first().map(|_| "-I".to_owned()));
            named.extend(build.defines.iter().map(|it| format!("-D {}", name_in(it))));
        }
        named.extend(options.device.iter().map(|_| "--device".to_owned()));
        named.extend(options.har.iter().map(|_| "--har".to_owned()));
        named.sort();
        named.dedup();
        named.extend(options.preload.iter().map(|_| "--preload".to_owned()));
        let set_up = self.set_up.iter().filter(|it| counts(it));
        named.extend(set_up.map(|_| "--setup".to_owned()));
        named
    }
}

impl Origin {
    pub fn new(location: Location, given: &Given, setup: &Setup) -> Self {
        let options = &setup.options;
        let (mut env, mut stubs) = (options.env.clone(), options.stubs.clone());
        env.retain(|(name, _)| is_runtime_switch(name));
        stubs.retain(|stub| !stub_reads_a_file(stub));
        let build = given.build.clone().unwrap_or_default();
        Self {
            location,
            arc: build.arc,
            links_with_opcodes: build.link == Link::Opcodes,
            runtime: options.runtime.to_string(),
            os_version: options.os_version.to_string(),
            clock: options.clock,
            seed: options.seed,
            pac: options.pac,
            sanitize: options.sanitize,
            check: options.check,
            env,
            stubs,
            skip_init: options.skip_init.clone(),
            set_up: set_up::recorded(&setup.set_up),
            selection: setup.selection.clone(),
            bounds: setup.bounds,
            needs: Some(given.needs(reads_a_file)),
        }
    }

    /// Whether the campaign had a `--stub` or a `--skip-init`.
    pub fn replaces_code(&self) -> bool {
        let needs_stub = self
            .needs
            .iter()
            .flatten()
            .any(|it| it.starts_with("--stub"));
        needs_stub || !self.stubs.is_empty() || !self.skip_init.is_empty()
    }

    /// Names what the campaign had and `given` lacks.
    pub fn check_needs(&self, given: &Given) -> Result<(), String> {
        let mut offers = given.needs(|_| true);
        let mut missing = self.needs.clone().unwrap_or_default();
        // One that names no particular mount takes what the others leave.
        missing.sort_by_key(|need| !need.contains(' '));
        missing.retain(|need| {
            let is_for_compiler = need.starts_with("-I") || need.starts_with("-D");
            let meets = |offer: &String| offer == need || offer.split(' ').next() == Some(need);
            let offer = offers.iter().position(meets).map(|it| offers.remove(it));
            offer.is_none() && (given.build.is_some() || !is_for_compiler)
        });
        match missing.len() {
            0 => Ok(()),
            count => Err(format!(
                "its campaign had {}, which no finding can carry; give {} again",
                missing.join(", "),
                if count == 1 { "it" } else { "them" }
            )),
        }
    }

    /// The recorded options, but for those that are given.
    pub fn setup(&self, image: PathBuf, given: &Given, halt: Arc<Halt>) -> Result<Setup, String> {
        if self.stubs.iter().any(|stub| stub_reads_a_file(stub)) {
            return Err("a recorded stub may not read a file; give it with --stub".to_owned());
        }
        let runtime =
            (given.runtime).map_or_else(|| clap::ValueEnum::from_str(&self.runtime, true), Ok)?;
        let options = given.options.clone();
        let pac = options.pac || self.pac;
        if pac && runtime == Release::V646 {
            return Err("--pac, given or recorded, needs release 756 or later".to_owned());
        }
        let bounds = Bounds {
            budget: options.budget.unwrap_or(self.bounds.budget),
            ..self.bounds
        };
        let options = Options {
            runtime,
            os_version: (given.os_version).map_or_else(|| self.os_version.parse(), Ok)?,
            clock: options.clock.or(self.clock),
            seed: given.seed.unwrap_or(self.seed),
            pac,
            sanitize: options.sanitize || self.sanitize,
            check: options.check || self.check,
            env: overridden(&self.env, &options.env, |(name, _)| name),
            stubs: overridden(&self.stubs, &options.stubs, |stub| name_in(stub)),
            skip_init: overridden(&self.skip_init, &options.skip_init, |glob| glob),
            ..options
        };
        Ok(Setup {
            image,
            options,
            selection: self.selection.clone(),
            set_up: set_up::merged(&self.set_up, &given.set_up)?,
            bounds,
            halt,
        })
    }
}

fn overridden<T: Clone>(recorded: &[T], given: &[T], name: fn(&T) -> &str) -> Vec<T> {
    let is_kept = |old: &&T| given.iter().all(|new| name(new) != name(old));
    recorded
        .iter()
        .filter(is_kept)
        .chain(given)
        .cloned()
        .collect()
}
