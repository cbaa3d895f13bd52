//! Chooses which events are written.

use std::cell::Cell;

use wildmatch::WildMatch;

use super::event::{Event, Record, method_name};
use super::function_glob::{Detail, FunctionGlob};

/// The events that globs for functions bring about.
const FUNCTION_KINDS: [&str; 3] = ["call", "result", "instruction"];

#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// Empty for all.
    kinds: Vec<&'static str>,
    internal: bool,
    values: bool,
    instructions: bool,
    only: Vec<Pattern>,
    skip: Vec<Pattern>,
    functions: Vec<FunctionGlob>,
    /// One of [`FUNCTION_KINDS`] was asked for by name.
    names_functions: bool,
}

/// `-[Cat *]`, `*[C?t sleep]`, or a class alone. Brackets stand for themselves.
#[derive(Debug, Clone)]
pub struct Pattern {
    /// As it was typed.
    pub text: String,
    method: WildMatch,
    sign: WildMatch,
    pub class: WildMatch,
    pub selector: WildMatch,
    /// And so the events about a class as a whole.
    takes_every_selector: bool,
    /// These count the events of every kind, shown or not.
    has_matched: Cell<bool>,
    has_met_its_class: Cell<bool>,
}

impl Pattern {
    fn new(typed: &str) -> Self {
        let text = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        let (sign, inside) = text.split_once('[').unwrap_or(("", &text));
        let sign = if sign.trim().is_empty() {
            "*"
        } else {
            sign.trim()
        };
        let inside = inside.trim_end_matches(']').trim();
        let (class, selector) = inside.split_once(' ').unwrap_or((inside, "*"));
        Self {
            text: typed.to_owned(),
            method: WildMatch::new(&format!("{sign}[{class} {selector}]")),
            sign: WildMatch::new(sign),
            class: WildMatch::new(class),
            selector: WildMatch::new(selector),
            takes_every_selector: selector == "*",
            has_matched: Cell::default(),
            has_met_its_class: Cell::default(),
        }
    }

    pub fn takes_every_selector(&self) -> bool {
        self.takes_every_selector
    }

    pub fn takes_side(&self, is_meta: bool) -> bool {
        self.sign.matches(if is_meta { "+" } else { "-" })
    }

    pub fn has_met_its_class(&self) -> bool {
        self.has_met_its_class.get()
    }

    fn is_about_its_class(&self, event: &Event) -> bool {
        event.class().is_some_and(|class| self.class.matches(class))
    }

    fn note(&self, event: &Event) {
        if !self.has_matched.get() {
            self.has_matched.set(self.matches(event));
            (self.has_met_its_class)
                .set(self.has_met_its_class() || self.is_about_its_class(event));
        }
    }

    fn matches(&self, event: &Event) -> bool {
        match event.method() {
            Some((class, meta, selector)) => {
                self.method.matches(&method_name(class, meta, selector))
                    || event.imp().is_some_and(|imp| self.method.matches(imp))
            }
            None => self.takes_every_selector && self.is_about_its_class(event),
        }
    }
}

impl Filter {
    /// `kinds` is a comma-separated list of event names and `all`. `internal`, `args` and `asm` add
    /// to whatever the rest of the list chooses.
    pub fn new(kinds: &str, only: &[String], skip: &[String]) -> Result<Self, String> {
        let patterns = |texts: &[String]| texts.iter().map(|text| Pattern::new(text)).collect();
        let mut filter = Self {
            only: patterns(only),
            skip: patterns(skip),
            ..Self::default()
        };
        for kind in kinds
            .to_lowercase()
            .split(',')
            .map(str::trim)
            .filter(|kind| !kind.is_empty())
        {
            filter.names_functions |= FUNCTION_KINDS.contains(&kind);
            match kind {
                "all" => filter.kinds.extend(Event::KINDS),
                "internal" => filter.internal = true,
                "args" => filter.values = true,
                "asm" => filter.instructions = true,
                "return" => {
                    filter.values = true;
                    filter.kinds.push("return");
                }
                _ => filter.kinds.push(
                    Event::KINDS
                        .iter()
                        .find(|known| **known == kind)
                        .ok_or_else(|| {
                            format!(
                                "unknown trace kind '{kind}'; the kinds are all, internal, args, {}",
                                Event::KINDS.join(", ")
                            )
                        })?,
                ),
            }
        }
        Ok(filter)
    }

