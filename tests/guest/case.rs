//! One guest test, as its header comments describe it.

use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 4] = ["m", "mm", "c", "s"];

pub struct Case {
    pub name: String,
    pub group: String,
    pub stem: String,
    /// Where the commands run.
    pub folder: PathBuf,
    pub links: Vec<String>,
    /// The arguments of each `objemu cc`.
    pub builds: Vec<Vec<String>>,
    pub runs: Vec<Run>,
    /// The guest goes behind the runtime's back, so the reference model cannot follow it.
    pub is_unchecked: bool,
}

#[derive(Default)]
pub struct Run {
    pub options: Vec<String>,
    pub exit: i32,
    /// Lists of texts that must appear in that order.
    pub orders: Vec<Vec<String>>,
    pub absent: Vec<String>,
}

fn name_of(part: Option<&std::ffi::OsStr>) -> Option<String> {
    Some(part?.to_str()?.to_owned())
}

fn is_source(path: &Path) -> bool {
    EXTENSIONS
        .iter()
        .any(|extension| path.extension().is_some_and(|found| found == *extension))
}

impl Case {
    /// `path` is a source file, or a folder with a `main` one.
    pub fn find(path: &Path) -> Option<Self> {
        let mains = EXTENSIONS.map(|extension| path.join("main").with_extension(extension));
        let main = if path.is_dir() {
            mains.into_iter().find(|main| main.exists())?
        } else {
            path.to_owned()
        };
        if !is_source(&main) {
            return None;
        }
        let (group, stem) = (
            name_of(path.parent()?.file_name())?,
            name_of(path.file_stem())?,
        );
        let mut case = Self {
            name: format!("{group}/{stem}"),
            group,
            stem,
            folder: main.parent()?.to_owned(),
            links: vec!["chained".into(), "opcodes".into()],
            builds: Vec::new(),
            runs: Vec::new(),
            is_unchecked: false,
        };
        let mut program = Vec::new();
        let text = std::fs::read_to_string(&main).unwrap();
        let header = text.lines().map_while(|line| line.strip_prefix("//"));
        for (key, value) in header.filter_map(|line| line.split_once(':')) {
            let words = || {
                shlex::split(value)
                    .unwrap_or_else(|| panic!("{}: bad quoting in {value}", main.display()))
            };
            match key.trim() {
                "build" => case.builds.push(words()),
                "cc" => program = words(),
                "link" => case.links = words(),
                "run" => case.runs.push(Run {
                    options: words(),
                    ..Run::default()
                }),
                "exit" => case.latest_run().exit = value.trim().parse().unwrap(),
                "order" => case.latest_run().orders.push(
                    value
                        .split(" | ")
                        .map(|text| text.trim().to_owned())
                        .collect(),
                ),
                "absent" => case.latest_run().absent.push(value.trim().to_owned()),
                "unchecked" => case.is_unchecked = true,
                _ => {}
            }
        }
        case.latest_run();
        let main_name = name_of(main.file_name())?;
        if !program.contains(&main_name) {
            program.insert(0, main_name);
        }
        case.builds
            .push([vec!["-o".into(), format!("$OUT/{}", case.stem)], program].concat());
        Some(case)
    }

    fn latest_run(&mut self) -> &mut Run {
        if self.runs.is_empty() {
            self.runs.push(Run::default());
        }
        self.runs.last_mut().unwrap()
    }
}
