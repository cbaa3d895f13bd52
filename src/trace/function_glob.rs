//! Chooses the functions whose calls or instructions are traced.

use std::cell::Cell;

use wildmatch::WildMatch;

/// How much of a function is traced.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Calls,
    /// And its calls.
    Instructions,
}

/// What a function may be called by.
pub struct Spellings {
    /// A trace shows the first.
    pub names: Vec<String>,
    /// As a disassembler shows it. Only the user's functions have one.
    pub address: Option<u64>,
}

/// `CC*`, `Signer::*`, `-[Signer sign:]`, or an address as `sub_4f20` or `0x4f20`.
#[derive(Debug, Clone)]
pub struct FunctionGlob {
    /// As it was typed.
    pub text: String,
    pub detail: Detail,
    glob: WildMatch,
    address: Option<u64>,
    has_matched: Cell<bool>,
}

impl FunctionGlob {
    pub(super) fn new(typed: &str, detail: Detail) -> Self {
        let text = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        let digits = (text.strip_prefix("sub_")).or_else(|| text.strip_prefix("0x"));
        Self {
            text: typed.to_owned(),
            detail,
            address: digits.and_then(|digits| u64::from_str_radix(digits, 16).ok()),
            glob: WildMatch::new(&text),
            has_matched: Cell::default(),
        }
    }

    pub fn option(&self) -> &'static str {
        match self.detail {
            Detail::Calls => "trace-calls",
            Detail::Instructions => "trace-instructions",
        }
    }

    pub fn has_matched(&self) -> bool {
        self.has_matched.get()
    }

    /// Sends show methods already, so only a glob with a bracket takes them.
    pub fn matches(&self, function: &Spellings) -> bool {
        let may_take = |name: &&String| !name.starts_with(['-', '+']) || self.text.contains('[');
        let mut names = function.names.iter().filter(may_take);
        let matches = self.address.is_some() && self.address == function.address
            || names.any(|name| self.glob.matches(name));
        self.has_matched.set(self.has_matched() || matches);
        matches
    }
}
