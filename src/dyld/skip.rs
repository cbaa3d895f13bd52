//! `--skip-init`: the +load methods and constructors that are not to run.

use std::cell::Cell;
use std::rc::Rc;

use wildmatch::WildMatch;

use super::addresses::WrittenAddress;
use super::images::image_containing;
use crate::machine::Machine;

#[derive(Clone)]
pub struct Skip {
    pub text: String,
    glob: WildMatch,
    /// A reset does not take this back.
    pub has_matched: Rc<Cell<bool>>,
}

#[derive(Clone, Default)]
struct Skipped(Vec<Skip>);

impl Skip {
    fn new(text: &str) -> Self {
        let tidy = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let written = WrittenAddress::parse(&tidy).filter(|it| it.image.is_none());
        let address = written.map(|it| it.address);
        Self {
            text: text.to_owned(),
            glob: WildMatch::new(&address.map_or(tidy, unnamed_function)),
            has_matched: Rc::default(),
        }
    }
}

fn unnamed_function(address: u64) -> String {
    format!("sub_{address:x}")
}

pub fn skip_initializers(m: &mut Machine, globs: &[String]) {
    m.state_mut::<Skipped>().0 = globs.iter().map(|glob| Skip::new(glob)).collect();
}

pub fn skips(m: &Machine) -> &[Skip] {
    m.state::<Skipped>().map_or(&[], |skipped| &skipped.0)
}

/// The initializer's own names, then those by its address and by its image.
pub fn initializer_names(m: &Machine, address: u64, mut own: Vec<String>) -> Vec<String> {
    if let Some(image) = image_containing(m, address) {
        own.push(unnamed_function(address.wrapping_sub(image.slide())));
        own.push(image.name().to_owned());
    }
    own
}

/// Whether a glob matches one of the [`initializer_names`].
pub fn is_skipped(m: &Machine, address: u64, own: impl FnOnce() -> Vec<String>) -> bool {
    if skips(m).is_empty() {
        return false;
    }
    let names = initializer_names(m, address, own());
    let matching =
        (skips(m).iter()).filter(|skip| names.iter().any(|name| skip.glob.matches(name)));
    matching.map(|skip| skip.has_matched.set(true)).count() > 0
}
