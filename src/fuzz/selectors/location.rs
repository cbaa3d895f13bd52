//! Where a finding's image is, told without the host's own folders, so that both can move.

use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

/// `findings`, the campaign's folder, and the one that holds that.
const NEARBY_FOLDERS: usize = 3;
const MAX_DEPTH: usize = 64;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Location {
    /// One image, or source files. The first release wrote absolute paths.
    image: Vec<PathBuf>,
    /// How far above the finding's folder those paths start, if they start above it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    levels_up: Option<usize>,
}

/// Follows the links among its folders, but keeps its own name.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real_folder(folder).join(name),
        _ => real_folder(&path),
    }
}

fn real_folder(folder: &Path) -> PathBuf {
    folder.canonicalize().unwrap_or_else(|_| folder.to_owned())
}

impl Location {
    /// `findings` is the folder that the findings go in, which exists.
    pub fn of(files: &[PathBuf], findings: &Path) -> Self {
        let home = std::env::home_dir().map(|home| real_folder(&home));
        Self::within(
            &Vec::from_iter(files.iter().map(|file| real(file))),
            &real_folder(findings),
            &real_folder(Path::new(".")),
            &home.unwrap_or_default(),
        )
    }

    fn within(files: &[PathBuf], findings: &Path, working: &Path, home: &Path) -> Self {
        let holds_all = |folder: &&Path| {
            (files.iter()).all(|file| file.parent().is_some_and(|it| it.starts_with(folder)))
        };
        // A path from the root, or from above the home folder, would tell of the host.
        let is_discreet = |folder: &&Path| {
            folder.parent().is_some() && (*folder == home || !home.starts_with(folder))
        };
        let is_project = |folder: &&Path| folder.iter().count() > 2 && *folder != home;
        let shared = findings.ancestors().find(holds_all).filter(is_discreet);
        let start = (shared.filter(is_project))
            .or(Some(working).filter(holds_all).filter(is_discreet))
            .or(shared);
        let own = || files.first()?.ancestors().find(holds_all);
        let start = start.or_else(|| own().filter(is_discreet));
        let relative = |file: &PathBuf| {
            let below = start.and_then(|start| file.strip_prefix(start).ok());
            let name = Path::new(file.file_name().unwrap_or_default());
            // JSON holds only text.
            PathBuf::from(&*below.unwrap_or(name).to_string_lossy())
        };
        Self {
            image: files.iter().map(relative).collect(),
            levels_up: findings.ancestors().position(|it| Some(it) == start),
        }
    }

    /// Looks where the files were, as seen from the finding and from the working folder. Failing
    /// that, it looks near both for ever shorter ends of their paths.
    pub fn find(&self, finding: &Path) -> Result<Vec<PathBuf>, String> {
        let finding = real(finding);
        let above = || finding.ancestors().skip(1);
        let recorded = self.levels_up.and_then(|levels| above().nth(levels));
        // From `.`, so that a compiler cannot take a recorded name for an option.
        let starts: Vec<_> = (recorded.into_iter().chain([Path::new(".")]))
            .chain(above().take(NEARBY_FOLDERS))
            .collect();
        let depth = self.image.iter().map(|it| it.iter().count()).min();
        let mut attempts = (0..depth.unwrap_or(0).min(MAX_DEPTH))
            .flat_map(|skipped| starts.iter().map(move |start| (skipped, start)));
        let found = attempts.find_map(|(skipped, start)| {
            let place = |file: &PathBuf| {
                let end: PathBuf = file.iter().skip(skipped).collect();
                let climbs = end.components().any(|it| it == Component::ParentDir);
                let path = (end.is_absolute() || !climbs).then(|| start.join(end))?;
                // Reading a pipe or a device might never end.
                (path.is_file() || path.is_dir()).then_some(path)
            };
            self.image.iter().map(place).collect()
        });
        found.ok_or_else(|| {
            let names = Vec::from_iter(self.image.iter().map(|it| it.display().to_string()));
            format!(
                "cannot find {}; say where it is with --image",
                names.join(", ")
            )
        })
    }
}
