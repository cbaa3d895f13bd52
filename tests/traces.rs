//! The trace formats, and that no kind of tracing changes a run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const OBJEMU: &str = env!("CARGO_BIN_EXE_objemu");

struct Program {
    folder: TempDir,
    path: PathBuf,
}

impl Program {
    fn build(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("program");
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
        let mut compile = Command::new(OBJEMU);
        compile
            .args(["cc", "--no-arc", "-o"])
            .args([&path, &source]);
        assert!(compile.status().unwrap().success());
        Self { folder, path }
    }

    fn busy() -> Self {
        Self::build("tests/fixtures/busy.m")
    }

    fn command(&self, options: &str) -> Command {
        let mut command = Command::new(OBJEMU);
        command
            .arg("run")
            .arg(&self.path)
            .args(options.split_whitespace());
        command.current_dir(&self.folder);
        command
    }

    fn trace(&self, format: &str, options: &str) -> (Output, String) {
        let options = format!("--trace-out trace --trace-format {format} {options}");
        let output = self.command(&options).output().unwrap();
        (
            output,
            std::fs::read_to_string(self.folder.path().join("trace")).unwrap(),
        )
    }
}

fn events(jsonl: &str) -> Vec<Value> {
    jsonl
        .lines()
        .skip(1)
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn no_kind_of_tracing_changes_the_order_of_threads() {
    let program = Program::busy();
    let mut histories = Vec::new();
    for seed in [0, 4, 6] {
        let plain = program.command(&format!("--seed {seed}")).output().unwrap();
        assert!(plain.status.success(), "{plain:?}");
        for kinds in ["all", "args", "args,asm,internal"] {
            let (traced, _) = program.trace("jsonl", &format!("--seed {seed} --trace={kinds}"));
            assert_eq!(traced, plain, "{kinds}");
        }
        histories.push(plain.stdout);
    }
    assert!(histories.iter().any(|history| *history != histories[0]));
}

/// Under `asm` every send is found by other means, and is written from its whole record.
#[test]
fn instructions_add_lines_and_change_none() {
    let program = Program::busy();
    for options in [
        "",
        ",internal",
        " --only Cat",
        " --runtime 646",
        " --runtime 951 --pac",
    ] {
        let (_, plain) = program.trace("jsonl", &format!("--trace=all{options}"));
        let (output, stepped) = program.trace("jsonl", &format!("--trace=asm{options}"));
        assert!(output.status.success(), "{output:?}");
        let (steps, rest): (Vec<_>, Vec<_>) = stepped
            .lines()
            .partition(|line| line.starts_with(r#"{"event":"asm""#));
        assert!(steps.len() > rest.len());
        assert_eq!(rest, plain.lines().collect::<Vec<_>>(), "{options}");
    }
}

#[test]
fn the_probes_of_check_are_not_among_the_instructions() {
    let program = Program::build("benches/objects.m");
    let effects = |options| -> Vec<_> {
        let events = events(&program.trace("jsonl", options).1);
        events.iter().map(|event| event["effect"].clone()).collect()
    };
    assert_eq!(
        effects("--trace=asm --check -- 8"),
        effects("--trace=asm -- 8")
    );
}

#[test]
fn a_hit_ends_its_search_in_the_bucket_that_was_filled() {
    let program = Program::busy();
    for release in ["646", "756", "781", "818", "951", "951 --pac"] {
        let (_, trace) = program.trace(
            "jsonl",
            &format!("--trace=asm,internal --runtime {release}"),
        );
        let (mut filled, mut last_load, mut hits, mut collisions) =
            (HashMap::new(), String::new(), 0, 0);
        for event in events(&trace) {
            let key = ["class", "meta", "selector"].map(|field| event[field].to_string());
            let text = |field| event[field].as_str().unwrap_or_default();
            assert!(!text("effect").contains("0x"), "{event}");
            if event["event"] == "fill" {
                filled.insert(key, (event["bucket"].clone(), event["home"].clone()));
            } else if text("effect").starts_with("bucket ") {
                last_load = text("effect").to_owned();
            } else if text("instruction").starts_with("br") && event["imp"].is_string() {
                let (bucket, home) = &filled[&key];
                assert!(
                    last_load.starts_with(&format!("bucket {bucket}: ")),
                    "{last_load}"
                );
                assert!(last_load.contains(&format!("x9 = @selector({})", text("selector"))));
                assert!(
                    last_load.contains(&format!("x17 = {}", text("imp"))),
                    "{last_load}"
                );
                assert_eq!(text("effect"), format!("to {}", text("imp")));
                hits += 1;
                collisions += usize::from(bucket != home);
            }
        }
        assert!(
            hits > 100 && collisions > 0,
            "{release}: {hits}, {collisions}"
        );
    }
}

#[test]
fn the_last_instruction_traced_is_the_one_that_faulted() {
    let (output, trace) = Program::busy().trace("text", "--trace=args,asm -- crash");
    assert_eq!(output.status.code(), Some(139));
    assert!(
        trace.ends_with("ldr x15, [x0]\n"),
        "{:?}",
        trace.lines().last()
    );
    assert!(trace.contains("pounceOn:?]"));
}

#[test]
fn a_long_trace_reaches_its_file_whole_and_in_order() {
    let program = Program::build("benches/objects.m");
    let on_stderr = program
        .command("--trace-format jsonl -- 16000")
        .output()
        .unwrap()
        .stderr;
    assert!(on_stderr.len() > 1_500_000);
    assert!(program.trace("jsonl", "-- 16000").1.as_bytes() == on_stderr);
}

/// Each slice as its thread and the names that lead to it, having checked that all of them end.
fn slices(timeline: &str) -> Vec<String> {
    let timeline: Value = serde_json::from_str(timeline).unwrap();
    assert_eq!(timeline["otherData"]["version"], 1);
    let (mut tracks, mut paths) = (HashMap::new(), Vec::new());
    for entry in timeline["traceEvents"].as_array().unwrap() {
        let thread = entry["tid"].as_u64();
        if entry["ph"] == "M" {
            tracks.insert(thread, (0, vec![entry["args"]["name"].as_str().unwrap()]));
            continue;
        }
        let (time, open) = tracks.get_mut(&thread).unwrap();
        assert!(std::mem::replace(time, entry["ts"].as_u64().unwrap()) <= *time);
        if entry["ph"] == "B" {
            open.push(entry["name"].as_str().unwrap());
            paths.push(open.join(" > "));
        } else if entry["ph"] == "E" {
            open.pop();
        }
    }
    assert!(tracks.values().all(|(_, open)| open.len() == 1));
    paths
}

#[test]
fn a_timeline_nests_slices_on_a_track_for_each_thread() {
    let program = Program::busy();
    let (_, timeline) = program.trace("perfetto", "");
    let paths = slices(&timeline);
    for ending in [
        "load_images program > +[Animal load]",
        "+[Animal initialize] > +[Cat legs] > +[Animal legs]",
        "main thread > -[Cat step:] > -[Animal step:]",
        "thread 1 > -[Cat step:] > -[Animal step:]",
    ] {
        assert!(paths.iter().any(|path| path.ends_with(ending)), "{ending}");
    }
    assert_eq!(program.trace("perfetto", "").1, timeline);
}

#[test]
fn a_send_that_is_left_out_still_ends_the_slice_before_it() {
    // The array's own sends are dropped, and it calls -pounceOn: just after main has.
    let paths = slices(&Program::busy().trace("perfetto", "--only Cat").1);
    assert!(paths.contains(&"main thread > -[Cat pounceOn:] > -[Cat step:]".to_owned()));
    assert!(
        paths
            .iter()
            .all(|path| path.matches("pounceOn:").count() < 2)
    );
}

#[test]
fn a_timeline_is_whole_however_the_guest_ends() {
    let program = Program::busy();
    for (options, status) in [("--trace=args -- crash", 139), ("--budget 3000", 124)] {
        let (output, timeline) = program.trace("perfetto", options);
        assert_eq!(output.status.code(), Some(status));
        assert!(slices(&timeline).len() > 10);
    }
}

#[test]
fn a_closed_pipe_ends_a_trace_quietly() {
    let program = Program::build("benches/objects.m");
    for options in [
        "--trace",
        "--trace-format jsonl",
        "--trace=args,asm --trace-format perfetto",
    ] {
        // Only the failed write can end this.
        let options = &format!("{options} -- 9000000000000");
        let closed_pipe = || std::io::pipe().unwrap().1;
        let mut to_stderr = program.command(options);
        let mut to_file = program.command(&format!("--trace-out /dev/stdout {options}"));
        for command in [
            to_stderr.stderr(closed_pipe()),
            to_file.stdout(closed_pipe()),
        ] {
            let output = command.output().unwrap();
            assert_eq!(output.status.code(), Some(141), "{command:?}");
            assert!(output.stdout.is_empty() && output.stderr.is_empty());
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_trace_that_cannot_be_written_fails_the_run() {
    let output = Program::build("benches/objects.m")
        .command("--trace-out /dev/full -- 4")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(125));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the trace"));
}

/// util-linux's `script` lends the terminal.
#[cfg(target_os = "linux")]
#[test]
fn only_a_terminal_gets_colour() {
    let program = Program::build("benches/sends.m");
    let is_coloured = |command: &str| {
        let output = Command::new("script")
            .args(["-qec", command, "/dev/null"])
            .envs([
                ("O", OBJEMU),
                ("TERM", "xterm"),
                ("NO_COLOR", ""),
                ("SHELL", "/bin/sh"),
            ])
            .current_dir(&program.folder)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.contains("-[Counter add:]"), "{text}");
        text.contains('\x1b')
    };
    assert!(is_coloured(r#""$O" run --trace program -- 4"#));
    assert!(!is_coloured(r#"NO_COLOR=1 "$O" run --trace program -- 4"#));
    assert!(!is_coloured(r#"TERM=dumb "$O" run --trace program -- 4"#));
    assert!(!is_coloured(r#""$O" run --trace program -- 4 2>&1 | cat"#));
    assert!(!is_coloured(
        r#""$O" run --trace-out trace program -- 4; cat trace"#
    ));
}
