//! Runs each program under `guest/tests` through the command line, linked both ways, and compares
//! what it prints with its snapshot. Each build runs under `--check`, and the first also without, as
//! that messenger has no probes. docs/testing.md describes the header comments.

mod case;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use case::{Case, Run};
use libtest_mimic::{Arguments, Trial};
use regex::Regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Turns a hang into a failure, where the test sets no limit of its own.
const WATCHDOG: std::time::Duration = std::time::Duration::from_secs(120);

fn main() {
    let mut trials = Vec::new();
    for group in children(&Path::new(ROOT).join("guest/tests"))
        .into_iter()
        .filter(|path| path.is_dir())
    {
        for case in children(&group).iter().filter_map(|path| Case::find(path)) {
            trials.push(Trial::test(case.name.clone(), move || {
                check(&case);
                Ok(())
            }));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    paths
}

fn install_libraries() {
    static INSTALLED: LazyLock<(i32, String)> =
        LazyLock::new(|| objemu(Path::new(ROOT), &["install-libraries"], &[]));
    assert_eq!(INSTALLED.0, 0, "{}", INSTALLED.1);
}

fn check(case: &Case) {
    if case.group == "libraries" {
        install_libraries();
    }
    let checks = |index| match index {
        _ if case.is_unchecked => &[false][..],
        0 => &[true, false],
        _ => &[true],
    };
    let transcripts: Vec<_> = case
        .links
        .iter()
        .enumerate()
        .flat_map(|(index, link)| transcripts(case, link, checks(index)))
        .collect();
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(Path::new(ROOT).join("snapshots").join(&case.group));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(case.stem.as_str(), transcripts[0]));
    for other in &transcripts[1..] {
        assert!(
            *other == transcripts[0],
            "the link styles differ, or `--check` changes the output:\n{}\n----\n{other}",
            transcripts[0]
        );
    }
}

/// One for each of `checks`, which says whether to run under `--check`.
fn transcripts(case: &Case, link: &str, checks: &[bool]) -> Vec<String> {
    let out = tempfile::tempdir().unwrap();
    let out_path = out.path().canonicalize().unwrap();
    let words = |line: &[String]| -> Vec<String> {
        line.iter()
            .map(|word| word.replace("$OUT", out_path.to_str().unwrap()))
            .collect()
    };
    for build in &case.builds {
        for pair in words(build).windows(2).filter(|pair| pair[0] == "-o") {
            std::fs::create_dir_all(Path::new(&pair[1]).parent().unwrap()).unwrap();
        }
        let (status, output) = objemu(
            &case.folder,
            &["cc", "--link", link, "-I", &format!("{ROOT}/guest/tests")],
            &words(build),
        );
        assert_eq!(status, 0, "cannot build:\n{output}");
    }
    let program = out_path.join(&case.stem);
    let transcript = |check: bool, run: &Run| {
        let command = ["run", program.to_str().unwrap(), "--check"];
        let (status, output) = objemu(
            &case.folder,
            &command[..2 + usize::from(check)],
            &words(&run.options),
        );
        let output = normalize(&output.replace(out_path.to_str().unwrap(), "$OUT"));
        check_run(run, status, &output);
        format!(
            "$ {}\n{output}[exit {status}]\n\n",
            format!("objemu run {}", run.options.join(" ")).trim_end()
        )
    };
    checks
        .iter()
        .map(|&check| case.runs.iter().map(|run| transcript(check, run)).collect())
        .collect()
}

fn check_run(run: &Run, status: i32, output: &str) {
    assert_eq!(
        status, run.exit,
        "wrong exit status with {:?}:\n{output}",
        run.options
    );
    for order in &run.orders {
        let mut rest = output;
        for text in order {
            let (_, after) = rest
                .split_once(text)
                .unwrap_or_else(|| panic!("`{text}` is missing or out of order:\n{output}"));
            rest = after;
        }
    }
    for text in &run.absent {
        assert!(
            !output.contains(text),
            "`{text}` should be absent:\n{output}"
        );
    }
}

/// Gives the exit status, and both output streams as one.
fn objemu(folder: &Path, first: &[&str], rest: &[String]) -> (i32, String) {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_objemu"))
        .args(first)
        .args(rest)
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(log.as_file().try_clone().unwrap())
        .stderr(log.as_file().try_clone().unwrap())
        .spawn()
        .unwrap();
    let status = wait_timeout::ChildExt::wait_timeout(&mut child, WATCHDOG)
        .unwrap()
        .unwrap_or_else(|| {
            child.kill().unwrap();
            child.wait().unwrap()
        });
    let output = String::from_utf8_lossy(&std::fs::read(log.path()).unwrap()).into_owned();
    (
        status
            .code()
            .unwrap_or_else(|| panic!("objemu hung or was killed: {status}\n{output}")),
        output,
    )
}

/// Hides what depends on the compiler's version, the link style or `--check`.
fn normalize(output: &str) -> String {
    static RULES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
        let rules = [
            (r"0x0*[12][0-9a-f]{8}\b", "0xADDRESS"),
            (r"(objemu run \S+) --check\b", "$1"),
            (r"(objemu: seed|\S --seed) \d+", "$1 N"),
            (r"(?m)^((objemu: )?  \d+ .*) \+ \d+", "$1 + N"),
            (r"(?m)(0xADDRESS .*) \+ \d+$", "$1 + N"),
            (r"(?m)^  \d{3,} +", "  N   "),
            (r"(?m)^(  \d+ .*  x)\d{3,}$", "${1}N"),
            (r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} ", "TIME "),
        ];
        rules
            .map(|(pattern, replacement)| (Regex::new(pattern).unwrap(), replacement))
            .into()
    });
    RULES
        .iter()
        .fold(output.to_owned(), |text, (pattern, replacement)| {
            pattern.replace_all(&text, *replacement).into_owned()
        })
}
