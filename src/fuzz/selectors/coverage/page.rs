//! Writes the page. It has no script, and all that comes from the guest passes [`text`].

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use super::Stops;
use super::frontier::{Code, Obstacle};
use crate::fuzz::selectors::constants::Constants;
use crate::fuzz::selectors::reach::Missed;
use crate::fuzz::selectors::summary::Summary;
use crate::machine::Machine;
use crate::trace::printable;
use crate::{crash, dyld};

/// How the page begins, by which it is told from a file of the user's.
pub const MARK: &str = "<!doctype html>\n<!-- objemu-fuzz-coverage -->\n";
const STYLE: &str = include_str!("page.css");
/// In each list, and in each function. A browser would labour under more.
const MAX_ROWS: usize = 10_000;
const MAX_FUNCTIONS: usize = 3000;
const MAX_OBSTACLES: usize = 40;
/// So many functions are shown open.
const OPEN: usize = 12;

fn text(guest: &str) -> String {
    quick_xml::escape::escape(printable(guest)).into_owned()
}

/// A heading and what is under it.
struct Section {
    title: &'static str,
    count: usize,
    body: String,
}

impl Section {
    fn table<'a>(title: &'static str, rows: impl Iterator<Item = (&'a str, String)>) -> Self {
        let (mut count, mut body) = (0, "<table>\n".to_owned());
        for (name, remark) in rows {
            count += 1;
            if count <= MAX_ROWS {
                let (name, remark) = (text(name), text(&remark));
                let _ = writeln!(body, "<tr><td><code>{name}</code><td>{remark}");
            }
        }
        body = body + "</table>\n" + &remainder(count, MAX_ROWS);
        Self { title, count, body }
    }

    fn of_methods(title: &'static str, methods: &[Missed]) -> Self {
        let rows = (methods.iter()).map(|it| (it.method.as_str(), it.reason.reason.clone()));
        Self::table(title, rows)
    }

    fn of_functions(title: &'static str, functions: &[(String, u64)]) -> Self {
        let rows = functions.iter();
        Self::table(
            title,
            rows.map(|(name, size)| (name.as_str(), format!("{size} instructions"))),
        )
    }
}

fn remainder(count: usize, shown: usize) -> String {
    match count.saturating_sub(shown) {
        0 => String::new(),
        more => format!("<p class=dim>and {more} more</p>\n"),
    }
}

/// `blocks` are those that the corpus runs, and `findings` each title with its file's name.
pub fn page(
    m: &mut Machine,
    summary: &Summary,
    blocks: &BTreeSet<(u64, u32)>,
    stops: &Stops,
    findings: &[(String, String)],
) -> String {
    let blocks = blocks.iter().chain(&stops.blocks);
    let ran = blocks.flat_map(|&(start, size)| (start..start + u64::from(size)).step_by(4));
    let ran = BTreeSet::from_iter(ran);
    let images = Vec::from_iter(dyld::images(m).cloned());
    let is_of_interest = |position: usize| {
        let image = &images[position];
        position == 0 || ran.range(image.section("__text")).next().is_some()
    };
    let codes = (0..images.len())
        .filter(|&it| is_of_interest(it))
        .map(|position| Code {
            constants: Constants::of(&images[position].file),
            base: images[position].base,
            ran: &ran,
            stops,
        });
    let codes = Vec::from_iter(codes);
    let (mut idle, mut whole, mut partial) = (Vec::new(), Vec::new(), Vec::new());
    let (mut instructions, mut covered) = (0, 0);
    for code in &codes {
        for function in code.constants.functions() {
            let addresses = code.base + function.start..code.base + function.end;
            let name = crash::function_at(m, addresses.start).unwrap_or_default().0;
            let size = (function.end - function.start) / 4;
            let reached = ran.range(addresses.clone()).count() as u64;
            (instructions, covered) = (instructions + size, covered + reached);
            if reached == 0 {
                idle.push((name, size));
            } else if reached >= size && stops.failures.range(addresses).next().is_none() {
                whole.push((name, size));
            } else {
                partial.push((size.saturating_sub(reached), name, code, function));
            }
        }
    }
    partial.sort_by_key(|&(missed, ..)| std::cmp::Reverse(missed));
    let mut body = String::new();
    for (position, (_, name, code, function)) in partial.iter().take(MAX_FUNCTIONS).enumerate() {
        write_function(&mut body, m, name, code, function, position < OPEN);
    }
    let mut gaps = Vec::from_iter(&summary.unimplemented);
    gaps.sort_by_key(|&(_, &runs)| std::cmp::Reverse(runs));
    let gaps = (gaps.into_iter()).map(|(name, runs)| (name.as_str(), format!("{runs} runs")));
    let findings =
        (findings.iter()).map(|(title, name)| (title.as_str(), format!("findings/{name}.m")));
    let sections = [
        Section::table("Findings", findings),
        Section::table("Not implemented", gaps),
        Section::of_methods("Never entered", &summary.never_entered),
        Section::of_methods("Never ran to the end", &summary.never_returned),
        Section {
            title: "Partly reached",
            count: partial.len(),
            body: body + &remainder(partial.len(), MAX_FUNCTIONS),
        },
        Section::of_functions("Functions that never ran", &idle),
        Section::of_functions("Wholly reached", &whole),
    ];
    let figures = format!(
        "{} inputs ran {covered} of {instructions} instructions, in {} of {} functions.",
        summary.execs,
        partial.len() + whole.len(),
        partial.len() + whole.len() + idle.len(),
    );
    document(
        images.first().map_or("", |it| it.name()),
        &figures,
        &sections,
    )
}

