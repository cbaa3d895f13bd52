//! Keeps the values of `--env` out of a campaign's files, which people commit.

use memchr::memmem;

use crate::machine::Comparison;
use crate::options::is_runtime_switch;
use crate::trace::printable;

/// A shorter value, such as `1` or `YES`, turns up everywhere by chance.
const SHORTEST: usize = 4;
/// So many bytes in a row are taken to come from a longer value.
const TELLING: usize = 8;

/// Each name and value, longest value first.
pub struct Secrets(Vec<(String, String)>);

impl Secrets {
    pub fn of(environment: &[(String, String)]) -> Self {
        let mut all = environment.to_vec();
        all.retain(|(name, value)| !is_runtime_switch(name) && value.len() >= SHORTEST);
        all.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        Self(all)
    }

    /// Writes `$NAME` for each value, as the guest may put one in an exception's reason.
    pub fn hide(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (name, value)| {
            let name = format!("${name}");
            let text = text.replace(value, &name);
            match printable(value) {
                escaped if escaped != *value => text.replace(&*escaped, &name),
                _ => text,
            }
        })
    }

    /// Operands are put into inputs, and so into the corpus.
    pub fn show_in(&self, comparison: &Comparison) -> bool {
        match comparison {
            Comparison::Bytes(left, right) => self.overlap(left) || self.overlap(right),
            Comparison::Integers(left, right) => [left, right].into_iter().any(|operand| {
                let size = (u64::BITS - operand.leading_zeros()).div_ceil(8);
                self.overlap(&operand.to_le_bytes()[..size as usize])
            }),
        }
    }

    pub fn overlap(&self, bytes: &[u8]) -> bool {
        self.0.iter().any(|(_, value)| {
            let size = TELLING.min(value.len()).min(bytes.len());
            let is_in_value = |part| memmem::find(value.as_bytes(), part).is_some();
            size >= SHORTEST && bytes.windows(size).any(is_in_value)
        })
    }
}
