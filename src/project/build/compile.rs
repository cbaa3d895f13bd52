//! Compiles every source of a plan that is out of date, all at once.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::SystemTime;

use rayon::prelude::*;

use super::headers::{self, GENERATED, Placed, SearchFlags};
use super::record::{self, Record, digest};
use super::{Builder, cannot_write};
use crate::machine::check_interrupt;
use crate::project::disk::{self, name_of, text_of};
use crate::project::plan::Plan;
use crate::project::target::{Source, Target, identifier, is_code};
use crate::project::{Error, Result, pods, printable_lines};
use crate::toolchain::{self, Compilation};

/// How many files' messages are shown.
const MAX_FAILURES: usize = 3;

/// Warnings are off, so that none can become an error. Modules' headers name no library to link.
const OWN_FLAGS: [&str; 6] = [
    "-w",
    "-gline-tables-only",
    "-fno-autolink",
    "-fno-crash-diagnostics",
    "-fno-color-diagnostics",
    "-ferror-limit=10",
];

/// An object file, with its source.
pub struct Object {
    pub path: PathBuf,
    pub source: PathBuf,
}

struct Job<'a> {
    node: usize,
    target: &'a Target,
    object: Object,
    language: String,
    flags: Vec<String>,
    key: String,
}

impl Job<'_> {
    fn record(&self) -> PathBuf {
        self.object.path.with_extension("json")
    }
}