fn document(image: &str, figures: &str, sections: &[Section]) -> String {
    let (mut links, mut body) = (String::new(), String::new());
    for (number, section) in sections.iter().enumerate().filter(|(_, it)| it.count > 0) {
        let heading = format!("{} ({})", section.title, section.count);
        let _ = writeln!(links, "<a href=#s{number}>{heading}</a>");
        let _ = write!(body, "<h2 id=s{number}>{heading}</h2>\n{}", section.body);
    }
    let image = text(image);
    format!(
        r#"{MARK}<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Coverage of {image}</title>
<style>{STYLE}</style>
</head>
<body>
<h1>Coverage of {image}</h1>
<p>{figures}</p>
<nav>{links}</nav>
{body}</body>
</html>
"#
    )
}

fn write_function(
    out: &mut String,
    m: &mut Machine,
    name: &str,
    code: &Code,
    function: &Range<u64>,
    is_open: bool,
) {
    let (stretches, size) = (code.unreached(function), function.end - function.start);
    let missed: u64 = stretches.iter().map(|it| it.end - it.start).sum();
    let open = if is_open { " open" } else { "" };
    let _ = write!(
        out,
        "<details class=function{open}><summary>\
         <svg viewBox='0 0 {size} 1' preserveAspectRatio=none aria-hidden=true>"
    );
    for Range { start, end } in &stretches {
        let _ = write!(out, "<rect x={start} width={} height=1 />", end - start);
    }
    let _ = writeln!(
        out,
        "</svg><code>{}</code> <span class=dim>{} of {} instructions never ran</span></summary>",
        text(name),
        missed / 4,
        size / 4
    );
    let start = code.base + function.start;
    for (address, reasons) in code.stops.failures.range(start..start + size) {
        for reason in reasons {
            let (offset, reason) = (address - start, text(reason));
            let _ = writeln!(
                out,
                "<p class=failure><code>+{offset}</code> a run ended here: {reason}</p>"
            );
        }
    }
    let obstacles = code.obstacles(m, function);
    for obstacle in obstacles.iter().take(MAX_OBSTACLES) {
        write_obstacle(out, obstacle);
    }
    *out += &remainder(obstacles.len(), MAX_OBSTACLES);
    let ends = BTreeSet::from_iter(obstacles.iter().map(|it| it.unreached.end));
    let others = stretches.iter().filter(|it| !ends.contains(&it.end));
    let others = Vec::from_iter(others.map(|it| format!("+{} to +{}", it.start, it.end - 4)));
    if !others.is_empty() {
        let _ = writeln!(
            out,
            "<p class=dim>No branch that ran leads to {}, as with a handler or a case of a jump table.</p>",
            others.join(", ")
        );
    }
    *out += "</details>\n";
}

fn write_obstacle(out: &mut String, obstacle: &Obstacle) {
    let clue = |clue: &String| format!(" <code class=clue>{}</code>", text(clue));
    let listing = Vec::from_iter(obstacle.listing.iter().map(|line| text(line)));
    let _ = writeln!(
        out,
        "<details><summary><code>+{}</code> {}{} <span class=dim>so +{} to +{} never ran</span>\
         </summary><pre>{}</pre></details>",
        obstacle.offset,
        obstacle.what,
        String::from_iter(obstacle.clues.iter().map(clue)),
        obstacle.unreached.start,
        obstacle.unreached.end - 4,
        listing.join("\n")
    );
}
