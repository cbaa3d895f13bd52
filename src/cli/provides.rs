//! `objemu provides`.

use std::io::{self, Write};

use serde::Serialize;

use super::{Failure, print};
use crate::expr::did_you_mean;
use crate::inspect::provided::{Count, Name, Provided, Tally, tally};
use crate::libraries::LIBRARIES;
use crate::trace::printable;

/// List what objemu has of Apple's libraries, and the public names that it lacks.
///
/// A name that objemu has may still stop the run for some arguments. zlib, SQLite and libc++ are
/// not listed: `objemu install-libraries` downloads them whole.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  objemu provides
  objemu provides NSScanner
  objemu provides 'SecKey*' --json
  objemu provides '-[UIView layout*]'")]
pub struct Provides {
    /// A framework, class, selector, method, function or constant [default: a count for each framework]
    #[arg(value_name = "GLOB", allow_hyphen_values = true)]
    glob: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing<'a> {
    format: &'static str,
    version: u32,
    libraries: Vec<Tally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Vec<&'a Name>>,
}

impl Provides {
    pub fn execute(self) -> Result<i32, Failure> {
        let provided = Provided::survey();
        let names = match &self.glob {
            Some(glob) => Some(matching(&provided, glob)?),
            None => None,
        };
        let listing = Listing {
            format: "objemu-provides",
            version: 1,
            libraries: match &names {
                Some(names) => tally(names),
                None => tally(&provided.all()),
            },
            names,
        };
        print(|out| match &listing.names {
            _ if self.json => writeln!(out, "{}", serde_json::to_string_pretty(&listing)?),
            Some(names) => write_names(out, names),
            None => write_counts(out, &listing.libraries),
        })?;
        Ok(0)
    }
}

fn matching<'a>(provided: &'a Provided, glob: &str) -> Result<Vec<&'a Name>, Failure> {
    let names = provided.matching(glob);
    if !names.is_empty() {
        return Ok(names);
    }
    let is_like = |install_name: &str| crate::dyld::stem(install_name) == glob;
    let download =
        (LIBRARIES.iter()).find(|it| (it.claims_symbol)(glob) || is_like(it.install_name));
    let hint = match download {
        Some(library) => format!(
            "; `objemu install-libraries` downloads the whole of {}",
            library.install_name
        ),
        None => did_you_mean(glob, provided.spellings()),
    };
    let glob = printable(glob);
    Err(Failure::usage(format!(
        "'{glob}' matches no name of objemu's, and no public one in its tables{hint}"
    )))
}

fn write_names(out: &mut dyn Write, names: &[&Name]) -> io::Result<()> {
    let width = names.iter().map(|it| it.library.len()).max().unwrap_or(0);
    for it in names {
        let verdict = if it.provided { "has" } else { "lacks" };
        writeln!(out, "{verdict:5}  {:width$}  {}", it.library, it.name)?;
    }
    Ok(())
}

fn write_counts(out: &mut dyn Write, tallies: &[Tally]) -> io::Result<()> {
    let counts = |it: &Tally| [it.classes, it.methods, it.symbols];
    let (some, none): (Vec<&Tally>, Vec<&Tally>) =
        (tallies.iter()).partition(|it| counts(it).iter().any(|count| count.provided > 0));
    let width = some.iter().map(|it| it.library.len()).max().unwrap_or(0);
    let mut row = |library: &str, [classes, methods, symbols]: [String; 3]| {
        writeln!(
            out,
            "{library:width$}  {classes:>10}  {methods:>13}  {symbols:>23}"
        )
    };
    let titles = ["classes", "methods", "functions and constants"];
    row("", titles.map(str::to_owned))?;
    for tally in some {
        let cell = |Count { provided, total }: Count| match total {
            0 => "-".to_owned(),
            _ => format!("{provided} of {total}"),
        };
        row(tally.library, counts(tally).map(cell))?;
    }
    writeln!(
        out,
        "\nobjemu has nothing of {} other frameworks. `objemu provides GLOB` lists names.",
        none.len()
    )
}
