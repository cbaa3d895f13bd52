//! The trace as people read it.

use std::borrow::Cow;

use anstyle::{AnsiColor, Style};

use super::event::{CacheResult, Event, Parameter, Record, method_name};

/// Deeper events show their depth as a number, so that a line's length stays bounded.
const MAX_INDENT: u32 = 40;

/// One line, without its end.
pub fn line(record: &Record) -> String {
    styled_line(record, Style::new())
}

/// Like [`line`], for a terminal.
pub(super) fn coloured_line(record: &Record) -> String {
    let colour = match record.event {
        Event::Send {
            cache: CacheResult::Hit,
            ..
        }
        | Event::Return { .. } => AnsiColor::Green,
        Event::Send {
            cache: CacheResult::Miss,
            ..
        } => AnsiColor::Yellow,
        Event::Load { .. } | Event::Initialize { .. } | Event::Constructor { .. } => {
            AnsiColor::Magenta
        }
        Event::Uncached { .. } | Event::Fill { .. } | Event::Grow { .. } | Event::Flush { .. } => {
            AnsiColor::Cyan
        }
        Event::Resolve { .. }
        | Event::Forward { .. }
        | Event::Modify { .. }
        | Event::Exception { .. } => AnsiColor::Red,
        Event::Call { .. } | Event::Result { .. } => AnsiColor::BrightCyan,
        Event::Send { .. } | Event::Asm { .. } | Event::Instruction { .. } => {
            AnsiColor::BrightBlack
        }
        _ => AnsiColor::Blue,
    };
    styled_line(record, colour.on_default())
}

fn styled_line(record: &Record, style: Style) -> String {
    let (kind, details) = (record.event.kind(), details(&record.event));
    lay_out(
        record.thread,
        record.depth,
        kind,
        style,
        &printable(&details),
    )
}

pub(super) fn lay_out(thread: u32, depth: u32, kind: &str, style: Style, details: &str) -> String {
    let thread = match thread {
        0 => String::new(),
        id => format!("[{id}] "),
    };
    let indent = 2 * depth.min(MAX_INDENT) as usize;
    let depth = match depth {
        0..=MAX_INDENT => String::new(),
        depth => format!("({depth}) "),
    };
    format!(
        "{thread}{:indent$}{depth}{style}{kind:<11}{style:#} {details}",
        ""
    )
}

/// Whether the text begins with a line as [`lay_out`] writes them.
pub fn begins_a_trace(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_ascii_digit() || "[]() ".contains(c));
    (Event::KINDS.iter()).any(|kind| text.starts_with(&format!("{kind:<11} ")))
}

/// `priceOf:@"tea" count:3`.
fn with_arguments(selector: &str, arguments: &[String]) -> String {
    if arguments.is_empty() {
        return selector.to_owned();
    }
    let mut arguments = arguments.iter();
    let parts: Vec<_> = selector
        .split_inclusive(':')
        .map(|part| match part.ends_with(':') {
            true => format!("{part}{}", arguments.next().map_or("?", String::as_str)),
            false => part.to_owned(),
        })
        .collect();
    arguments.fold(parts.join(" "), |message, extra| {
        format!("{message}, {extra}")
    })
}

/// `key=00ff (2 bytes), keyLength=2`.
fn parameters(all: &[Parameter]) -> String {
    let one = |parameter: &Parameter| {
        let name = parameter.name.as_ref().map(|name| format!("{name}="));
        let value = match (&parameter.value, parameter.length) {
            (value, None) => value.clone(),
            (_, Some(0)) => "(0 bytes)".to_owned(),
            (value, Some(1)) => format!("{value} (1 byte)"),
            (value, Some(length)) => format!("{value} ({length} bytes)"),
        };
        name.unwrap_or_default() + &value
    };
    Vec::from_iter(all.iter().map(one)).join(", ")
}

fn instruction_line(place: &str, instruction: &str, effect: &str) -> String {
    match effect {
        "" => format!("{place:<26} {instruction}"),
        _ => format!("{place:<26} {instruction:<30} ; {effect}"),
    }
}

pub(super) fn details(event: &Event) -> String {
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
            args,
            ..
        } => format!(
            "{}{}  {}{}",
            method_name(
                object.as_ref().unwrap_or(class),
                *meta,
                &with_arguments(selector, args)
            ),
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
        Event::Return {
            class,
            meta,
            selector,
            object,
            value,
            error,
            ..
        } => {
            let method = method_name(object.as_ref().unwrap_or(class), *meta, selector);
            let error = error.as_ref().map(|error| format!("  error={error}"));
            format!("{method} = {value}{}", error.unwrap_or_default())
        }
        Event::Call { function, args } => format!("{function}({})", parameters(args)),
        Event::Result {
            function,
            value,
            outputs,
        } => {
            let value = value.as_ref().map(|value| format!(" = {value}"));
            let gap = if outputs.is_empty() { "" } else { "  " };
            [
                function.as_str(),
                &value.unwrap_or_default(),
                gap,
                &parameters(outputs),
            ]
            .concat()
        }
        Event::Instruction {
            function,
            offset,
            address,
            instruction,
            effect,
        } => instruction_line(
            &format!("{address:x} {function}+{offset}"),
            instruction,
            effect,
        ),
        Event::Asm {
            function,
            offset,
            instruction,
            effect,
            ..
        } => instruction_line(&format!("{function}+{offset}"), instruction, effect),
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
        Event::Request {
            method,
            url,
            headers,
            body,
            is_base64,
            ..
        } => {
            let mut parts = vec![format!("{method} {url}")];
            parts.extend(
                headers
                    .iter()
                    .map(|(name, value)| format!("{name}: {value}")),
            );
            let label = if *is_base64 { "base64" } else { "body" };
            parts.extend((!body.is_empty()).then(|| format!("{label} {body}")));
            parts.join("  ")
        }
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
