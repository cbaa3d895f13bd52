//! Runs the `console` blocks of each page under `docs/`, and compares what they print with what
//! the page says. docs/testing.md describes the blocks. It also follows every link.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use libtest_mimic::{Arguments, Failed, Trial};
use regex::Regex;
use wait_timeout::ChildExt;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const WATCHDOG: Duration = Duration::from_secs(300);
/// Follows each command's output, and then its status.
const SEPARATOR: char = '\u{1e}';

struct Step {
    line: usize,
    command: String,
    expected: Vec<String>,
}

fn main() {
    let mut trials = vec![Trial::test("links", check_links)];
    for entry in Path::new(ROOT).join("docs").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let page = std::fs::read_to_string(&path).unwrap();
        if page.contains("```console") {
            let name = path.file_name().unwrap().to_str().unwrap();
            trials.push(Trial::test(name, move || check(&steps(&page)?)));
        }
    }
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn steps(page: &str) -> Result<Vec<Step>, Failed> {
    let mut steps = Vec::new();
    let mut lines = (1..).zip(page.lines());
    while lines.any(|(_, text)| text.trim_end() == "```console") {
        let mut block = lines.by_ref().take_while(|(_, text)| *text != "```");
        let first = steps.len();
        while let Some((line, text)) = block.next() {
            if let Some(command) = text.strip_prefix("$ ") {
                steps.push(Step {
                    line,
                    command: whole_command(command, block.by_ref().map(|(_, text)| text)),
                    expected: Vec::new(),
                });
            } else if let Some(step) = steps[first..].last_mut() {
                step.expected.push(text.to_owned());
            } else {
                return Err(format!("line {line}: a console block must begin with `$ `").into());
            }
        }
    }
    Ok(steps)
}

/// A command goes on after a backslash, and to the end of a here-document.
fn whole_command<'a>(first: &str, mut rest: impl Iterator<Item = &'a str>) -> String {
    let mut command = first.to_owned();
    let has_document = first.contains("<<EOF") || first.contains("<<'EOF'");
    while command.ends_with('\\') || (has_document && !command.ends_with("\nEOF")) {
        let Some(next) = rest.next() else { break };
        command = format!("{command}\n{next}");
    }
    command
}

fn check(steps: &[Step]) -> Result<(), Failed> {
    let transcript = run(steps);
    let mut parts = transcript.split(SEPARATOR);
    for step in steps {
        let (output, status) = (parts.next().unwrap_or_default(), parts.next());
        let expected: Vec<_> = step.expected.iter().map(|line| line.trim_end()).collect();
        let printed: Vec<_> = output.lines().map(str::trim_end).collect();
        let problem = match status {
            None => "did not finish",
            Some(_) if !matches(&expected, &printed) => "printed something else",
            Some(status) if status != "0" && expected == ["..."] => "failed unseen",
            Some(_) => continue,
        };
        let (line, command, expected) = (step.line, &step.command, expected.join("\n"));
        return Err(format!(
            "line {line}: `{command}` {problem}\n--- the page has\n{expected}\n--- it printed\n{output}"
        )
        .into());
    }
    Ok(())
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        [skip, rest @ ..] if skip.trim() == "..." => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// One shell runs the whole page, so that variables, the folder and `$?` carry over.
fn run(steps: &[Step]) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let [folder, script, log] = ["page", "script", "log"].map(|name| scratch.path().join(name));
    let mut text = format!(
        "mkdir guest && cp -R \"$1/guest/examples\" guest && PATH=$2:$PATH || exit\n\
         end_step() {{ printf '{SEPARATOR}%s{SEPARATOR}' \"$1\"; return \"$1\"; }}\n"
    );
    for step in steps {
        text += &format!("{}\nend_step $?\n", step.command);
    }
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(&script, text).unwrap();
    let output = std::fs::File::create(&log).unwrap();
    let mut shell = Command::new("bash")
        .arg(script)
        .arg(ROOT)
        .arg(Path::new(env!("CARGO_BIN_EXE_objemu")).parent().unwrap())
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(output.try_clone().unwrap())
        .stderr(output)
        .spawn()
        .unwrap();
    if shell.wait_timeout(WATCHDOG).unwrap().is_none() {
        shell.kill().unwrap();
        shell.wait().unwrap();
    }
    String::from_utf8_lossy(&std::fs::read(log).unwrap()).into_owned()
}

/// Where the docs may be linked to or named.
const REFERRERS: &str = "README.md CHANGELOG.md Cargo.toml .ci benches docs examples \
    guest/examples guest/sdk guest/substitutes python scripts src tests";

fn files_in(path: PathBuf) -> Vec<PathBuf> {
    let is_foreign = |name| path.ends_with(name);
    match path.read_dir() {
        Ok(_)
            if ["node_modules", "target", ".venv"]
                .into_iter()
                .any(is_foreign) =>
        {
            Vec::new()
        }
        Ok(entries) => (entries.flat_map(|entry| files_in(entry.unwrap().path()))).collect(),
        Err(_) => vec![path],
    }
}

/// The lines of a page that lie outside its fenced blocks.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    let mut is_fenced = false;
    page.lines().filter(move |line| {
        is_fenced ^= line.starts_with("```");
        !is_fenced
    })
}

/// The anchor that GitHub gives a heading.
fn anchor_of(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim();
    let title = title.to_lowercase().replace(' ', "-");
    Some(title.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), ""))
}

fn resolves(from: &Path, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let path = match file {
        "" => from.to_owned(),
        _ => from.with_file_name(file),
    };
    let has_anchor = |page: String| prose(&page).filter_map(anchor_of).any(|it| it == anchor);
    path.exists() && (anchor.is_empty() || std::fs::read_to_string(path).is_ok_and(has_anchor))
}

/// Each link of a page, and each mention of a page in any file, leads somewhere. The README leads to
/// every page.
fn check_links() -> Result<(), Failed> {
    let link = Regex::new(r"\]\(([^):\s]+)\)").unwrap();
    let mention = Regex::new(r"\bdocs/[a-z-]+\.(?:md|png)(?:#[\w-]+)?").unwrap();
    let readme = Path::new(ROOT).join("README.md");
    let mut broken = Vec::new();
    for path in (REFERRERS.split(' ')).flat_map(|name| files_in(Path::new(ROOT).join(name))) {
        let Ok(text) = std::fs::read_to_string(&path) else {
            continue;
        };
        let mentions = mention.find_iter(&text).map(|it| (&readme, it.as_str()));
        let links = (prose(&text).filter(|_| path.extension().is_some_and(|it| it == "md")))
            .flat_map(|line| link.captures_iter(line))
            .map(|it| (&path, it.get(1).unwrap().as_str()));
        for (from, target) in mentions.chain(links) {
            if !resolves(from, target) {
                broken.push(format!("{}: {target} leads nowhere", path.display()));
            }
        }
    }
    let contents = std::fs::read_to_string(&readme)?;
    for page in files_in(Path::new(ROOT).join("docs")) {
        let name = page.file_name().unwrap().display();
        if !contents.contains(&format!("(docs/{name}")) {
            broken.push(format!("the README does not lead to {name}"));
        }
    }
    match broken.is_empty() {
        true => Ok(()),
        false => Err(broken.join("\n").into()),
    }
}
