//! Runs the `console` blocks of each page under `docs/`, and compares what they print with what
//! the page says. docs/testing.md describes the blocks.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use libtest_mimic::{Arguments, Failed, Trial};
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
    let mut trials = Vec::new();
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
