//! What a schedule may depend on, and checkpoints of a process that uses libdispatch.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use objemu::{Emulator, Options, TraceOptions};
use tempfile::TempDir;

/// Prints the order in which three threads' messages ran, the updates that survived, and the time.
const INTERLEAVING: &str = r#"
#include <dispatch/dispatch.h>
#include <stdio.h>
static char order[200];
static int length;
@interface Scribe : NSObject
@end
@implementation Scribe
- (void)note:(char)letter { order[length++] = letter; }
@end
static void write_letters(void *context, size_t thread) {
    for (int i = 0; i < 60; i++) [[Scribe new] note:'a' + thread];
}
int main(void) {
    dispatch_apply_f(3, DISPATCH_APPLY_AUTO, NULL, write_letters);
    printf("%s %d %llu\n", order, length, dispatch_time(DISPATCH_TIME_NOW, 0));
    return length != 180;
}"#;

/// Leaves a finished job, a queued one and a timer behind before `main`.
const PENDING_WORK: &str = r#"
#include <dispatch/dispatch.h>
#include <stdio.h>
#include <stdlib.h>
static int sum;
static void add(void *amount) { sum += (int)(long)amount; }
static void finish(void *unused) { printf("%d\n", sum), exit(0); }
__attribute__((constructor)) static void prepare(void) {
    dispatch_async_f(dispatch_get_global_queue(0, 0), (void *)1, add);
    dispatch_async_f(dispatch_get_main_queue(), (void *)10, add);
    dispatch_after_f(dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_SEC), dispatch_get_global_queue(0, 0), NULL, finish);
}
int main(void) { dispatch_main(); }"#;

fn objemu() -> Command {
    Command::new(env!("CARGO_BIN_EXE_objemu"))
}

fn build(source: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let (file, program) = (folder.path().join("main.m"), folder.path().join("main"));
    std::fs::write(&file, source).unwrap();
    let status = objemu()
        .arg("cc")
        .arg(file)
        .arg("-o")
        .arg(&program)
        .status();
    assert!(status.unwrap().success());
    (folder, program)
}

fn load(program: &Path, seed: u64, change: fn(&mut Options)) -> Emulator {
    let mut options = Options::default();
    (options.seed, options.capture_output) = (seed, true);
    change(&mut options);
    Emulator::load(program, options).unwrap()
}

fn output(emulator: &mut Emulator) -> String {
    emulator.run().unwrap();
    String::from_utf8(emulator.take_stdout()).unwrap()
}

#[test]
fn a_schedule_depends_on_the_seed_and_not_on_tracing_or_limits() {
    let (_folder, program) = build(INTERLEAVING);
    let variants: [fn(&mut Options); 3] = [
        |options| options.trace = Some(TraceOptions::default()),
        |options| options.budget = Some(1 << 30),
        |options| options.timeout = Some(Duration::from_secs(600)),
    ];
    let mut schedules = BTreeSet::new();
    for seed in 0..12 {
        let plain = output(&mut load(&program, seed, |_| {}));
        for variant in variants {
            assert_eq!(
                output(&mut load(&program, seed, variant)),
                plain,
                "seed {seed}"
            );
        }
        schedules.insert(plain);
    }
    assert!(schedules.len() > 6, "{schedules:#?}");
}

#[test]
fn the_failing_seed_is_the_lowest_whatever_the_number_of_cores() {
    let (_folder, program) = build(INTERLEAVING);
    let fails = |&seed: &u64| load(&program, seed, |_| {}).run().unwrap() != 0;
    let lowest = (0..1000).find(fails).unwrap();
    for cores in ["1", "5"] {
        let mut command = objemu();
        command.args(["run", "--seeds=0..1000"]).arg(&program);
        let run = command.env("RAYON_NUM_THREADS", cores).output().unwrap();
        assert_eq!(run.status.code(), Some(1));
        assert_eq!(
            run.stdout,
            output(&mut load(&program, lowest, |_| {})).as_bytes()
        );
        let report = String::from_utf8(run.stderr).unwrap();
        assert!(
            report.contains(&format!("objemu run --seed {lowest} ")),
            "{report}"
        );
    }
}

#[test]
fn a_checkpoint_holds_queued_jobs_and_timers() {
    let (_folder, program) = build(PENDING_WORK);
    let mut emulator = load(&program, 0, |_| {});
    emulator.start().unwrap();
    emulator.checkpoint().unwrap();
    for _ in 0..3 {
        assert_eq!(output(&mut emulator), "11\n");
        emulator.reset().unwrap();
    }
}
