//! Chooses which events are written.

use wildmatch::WildMatch;

use super::event::{Event, Record, method_name};

#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// Empty for all.
    kinds: Vec<&'static str>,
    internal: bool,
    values: bool,
    instructions: bool,
    only: Vec<Pattern>,
    skip: Vec<Pattern>,
}

/// `-[Cat *]`, `*[C?t sleep]`, or a class alone. Brackets stand for themselves.
#[derive(Debug, Clone)]
struct Pattern {
    method: WildMatch,
    /// Set when the pattern takes in every selector, and so the events about a class as a whole.
    class: Option<WildMatch>,
}

impl Pattern {
    fn new(text: &str) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let Some((sign, inside)) = text.split_once('[') else {
            return Self::new(&format!("*[{text} *]"));
        };
        let sign = if sign.trim().is_empty() {
            "*"
        } else {
            sign.trim()
        };
        let inside = inside.trim_end_matches(']').trim();
        let (class, selector) = inside.split_once(' ').unwrap_or((inside, "*"));
        Self {
            method: WildMatch::new(&format!("{sign}[{class} {selector}]")),
            class: (selector == "*").then(|| WildMatch::new(class)),
        }
    }

    fn matches(&self, event: &Event) -> bool {
        match event.method() {
            Some((class, meta, selector)) => {
                self.method.matches(&method_name(class, meta, selector))
                    || event.imp().is_some_and(|imp| self.method.matches(imp))
            }
            None => self
                .class
                .as_ref()
                .zip(event.class())
                .is_some_and(|(pattern, class)| pattern.matches(class)),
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

    pub fn allows_event(&self, event: &Event) -> bool {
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
