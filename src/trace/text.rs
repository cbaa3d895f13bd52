//! The trace as people read it.

use std::borrow::Cow;

use super::event::{CacheResult, Event, Record, method_name};

/// Deeper events show their depth as a number, so that a line's length stays bounded.
const MAX_INDENT: u32 = 40;

/// One line, without its end.
pub fn line(record: &Record) -> String {
    let thread = match record.thread {
        0 => String::new(),
        id => format!("[{id}] "),
    };
    let indent = 2 * record.depth.min(MAX_INDENT) as usize;
    let depth = match record.depth {
        0..=MAX_INDENT => String::new(),
        depth => format!("({depth}) "),
    };
    let details = details(&record.event);
    format!(
        "{thread}{:indent$}{depth}{:<11} {}",
        "",
        record.event.kind(),
        printable(&details)
    )
}

fn details(event: &Event) -> String {
    let side = |class: &str, meta: bool| format!("{class}{}", if meta { " (meta)" } else { "" });
    let leads_to = |imp: &Option<String>| {
        imp.as_ref()
            .map(|imp| format!(" -> {imp}"))
            .unwrap_or_default()
    };
    match event {
        Event::Map { image } | Event::Unmap { image } => image.clone(),
        Event::Phase { name } => name.clone(),
        Event::Constructor { function } => function.clone(),
        Event::Realize {
            class,
            superclass: Some(superclass),
        } => format!("{class} : {superclass}"),
        Event::Realize {
            class,
            superclass: None,
        } => class.clone(),
        Event::Slide { class, from, to } => format!("{class}  ivars from {from} to {to}"),
        Event::Park {
            class,
            meta,
            category,
        } => side(&format!("{class}({category})"), *meta),
        Event::Attach {
            class,
            meta,
            categories,
            existing,
        } => {
            let names: Vec<_> = categories
                .iter()
                .map(|category| format!("{class}({category})"))
                .collect();
            side(&names.join(", "), *meta) + if *existing { "  on existing class" } else { "" }
        }
        Event::Ignore { name } => format!("{name}  weak-linked class is missing"),
        Event::Load { imp, .. } => imp.clone(),
        Event::Initialize { class, imp } => format!("{class}{}", leads_to(imp)),
        Event::Send {
            selector,
            cache: CacheResult::Nil,
            ..
        } => format!("-[nil {selector}]  nil"),
        Event::Send {
            class,
            meta,
            selector,
            cache,
            imp,
            object,
            is_super,
            ..
        } => format!(
            "{}{}  {}{}",
            method_name(object.as_ref().unwrap_or(class), *meta, selector),
            if *is_super {
                format!("  super {class}")
            } else {
                String::new()
            },
            if *cache == CacheResult::Hit {
                "hit"
            } else {
                "miss"
            },
            leads_to(imp),
        ),
        Event::Uncached { flags, .. } => {
            let names = [(1, "INITIALIZE"), (2, "RESOLVER")];
            let set: Vec<_> = names
                .iter()
                .filter(|(bit, _)| flags & bit != 0)
                .map(|(_, name)| *name)
                .collect();
            format!("lookUpImpOrForward {}", set.join("|"))
        }
        Event::Fill {
            class,
            meta,
            selector,
            imp,
            occupied,
            capacity,
            ..
        } => {
            format!(
                "{} -> {imp}  {occupied}/{capacity}",
                method_name(class, *meta, selector)
            )
        }
        Event::Grow {
            class,
            meta,
            from,
            to,
            ..
        } => format!("{}  {from} -> {to} buckets", side(class, *meta)),
        Event::Flush {
            class, meta, cause, ..
        } => format!("{}  by {cause}", side(class, *meta)),
        Event::Resolve {
            class,
            meta,
            selector,
            imp,
        } => {
            format!(
                "{} -> {}",
                method_name(class, *meta, selector),
                imp.as_deref().unwrap_or("nothing")
            )
        }
        Event::Forward {
            class,
            meta,
            selector,
            step,
        } => format!("{}  {step}", method_name(class, *meta, selector)),
        Event::Modify {
            class,
            meta,
            change,
            detail,
        } => format!("{}  {change} {detail}", side(class, *meta))
            .trim()
            .to_owned(),
        Event::Memory { step, object } => format!("{step} {object}"),
        Event::Exception { step, exception } => format!("{step} {exception}"),
        Event::Thread { step, id } => format!("{step} {id}"),
    }
}

/// Escapes what would let the guest's text steer a terminal or forge a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let escape = |c: char| {
        if is_unsafe(c) {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    text.chars().map(escape).collect::<String>().into()
}
