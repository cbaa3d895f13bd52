//! The words that could finish an expression at the prompt.

use std::collections::BTreeSet;

use super::datum::Datum;
use super::eval::{variable, variable_names};
use super::literal::is_word_start;
use super::suggest;
use crate::machine::{Machine, Result};
use crate::objc::{self, Class};

fn is_in_word(c: char) -> bool {
    is_word_start(c) || c.is_ascii_digit()
}

/// What follows the innermost `[` that is open, with the brackets and strings inside it left out.
fn open_message(text: &str) -> Option<String> {
    let (mut open, mut is_quoted) = (Vec::<String>::new(), false);
    for c in text.chars() {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '[' => open.push(String::new()),
            ']' => {
                // What `alloc` and `new` give is of the class that they were sent to.
                let inner = open.pop().unwrap_or_default();
                let made = (inner.trim_end().strip_suffix(" alloc"))
                    .or(inner.trim_end().strip_suffix(" new"));
                open.last_mut()?
                    .push_str(&format!("-{}", made.unwrap_or_default().trim()));
            }
            _ => open
                .last_mut()
                .into_iter()
                .for_each(|message| message.push(c)),
        }
    }
    open.pop()
}

/// `receiver` is a variable, a class, or a class after `-` for one of its instances.
fn class_of(m: &mut Machine, receiver: &str) -> Result<Option<Class>> {
    Ok(match (variable(m, receiver), receiver.strip_prefix('-')) {
        (Some(Datum::Object(object)), _) => Some(object.class(m)?).filter(|it| !it.is_nil()),
        (_, Some(class)) => objc::look_up_class(m, class)?,
        _ => (objc::look_up_class(m, receiver)?.map(|it| it.metaclass(m))).transpose()?,
    })
}

/// With no receiver known, those of all the guest's classes.
fn selectors_of(m: &mut Machine, receiver: &str) -> Result<BTreeSet<String>> {
    if let Some(class) = class_of(m, receiver)? {
        return suggest::selectors(m, class);
    }
    let mut all = BTreeSet::new();
    for class in objc::named_classes(m) {
        if class.is_realized(m)? {
            all.append(&mut suggest::selectors(m, class)?);
        }
    }
    Ok(all)
}

/// Where the word that `text` ends in begins, and what it might be.
pub fn complete(m: &mut Machine, text: &str) -> Result<(usize, Vec<String>)> {
    let before = text.trim_end_matches(is_in_word);
    let message = open_message(before).unwrap_or_default();
    let is_at_keyword = message.ends_with(' ') && !message.trim_end().ends_with(':');
    let candidates = match (before.strip_suffix('.'), message.split_whitespace().next()) {
        (Some(owner), _) => {
            let mut all = selectors_of(m, &owner[owner.trim_end_matches(is_in_word).len()..])?;
            all.retain(|selector| !selector.contains(':'));
            all
        }
        (_, Some(receiver)) if is_at_keyword => {
            let keywords = message
                .split_inclusive(':')
                .filter(|part| part.ends_with(':'));
            let typed: String = keywords
                .filter_map(|part| part.split_whitespace().last())
                .collect();
            let all = selectors_of(m, receiver)?;
            let rests = all
                .iter()
                .filter_map(|it| it.strip_prefix(&typed)?.split_inclusive(':').next());
            rests.map(str::to_owned).collect()
        }
        _ => {
            let mut all = suggest::class_names(m)?;
            all.extend(variable_names(m).cloned());
            all.append(&mut suggest::c_names(m));
            all
        }
    };
    let word = &text[before.len()..];
    Ok((
        before.len(),
        candidates
            .into_iter()
            .filter(|it| it.starts_with(word))
            .collect(),
    ))
}
