//! Every crate that objemu links has a licence that GPL-2.0-only can take in, and THIRD-PARTY credits it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use spdx::expression::{ExprNode, Operator};
use spdx::{Expression, ParseMode};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const HOSTS: [&str; 3] = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "aarch64-apple-darwin",
];
/// Where a crate offers a choice, the earliest is taken. Apache-2.0 alone is not compatible.
const COMPATIBLE: [&str; 16] = [
    "MIT",
    "MIT-0",
    "0BSD",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "Zlib",
    "BSL-1.0",
    "Unlicense",
    "CC0-1.0",
    "Unicode-3.0",
    "Unicode-DFS-2016",
    "Apache-2.0 WITH LLVM-exception",
    "MPL-2.0",
    "GPL-2.0-only",
    "GPL-2.0-or-later",
];
/// Words in the name of a licence's own file.
const FILE_WORDS: [&str; 6] = ["APACHE", "MIT", "ZLIB", "CC0", "UNLICENSE", "BSD"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    manifest_path: PathBuf,
}

fn cargo(arguments: &str, host_option: &str) -> String {
    let output = Command::new(env!("CARGO"))
        .args(arguments.split(' '))
        .args(HOSTS.iter().flat_map(|host| [host_option, host]))
        .current_dir(ROOT)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// `cargo metadata` alone would count the features that only tests turn on.
fn linked_packages() -> Vec<Package> {
    let tree = cargo(
        "tree --locked --workspace --edges normal,no-proc-macro --prefix none",
        "--target",
    );
    let linked = BTreeSet::from_iter(tree.lines().filter_map(|line| {
        let (name, rest) = line.split_once(" v")?;
        Some((name, rest.split(' ').next()?))
    }));
    let metadata = cargo("metadata --locked --format-version 1", "--filter-platform");
    let mut packages = serde_json::from_str::<Metadata>(&metadata)
        .unwrap()
        .packages;
    packages.retain(|package| linked.contains(&(&package.name, &package.version)));
    assert_eq!(packages.len(), linked.len());
    packages.retain(|package| package.name != env!("CARGO_PKG_NAME"));
    packages
}

/// The compatible licences that together satisfy an SPDX expression, if any do.
fn choose(expression: &str) -> Option<Vec<&'static str>> {
    let rank = |choice: &Vec<&str>| COMPATIBLE.iter().rposition(|name| choice.contains(name));
    let mut stack: Vec<Option<Vec<&str>>> = Vec::new();
    for node in Expression::parse_mode(expression, ParseMode::LAX)
        .ok()?
        .iter()
    {
        let choice = match node {
            ExprNode::Req(term) => {
                let text = term.req.to_string();
                let name = match text.trim_end_matches('+') {
                    "GPL-2.0" => "GPL-2.0-only",
                    name => name,
                };
                COMPATIBLE
                    .into_iter()
                    .find(|&known| known == name)
                    .map(|known| vec![known])
            }
            ExprNode::Op(operator) => {
                let (right, left) = (stack.pop()?, stack.pop()?);
                match operator {
                    Operator::And => left.zip(right).map(|(left, right)| [left, right].concat()),
                    Operator::Or => left.into_iter().chain(right).min_by_key(rank),
                }
            }
        };
        stack.push(choice);
    }
    stack.pop()?
}

/// A crate's notices, without the files of the licences that were not chosen.
fn notices(package: &Package, chosen: &str) -> Vec<String> {
    let is_notice = |name: &str| {
        ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"]
            .iter()
            .any(|start| name.starts_with(start))
            && (FILE_WORDS.iter())
                .all(|word| !name.contains(word) || chosen.to_uppercase().contains(word))
    };
    let entries = fs::read_dir(package.manifest_path.parent().unwrap()).unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| {
        path.is_file() && is_notice(&path.file_name().unwrap().to_string_lossy().to_uppercase())
    });
    paths.sort();
    Vec::from_iter(
        paths
            .iter()
            .map(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()),
    )
}

/// One text, with the crates that ship it and their copyright lines.
#[derive(Default)]
struct Notice {
    crates: BTreeSet<String>,
    copyrights: BTreeSet<String>,
    text: String,
}

fn third_party(packages: &[Package]) -> String {
    let (mut list, mut by_words) = (BTreeSet::new(), BTreeMap::<String, Notice>::new());
    for package in packages {
        let Package {
            name,
            license,
            authors,
            ..
        } = package;
        let license = license.as_deref().unwrap_or("no licence");
        let chosen = choose(license).unwrap_or_else(|| {
            panic!("{name} ({license}) cannot be linked into a GPL-2.0-only program")
        });
        let chosen = chosen.join(" AND ");
        list.insert(format!("{name:32}{chosen}\n"));
        let mut texts = notices(package, &chosen);
        if texts.is_empty() {
            let holders = if authors.is_empty() {
                format!("the authors of {name}")
            } else {
                authors.join(", ")
            };
            texts.push(format!("Copyright {holders}\nThe package has no licence file, and names its licence as {chosen}."));
        }
        for text in texts {
            let is_copyright = |line: &&str| line.starts_with("Copyright ");
            let (copyrights, rest): (Vec<_>, Vec<_>) =
                text.lines().map(str::trim_end).partition(is_copyright);
            let text = rest.join("\n").trim_matches('\n').to_owned();
            let notice = by_words
                .entry(text.split_whitespace().collect())
                .or_default();
            notice.crates.insert(name.clone());
            notice
                .copyrights
                .extend(copyrights.into_iter().map(str::to_owned));
            notice.text = text;
        }
    }
    let mut file = String::from(include_str!("preface.txt"));
    file.extend(list);
    let mut notices = Vec::from_iter(by_words.into_values());
    notices.sort_by(|a, b| a.crates.cmp(&b.crates));
    for Notice {
        crates,
        copyrights,
        text,
    } in notices
    {
        let crates = Vec::from_iter(crates)
            .chunks(6)
            .map(|names| names.join(", "))
            .collect::<Vec<_>>()
            .join(",\n");
        let copyrights = String::from_iter(copyrights.into_iter().map(|line| line + "\n"));
        write!(
            file,
            "\n{:=<120}\n{crates}\n{:-<120}\n{copyrights}\n{text}\n",
            "", ""
        )
        .unwrap();
    }
    file
}

#[test]
fn every_linked_crate_is_compatible_and_credited() {
    let (path, expected) = (
        Path::new(ROOT).join("THIRD-PARTY"),
        third_party(&linked_packages()),
    );
    if std::env::var_os("UPDATE_NOTICES").is_some() {
        fs::write(&path, &expected).unwrap();
    }
    assert!(
        fs::read_to_string(path).is_ok_and(|found| found == expected),
        "THIRD-PARTY is out of date: run UPDATE_NOTICES=1 cargo test --test licences"
    );
}

#[test]
fn a_licence_that_the_gpl_2_cannot_take_in_is_refused() {
    for refused in [
        "Apache-2.0",
        "MIT AND Apache-2.0",
        "GPL-3.0-only",
        "LGPL-3.0-or-later OR SSPL-1.0",
        "no licence",
    ] {
        assert_eq!(choose(refused), None, "{refused}");
    }
    assert_eq!(choose("Apache-2.0/MIT").unwrap(), ["MIT"]);
    assert_eq!(
        choose("(Apache-2.0 OR Zlib OR MIT) AND BSD-3-Clause").unwrap(),
        ["MIT", "BSD-3-Clause"]
    );
}
