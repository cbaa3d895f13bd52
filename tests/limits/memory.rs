//! What objemu takes of the host's memory, and what it does when there is no more.

use objemu::{Emulator, FaultKind, Options};

use crate::{Folder, TRACED};

const GIGABYTE: &str = "ulimit -d 1048576;";

const HOARDER: &str = r#"
#import <Foundation/Foundation.h>
#include <objc/runtime.h>
static void nothing(void *context) {}
@interface Hoarder : NSObject @end
@implementation Hoarder
+ (void)queue { for (;;) dispatch_async_f(dispatch_get_main_queue(), NULL, nothing); }
+ (void)delay { for (;;) dispatch_after_f(dispatch_time(0, 1000 * NSEC_PER_SEC), dispatch_get_main_queue(), NULL, nothing); }
+ (void)associate { for (long i = 0;; i++) objc_setAssociatedObject(self, (void *)i, self, OBJC_ASSOCIATION_ASSIGN); }
+ (void)rest {}
@end"#;

#[test]
fn every_command_runs_under_a_gigabyte_of_data() {
    let folder = Folder::new();
    std::fs::write(folder.path("hoarder.m"), HOARDER).unwrap();
    for command in [
        "run guest -- threads",
        "run --sanitize guest -- malloc 20",
        "run --seeds 0..16 guest -- threads",
        "call guest '[Cat new]'",
        "snap --update guest -- threads",
        "report guest -o page.html -- threads",
        "fuzz hoarder.m --selector rest --jobs 8 --runs 100 --out findings",
    ] {
        let script = format!("{GIGABYTE} export RAYON_NUM_THREADS=8; objemu {command}");
        folder.assert_ends(&script, 0, &[]);
    }
}

#[test]
fn a_guest_that_needs_more_than_the_host_gives_is_not_blamed() {
    let folder = Folder::new();
    let limit = ["host limit: ", "RLIMIT_DATA (ulimit -d) is 128 MB"];
    for what in ["malloc", "map", "copy 40000000", "name", "async"] {
        let script = format!("ulimit -d 131072; objemu run {TRACED} guest -- {what}");
        folder.assert_ends(&script, 125, &limit);
        serde_json::from_str::<serde_json::Value>(&folder.read("trace")).unwrap();
    }
    for command in ["run --sanitize", "run --seeds 0..4", "diff --against 951"] {
        let script = format!("ulimit -d 131072; objemu {command} guest -- malloc");
        folder.assert_ends(&script, 125, &limit);
        assert!(!folder.read("log").contains("fails"));
    }
    let script = "ulimit -d 131072; objemu snap --update guest -- malloc";
    assert!(folder.run(script).0 != 0 && !folder.path("snapshots").exists());
}

#[test]
fn a_limit_on_address_space_is_told_the_need() {
    let folder = Folder::new();
    let texts = ["RLIMIT_AS (ulimit -v) is 3072 MB", "needs 5 GB"];
    folder.assert_ends("ulimit -v 3145728; objemu run guest -- x", 125, &texts);
    folder.assert_ends("ulimit -v 5242880; objemu run guest -- x", 0, &["done"]);
}

#[test]
fn what_is_held_for_a_guest_has_a_limit() {
    let folder = Folder::new();
    let mut options = Options::default();
    options.args.extend(["name".into(), "2000".into()]);
    let mut emulator = Emulator::load(folder.path("guest"), options).unwrap();
    let error = emulator.run().unwrap_err();
    assert_eq!(error.kind(), FaultKind::Abort);
    assert!(error.message().contains("limit of 1024 MB"), "{error}");
}

#[test]
fn a_million_jobs_can_wait() {
    Folder::new().assert_ends("objemu run guest -- async 1000000", 0, &["done"]);
}

#[test]
fn a_campaign_holds_it_to_the_heap_limit() {
    let folder = Folder::new();
    std::fs::write(folder.path("hoarder.m"), HOARDER).unwrap();
    for selector in ["queue", "delay", "associate"] {
        let options = "--heap-limit 1 --budget 100000000 --jobs 1 --runs 1";
        let command =
            format!("objemu fuzz hoarder.m {options} --selector {selector} --out {selector}");
        let (_, output) = folder.run(&format!("{GIGABYTE} {command}"));
        let summary = folder.read(&format!("{selector}/summary.json"));
        let summary: serde_json::Value = serde_json::from_str(&summary).unwrap();
        assert!(summary["over_heap_limit"].as_u64() > Some(0), "{output}");
    }
}
