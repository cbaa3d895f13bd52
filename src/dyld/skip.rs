//! `--skip-init`: the +load methods and constructors that are not to run.

use wildmatch::WildMatch;

use super::images::image_containing;
use crate::machine::Machine;

#[derive(Clone, Default)]
struct Skipped(Vec<WildMatch>);

pub fn skip_initializers(m: &mut Machine, globs: &[String]) {
    let tidy = |glob: &String| glob.split_whitespace().collect::<Vec<_>>().join(" ");
    m.state_mut::<Skipped>().0 = globs
        .iter()
        .map(|glob| WildMatch::new(&tidy(glob)))
        .collect();
}

/// Whether a glob matches one of the initializer's names, or that of its image.
pub fn is_skipped(m: &Machine, address: u64, names: impl FnOnce() -> Vec<String>) -> bool {
    let Some(Skipped(globs)) = m.state().filter(|skipped: &&Skipped| !skipped.0.is_empty()) else {
        return false;
    };
    let image = image_containing(m, address).map(|image| image.name().to_owned());
    names()
        .into_iter()
        .chain(image)
        .any(|name| globs.iter().any(|glob| glob.matches(&name)))
}