    /// Their events are shown whatever else is.
    pub fn with_functions(
        mut self,
        calls: &[String],
        instructions: &[String],
    ) -> Result<Self, String> {
        for (texts, detail) in [(calls, Detail::Calls), (instructions, Detail::Instructions)] {
            (self.functions).extend(texts.iter().map(|text| FunctionGlob::new(text, detail)));
        }
        match self.names_functions && self.functions.is_empty() {
            true => Err(format!(
                "the kinds {} need functions to trace: give --trace-calls or --trace-instructions",
                FUNCTION_KINDS.join(", ")
            )),
            false => Ok(self),
        }
    }

    pub fn functions(&self) -> &[FunctionGlob] {
        &self.functions
    }

    /// The most that is traced of any function.
    pub fn function_detail(&self) -> Option<Detail> {
        self.functions.iter().map(|glob| glob.detail).max()
    }

    pub fn shows_only_functions(&self) -> bool {
        self.names_functions && self.kinds.iter().all(|kind| FUNCTION_KINDS.contains(kind))
    }

    pub fn shows_internal(&self) -> bool {
        self.internal
    }

    /// Whether arguments and results are decoded.
    pub fn shows_values(&self) -> bool {
        self.values
    }

    pub fn shows_instructions(&self) -> bool {
        self.instructions
    }

    fn shows_kind(&self, event: &Event) -> bool {
        let is_listed = |kind| self.kinds.is_empty() || self.kinds.contains(&kind);
        match event {
            Event::Asm { .. } => self.instructions,
            Event::Return { .. } => self.values && (is_listed("send") || is_listed("return")),
            _ => is_listed(event.kind()),
        }
    }

    pub fn allows(&self, record: &Record) -> bool {
        (self.internal || !record.internal) && self.allows_event(&record.event)
    }

    /// The patterns that no event has matched, each with its option.
    pub fn unmatched(&self) -> impl Iterator<Item = (&'static str, &Pattern)> {
        let only = self.only.iter().map(|pattern| ("only", pattern));
        let all = only.chain(self.skip.iter().map(|pattern| ("skip", pattern)));
        all.filter(|(_, pattern)| !pattern.has_matched.get())
    }

    pub fn allows_event(&self, event: &Event) -> bool {
        (self.only.iter().chain(&self.skip)).for_each(|pattern| pattern.note(event));
        if !self.functions.is_empty() && FUNCTION_KINDS.contains(&event.kind()) {
            return true;
        }
        self.shows_kind(event)
            && (self.only.is_empty() || self.only.iter().any(|pattern| pattern.matches(event)))
            && !self.skip.iter().any(|pattern| pattern.matches(event))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, event: &Event) -> bool {
        Pattern::new(pattern).matches(event)
    }

    #[test]
    fn a_pattern_matches_the_receiver_or_the_implementation() {
        let load = Event::Load {
            class: "Cat".into(),
            imp: "+[Cat(Black) load]".into(),
        };
        for pattern in [
            "+[Cat *]",
            "*[C?t lo*]",
            "Cat",
            " [ Cat   load ] ",
            "+[*(Black) *]",
        ] {
            assert!(matches(pattern, &load), "{pattern}");
        }
        for pattern in ["-[Cat *]", "+[Cat run]", "Ca"] {
            assert!(!matches(pattern, &load), "{pattern}");
        }
    }

    #[test]
    fn only_a_pattern_for_every_selector_matches_the_class_itself() {
        let realize = Event::Realize {
            class: "Cat".into(),
            superclass: None,
        };
        assert!(matches("-[Cat *]", &realize));
        assert!(!matches("-[Cat sleep]", &realize));
    }

    #[test]
    fn an_unknown_kind_lists_the_known_ones() {
        assert!(Filter::new("Send, load", &[], &[]).is_ok());
        assert!(Filter::new("sned", &[], &[]).unwrap_err().contains("send"));
    }
}
