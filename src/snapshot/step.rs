//! One line of a snapshot's trace.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

/// The events that the format holds. Version 1 had no `call` or `request`.
pub const KINDS: &[&str] = &[
    "map",
    "unmap",
    "constructor",
    "realize",
    "slide",
    "park",
    "attach",
    "ignore",
    "load",
    "initialize",
    "send",
    "call",
    "fill",
    "grow",
    "flush",
    "resolve",
    "forward",
    "modify",
    "memory",
    "exception",
    "thread",
    "request",
];

/// Deeper steps show their depth as a number.
const MAX_INDENT: u32 = 32;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Step {
    pub thread: u32,
    pub depth: u32,
    /// `KIND SUBJECT`, perhaps with ` -> TARGET`. It is escaped, and never has two spaces in a row.
    pub text: Rc<str>,
    /// Whether a send hit, where that is recorded.
    pub is_hit: Option<bool>,
    /// How many times in a row it happened.
    pub count: u64,
}

impl Step {
    pub fn kind(&self) -> &str {
        self.text.split(' ').next().unwrap_or_default()
    }

    /// All that follows the kind.
    pub fn details(&self) -> &str {
        self.text.split_once(' ').map_or("", |(_, rest)| rest)
    }

    pub fn target(&self) -> Option<&str> {
        self.text.rsplit_once(" -> ").map(|(_, target)| target)
    }

    /// What a send or +initialize asks for, as `-[Cat sleep]`, whatever the object.
    pub fn method(&self) -> Option<Cow<'_, str>> {
        if !matches!(self.kind(), "send" | "initialize") {
            return None;
        }
        let details = self.details();
        let details = details.strip_prefix("super ").unwrap_or(details);
        Some(without_numbers(&details[..=details.find(']')?]))
    }

    pub fn is_about_a_cache(&self) -> bool {
        matches!(self.kind(), "fill" | "grow" | "flush")
    }

    pub fn parse(line: &str) -> Option<Self> {
        let (thread, line) = match line.strip_prefix('[') {
            Some(rest) => rest.split_once("] ")?,
            None => ("0", line),
        };
        let unindented = line.trim_start_matches(' ');
        let (depth, rest) = match unindented.strip_prefix('(') {
            Some(rest) => {
                let (depth, rest) = rest.split_once(") ")?;
                (depth.parse().ok()?, rest)
            }
            None => (((line.len() - unindented.len()) / 2) as u32, unindented),
        };
        let mut fields = rest.split("  ");
        let mut step = Self {
            thread: thread.parse().ok()?,
            depth,
            text: fields.next()?.into(),
            is_hit: None,
            count: 1,
        };
        for field in fields {
            match field {
                "hit" | "miss" => step.is_hit = Some(field == "hit"),
                _ => step.count = field.strip_prefix('x')?.parse().ok().filter(|&n| n > 0)?,
            }
        }
        KINDS.contains(&step.kind()).then_some(step)
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.thread != 0 {
            write!(f, "[{}] ", self.thread)?;
        }
        write!(f, "{:1$}", "", 2 * self.depth.min(MAX_INDENT) as usize)?;
        if self.depth > MAX_INDENT {
            write!(f, "({}) ", self.depth)?;
        }
        f.write_str(&self.text)?;
        if let Some(is_hit) = self.is_hit {
            f.write_str(if is_hit { "  hit" } else { "  miss" })?;
        }
        match self.count {
            1 => Ok(()),
            count => write!(f, "  x{count}"),
        }
    }
}

/// Adds a step, or counts it as a repeat of the last.
pub fn push(steps: &mut Vec<Step>, step: Step) {
    let place = |step: &Step| (step.thread, step.depth, step.is_hit);
    match steps.last_mut() {
        Some(last) if place(last) == place(&step) && last.text == step.text => {
            last.count = last.count.saturating_add(step.count);
        }
        _ => steps.push(step),
    }
}

pub fn without_caches(steps: &[Step]) -> Vec<Step> {
    let mut kept = Vec::new();
    for step in steps.iter().filter(|step| !step.is_about_a_cache()) {
        let mut step = step.clone();
        step.is_hit = None;
        push(&mut kept, step);
    }
    kept
}

/// Turns each `Cat#1` into `Cat`.
pub fn without_numbers(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once('#') else {
        return text.into();
    };
    let rest = rest.split('#');
    let rest = rest.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit()));
    [first].into_iter().chain(rest).collect::<String>().into()
}