impl Builder<'_> {
    /// The object files of each node.
    pub fn compile(&self, plan: &Plan) -> Result<Vec<Vec<Object>>> {
        let placed = Vec::from_iter(plan.nodes.iter().map(|node| Placed {
            target: &node.target,
            folder: self.folder_of(&node.target).join("headers"),
        }));
        let jobs = self.jobs(plan, &placed)?;
        // Each with whether more than its source has changed.
        let stale: Vec<(&Job, bool)> = (jobs.par_iter())
            .filter_map(|job| {
                match Record::read(&job.record())
                    .as_ref()
                    .and_then(|it| it.changes(&job.key))
                {
                    Some(changed) if changed.is_empty() => None,
                    changed => Some((job, changed.is_none_or(|it| it != [&job.object.source]))),
                }
            })
            .collect();
        if stale.iter().any(|(_, is_more)| *is_more) {
            // clang judges a module's headers by their sizes and their times in whole seconds.
            _ = fs::remove_dir_all(self.folder.module_cache());
        }
        let links = plan
            .nodes
            .iter()
            .filter(|it| !it.target.is_archive() && !stale.is_empty());
        self.expect_steps(stale.len() + links.count());
        let overlay = OnceLock::new();
        let mut failures: Vec<_> = (stale.par_iter().with_max_len(1))
            .filter(|_| check_interrupt().is_ok())
            .filter_map(|(job, _)| Some((job.node, self.run(job, plan, &overlay).err()?)))
            .collect();
        check_interrupt().map_err(|_| Error::Project("the build was interrupted".into()))?;
        if !failures.is_empty() {
            failures.sort_by_key(|(node, _)| *node);
            return Err(summarize(
                failures.into_iter().map(|it| it.1).collect(),
                &placed,
            ));
        }
        let mut objects = Vec::from_iter(plan.nodes.iter().map(|_| Vec::new()));
        for job in jobs {
            objects[job.node].push(job.object);
        }
        Ok(objects)
    }

    /// Writes each target's headers too.
    fn jobs<'a>(&self, plan: &'a Plan, placed: &[Placed]) -> Result<Vec<Job<'a>>> {
        let (mut jobs, mut header_keys) = (Vec::new(), Vec::new());
        for (index, node) in plan.nodes.iter().enumerate() {
            let (target, own) = (&node.target, &placed[index]);
            let reached = plan.closure(&node.edges);
            let (mut layout, search) =
                own.prepare(&Vec::from_iter(reached.iter().map(|it| &placed[*it])));
            if let Some((place, text)) = pods::umbrella(target) {
                layout.replace_text(place, &text);
            }
            layout.write(&own.folder)?;
            header_keys.push(layout.key());
            let keys = reached.iter().chain([&index]).map(|it| &header_keys[*it]);
            let key =
                digest(keys.chain([&self.tools_key, &target.platform.triple(&target.deployment)]));
            let folder = self.folder_of(target).join("objects");
            fs::create_dir_all(&folder).map_err(cannot_write(&folder))?;
            let generated = Vec::from_iter(target.generated.iter().map(|(name, _)| Source {
                path: own.folder.join(GENERATED).join(name),
                flags: Vec::new(),
            }));
            let mut seen = rustc_hash::FxHashSet::default();
            for source in target
                .sources
                .iter()
                .chain(&generated)
                .filter(|it| is_code(&it.path) && seen.insert(&it.path))
            {
                let (language, flags) = self.flags(target, source, &search);
                let stem =
                    String::from_iter(identifier(disk::stem_of(&source.path)).chars().take(50));
                let name = format!("{stem}-{}.o", &digest([text_of(&source.path)])[..8]);
                jobs.push(Job {
                    node: index,
                    target,
                    object: Object {
                        path: folder.join(name),
                        source: source.path.clone(),
                    },
                    key: digest(flags.iter().chain([&language, &key])),
                    language,
                    flags,
                });
            }
        }
        Ok(jobs)
    }

    /// The source's language, and all its flags.
    fn flags(
        &self,
        target: &Target,
        source: &Source,
        search: &SearchFlags,
    ) -> (String, Vec<String>) {
        let by_name = toolchain::language_of(&source.path).unwrap_or("c");
        let named = |lists: &[&Vec<String>]| {
            let mut flags = lists.iter().copied().flatten().rev();
            flags.find_map(|it| it.strip_prefix("-x").map(String::from))
        };
        let language = named(&[&target.flags, &source.flags]).unwrap_or(by_name.into());
        let of_language = if language.ends_with("++") {
            &target.cxx_flags
        } else {
            &target.c_flags
        };
        let language = named(&[&target.flags, of_language, &source.flags]).unwrap_or(language);
        let options = &self.request.compile;
        let mut flags = Vec::from_iter(OWN_FLAGS.map(String::from));
        flags.extend(self.request.is_for_debugger.then(|| "-g".into()));
        flags.extend(
            (target.uses_arc && language.starts_with("objective-c")).then(|| "-fobjc-arc".into()),
        );
        flags.extend(target.uses_modules.then(|| "-fmodules".into()));
        flags.extend(
            options
                .include_dirs
                .iter()
                .map(|it| format!("-I{}", text_of(&disk::normal(it)))),
        );
        let own = [
            &search.first,
            &target.flags,
            of_language,
            &source.flags,
            &search.last,
        ];
        flags.extend(
            own.into_iter()
                .flatten()
                .filter(|it| !it.starts_with("-x"))
                .cloned(),
        );
        flags.extend(options.defines.iter().map(|it| format!("-D{it}")));
        (language, flags)
    }

    fn run(
        &self,
        job: &Job,
        plan: &Plan,
        overlay: &OnceLock<String>,
    ) -> std::result::Result<(), toolchain::Error> {
        let Object { path, source } = &job.object;
        let rule = path.with_extension("d");
        _ = fs::remove_file(job.record());
        let began = SystemTime::now();
        let compile = |more: &[&str]| {
            let rule = text_of(&rule);
            let more = ["-MD", "-MT", "object", "-MF", &rule]
                .into_iter()
                .chain(more.iter().copied());
            self.steps.compile(Compilation {
                source,
                language: &job.language,
                triple: &job.target.platform.triple(&job.target.deployment),
                flags: job
                    .flags
                    .iter()
                    .cloned()
                    .chain(more.map(String::from))
                    .collect(),
                object: path,
            })
        };
        match compile(&[]) {
            // On a Mac it may be there all the same. Few projects need that, and it slows each file.
            Err(toolchain::Error::Compile(messages)) if messages.contains("' file not found") => {
                let overlay = overlay.get_or_init(|| {
                    let path = self.folder_of(plan.tests()).join("caseless.json");
                    // Frameworks that are modules are laid out there.
                    let made =
                        (plan.nodes.iter()).map(|it| self.folder_of(&it.target).join("headers"));
                    let made = Vec::from_iter(made);
                    let mut folders = vec![plan.root.as_path(), self.steps.sdk()];
                    folders.extend(made.iter().map(PathBuf::as_path));
                    _ = fs::write(&path, headers::caseless_overlay(&folders));
                    text_of(&path)
                });
                compile(&["-ivfsoverlay", overlay])?;
            }
            result => result?,
        }
        let mut inputs = record::prerequisites(&disk::read_text(&rule).unwrap_or_default());
        inputs.retain(|it| {
            !it.starts_with(self.steps.sdk()) && !it.starts_with("/dev") && it != source
        });
        // Through the overlay, clang may list a header as it was spelled.
        let inputs = inputs.into_iter().map(|it| {
            if it.exists() {
                it
            } else {
                disk::locate(&it).unwrap_or(it)
            }
        });
        Record::write(
            &job.record(),
            &job.key,
            inputs.chain([source.clone()]).collect(),
            path,
            began,
        );
        _ = fs::remove_file(rule);
        self.note_step(name_of(source));
        Ok(())
    }
}

/// The messages of the first few files, without those that only repeat an error.
fn summarize(failures: Vec<toolchain::Error>, placed: &[Placed]) -> Error {
    let readable = |text: &str| {
        let links = placed.iter().flat_map(Placed::links);
        printable_lines(&links.fold(text.to_owned(), |text, (link, header)| {
            text.replace(&link, &header)
        }))
    };
    let count = failures.len();
    let mut distinct = indexmap::IndexMap::new();
    for failure in failures {
        match failure {
            toolchain::Error::Compile(text) => {
                let first = text
                    .lines()
                    .find_map(|line| Some(line.split_once("error: ")?.1.to_owned()));
                distinct.entry(first).or_insert(text);
            }
            toolchain::Error::NotInstalled(text) => {
                return toolchain::Error::NotInstalled(readable(&text)).into();
            }
            other => return other.into(),
        }
    }
    let mut text = readable(&String::from_iter(
        distinct.values().take(MAX_FAILURES).map(String::as_str),
    ));
    if count > 1 {
        text += &format!("\n{count} files failed to compile");
    }
    toolchain::Error::Compile(text).into()
}
