//! `--samples`, `--dict` and `--setup`.

use std::fs;

use super::{Out, command, objemu, read_json};

const HIDDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fuzz/hidden.m");

#[test]
fn a_sample_is_passed_in_every_form_and_findings_do_without_it() {
    let (out, samples) = (Out::new(), Out::new());
    fs::create_dir(samples.path("inner")).unwrap();
    fs::write(samples.path("inner/one.pak"), "MAGIC-01 and more").unwrap();
    fs::write(samples.path("large"), vec![0; 2 << 20]).unwrap();
    let arguments = format!(
        "--class Sampled --runs 300 --samples {}",
        samples.path("").display()
    );
    let (_, text) = out.fuzz(&out.library(HIDDEN), &arguments);
    assert!(text.contains("large is larger than 1 MB"), "{text}");
    let expected = [
        "open:",
        "openCPath:",
        "openURL:",
        "take:",
        "takeBytes:length:",
        "takeData:",
    ];
    let expected = expected.map(|it| format!("abort +[Sampled {it}]"));
    assert_eq!(out.titles(), expected, "{text}");
    let statement = out.last_statement(&expected[0]);
    assert!(
        statement.contains(r#""MAGIC-01" length:8] writeToFile:"#),
        "{statement}"
    );
    drop(samples);
    for path in out.findings().values() {
        let (status, text) = objemu(&mut command("replay", path, "--no-trace"));
        assert!(status == 1 && text.contains("\nreproduced: "), "{text}");
    }
}

#[test]
fn samples_that_cannot_be_used_are_refused() {
    let (out, samples) = (Out::new(), Out::new());
    let (image, folder) = (out.library(HIDDEN), samples.path("").display().to_string());
    let refuses = |arguments: String, problem: &str| {
        let (status, text) = out.fuzz(&image, &format!("--runs 50 --samples {arguments}"));
        assert!(status == 2 && text.contains(problem), "{status} {text}");
    };
    refuses(folder.clone(), "it holds no file");
    refuses(format!("{folder}/none"), "cannot read");
    std::os::unix::fs::symlink(HIDDEN, samples.path("link")).unwrap();
    refuses(folder, "link is no plain file of that folder");
    refuses(
        format!("{HIDDEN} --selector send:"),
        "--samples is not used",
    );
}

#[test]
fn words_come_from_a_dictionary_and_from_the_image() {
    let out = Out::new();
    let (image, path) = (out.library(HIDDEN), out.path("words.dict"));
    let arguments = "--class Worded --runs 1500 --max-sends 1";
    out.fuzz(&image, arguments);
    assert_eq!(out.titles(), ["abort +[Worded constant:]"]);

    let words = "\u{feff}# comment\r\n\r\n\"plain\"\r\n\"a\"b\" # Uses: 3\r\n  key@2 = \"\\\"\\\\\\xFF\\x00word\" \r\n";
    fs::write(&path, words).unwrap();
    let arguments = format!("{arguments} --dict {}", path.display());
    let (_, text) = out.fuzz(&image, &arguments);
    assert_eq!(out.titles().len(), 2, "{text}");

    for (words, problem) in [
        ("\"a\"\r\nb\r\n", "line 2: expected"),
        ("\"a", "line 1: the closing quote"),
        ("\"\\xZZ\"", "two hexadecimal digits"),
        ("# none", "it has no words"),
    ] {
        fs::write(&path, words).unwrap();
        let (status, text) = out.fuzz(&image, &arguments);
        assert!(status == 2 && text.contains(problem), "{text}");
    }
}

#[test]
fn a_set_up_runs_once_and_is_recorded_unless_it_reads_a_file() {
    let (out, other) = (Out::new(), Out::new());
    let (image, licence) = (out.library(HIDDEN), out.path("licence"));
    fs::write(&licence, "abc").unwrap();
    let reading = format!("[Kit startWith:file(\"{}\")]", licence.display());
    let campaign = |out: &Out, second: &str| {
        let mut fuzzer = out.fuzzer(&image, "--selector send: --runs 100");
        objemu(fuzzer.args(["--setup", "[Kit start]", "--setup", second]))
    };
    let replay = |out: &Out, arguments: &[&str]| {
        let finding = &out.findings()["abort +[Kit send:]"];
        objemu(
            command("replay", finding, "--no-trace --image")
                .arg(&image)
                .args(arguments),
        )
    };

    assert_eq!(campaign(&other, "[Kit startWith:@\"abc\"]").0, 1);
    assert_eq!(replay(&other, &[]).0, 1);
    assert_eq!(replay(&other, &["--setup", "[Kit start]"]).0, 0);
    assert_eq!(other.fuzz(&image, "--selector send: --runs 100").0, 1);

    assert_eq!(campaign(&out, &reading).0, 1);
    let finding = read_json(&out.findings()["abort +[Kit send:]"]);
    assert_eq!(
        finding["origin"]["setup"],
        serde_json::json!(["[Kit start]", null])
    );
    assert!(
        !out.files("findings")
            .values()
            .any(|it| it.contains("licence\\\""))
    );
    let (status, text) = replay(&out, &[]);
    assert!(status == 2 && text.contains("--setup"), "{text}");
    assert_eq!(replay(&out, &["--setup", &reading]).0, 1);
    assert_eq!(
        replay(&out, &["--setup", "[Kit start]", "--setup", &reading]).0,
        1
    );

    let mut forged = finding;
    forged["origin"]["setup"][1] = reading.into();
    forged["origin"]["needs"] = serde_json::json!([]);
    fs::write(&out.findings()["abort +[Kit send:]"], forged.to_string()).unwrap();
    let (status, text) = replay(&out, &[]);
    assert!(
        status == 2 && text.contains("may not read a file"),
        "{text}"
    );

    for mistake in ["[Kit", "[Kit strat]"] {
        assert_eq!(campaign(&Out::new(), mistake).0, 2, "{mistake}");
    }
}
