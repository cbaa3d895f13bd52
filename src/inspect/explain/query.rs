//! A method's name, as people type it.

use std::str::FromStr;

#[derive(Debug, PartialEq, Eq)]
pub struct Query {
    /// `None` when no sign was given.
    pub is_meta: Option<bool>,
    pub class: String,
    pub selector: String,
}

impl FromStr for Query {
    type Err = String;

    /// The sign and brackets are optional, and a category's name is ignored.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        // Word processors turn a hyphen into a dash.
        let (is_meta, rest) = match text.strip_prefix(['+', '-', '\u{2013}', '\u{2212}']) {
            Some(rest) => (Some(text.starts_with('+')), rest),
            None => (None, text),
        };
        let inside = rest.trim_matches(|c: char| c.is_whitespace() || "[];".contains(c));
        let end = inside.find(|c: char| c.is_whitespace() || c == '(');
        let (class, rest) = inside.split_at(end.unwrap_or(inside.len()));
        let rest = rest.trim_start();
        let selector = match rest.split_once(')') {
            Some((_, selector)) if rest.starts_with('(') => selector,
            _ => rest,
        };
        if class.is_empty() || selector.trim().is_empty() {
            return Err(format!(
                "{text} is neither a file nor a method such as '-[Cat sleep]'"
            ));
        }
        Ok(Self {
            is_meta,
            class: class.to_owned(),
            selector: selector.split_whitespace().collect(),
        })
    }
}
