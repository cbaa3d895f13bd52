//! `objemu run --gdb`, driven by a real lldb.

mod protocol;
mod runtime;
mod session;

use session::{Process, Server, objemu};

const CAT: &str = "guest/examples/cat.m";
const ENDINGS: &str = "guest/debugger/endings.c";
const WORKERS: &str = "guest/debugger/workers.c";

fn compile(arguments: &[&str]) {
    let (status, output) = Process::start(objemu(&[&["cc"], arguments].concat())).finish();
    assert_eq!(status, 0, "{output}");
}

#[test]
fn the_walk_through_runs_as_written() {
    let page = include_str!("../../docs/debugging.md");
    assert!(page.contains(&format!("objemu run --gdb 0 {CAT}\n")));
    let blocks = page.split("```lldb\n").skip(1);
    let transcript: String = blocks.flat_map(|rest| rest.split("```").next()).collect();
    assert!(transcript.contains("x3 = 0x0000000000000003"));
    let server = Server::start(&[CAT]);
    server.replay(&transcript);
    let printed = "Animal loaded\nCat initialized\na black cat sleeps\na black cat sleeps\n";
    assert_eq!(server.finish(), (0, printed.to_owned()));
}

#[test]
fn breakpoints_work_in_load_in_host_functions_and_in_the_traced_messenger() {
    let server = Server::start(&["--trace", CAT]);
    server.replay(
        r#"(lldb) b "+[Animal load]"
        (lldb) continue
        stop reason = breakpoint 1.1
        (lldb) tbreak puts
        (lldb) continue
        frame #0: ... objemu.dylib`puts
        (lldb) x/s $x0
        "Animal loaded"
        (lldb) finish
        frame #0: ... cat`+[Animal load]
        (lldb) bt
        frame #3: ... libobjc.A.dylib`call_load_methods
        frame #4: ... libobjc.A.dylib`load_images
        frame #5: ... objemu.dylib`<start>
        (lldb) b objc_msgSend
        where = objemu.dylib`objc_msgSend,
        (lldb) continue
        frame #0: ... objemu.dylib`objc_msgSend
        (lldb) detach
        Process 4242 detached"#,
    );
    let (status, output) = server.finish();
    assert_eq!(status, 0);
    assert_eq!(output.matches("a black cat sleeps").count(), 2, "{output}");
}

#[test]
fn writes_to_registers_data_and_code_take_effect() {
    let server = Server::start(&[ENDINGS]);
    server.replay(
        "(lldb) breakpoint set --name twice --skip-prologue false
        (lldb) continue
        (lldb) register write x0 50
        (lldb) register write d1 1.5
        (lldb) stepi
        (lldb) register read d1
        d1 = 1.5
        (lldb) memory write --size 4 &status 9
        (lldb) continue
        Process 4242 exited with status = 9",
    );
    assert_eq!(server.finish(), (9, "100\n".to_owned()));

    // `mov w0, #7; ret`, over a block that has been translated already.
    let server = Server::start(&[ENDINGS]);
    server.replay(
        "(lldb) breakpoint set --name twice --skip-prologue false
        (lldb) continue
        (lldb) memory write --size 4 $pc 0x528000e0 0xd65f03c0
        (lldb) continue
        Process 4242 exited with status = 3",
    );
    assert_eq!(server.finish(), (3, "7\n".to_owned()));
}

#[test]
fn a_crash_stops_with_its_reason_and_then_ends_as_usual() {
    let server = Server::start(&[ENDINGS, "--", "crash"]);
    server.replay(
        "(lldb) continue
        stop reason = bad access: read of 0x10
        (lldb) bt
        endings`load(pointer=0x0000000000000010) at endings.c:12
        endings`main(argc=2
        (lldb) p twice(4)
        (int) 8
        (lldb) detach",
    );
    let (status, output) = server.finish();
    assert_eq!(status, 139);
    assert!(output.contains("bad access: read of 0x10"), "{output}");

    let server = Server::start(&[ENDINGS, "--", "abort"]);
    server.replay(
        "(lldb) continue
        stop reason = abort: abort() was called
        (lldb) bt
        objemu.dylib`abort
        endings`main
        (lldb) continue
        Process 4242 exited with status = 6 ... Terminated due to signal 6",
    );
    assert_eq!(server.finish().0, 134);
}

#[test]
fn a_deadlock_shows_where_each_thread_waits() {
    let server = Server::start(&[ENDINGS, "--", "deadlock"]);
    server.replay(
        "(lldb) continue
        stop reason = deadlock: thread 0 waits for thread 1
        (lldb) thread backtrace all
        <waiting in pthread_join>
        endings`main
        <waiting in pthread_mutex_lock>
        endings`lock",
    );
    assert_eq!(server.finish().0, 124);
}

#[test]
fn kill_ends_the_guest_where_it_stands() {
    let server = Server::start(&[ENDINGS]);
    server.replay("(lldb) kill\nProcess 4242 exited with status = 9");
    assert_eq!(server.finish(), (137, String::new()));
}

#[test]
fn breakpoints_change_neither_the_schedule_nor_the_code_and_none_is_missed() {
    let mut orders = std::collections::BTreeSet::new();
    for seed in ["0", "1", "2", "3"] {
        let plain = Process::start(objemu(&["run", "--seed", seed, WORKERS])).finish();
        let server = Server::start(&["--seed", seed, WORKERS]);
        server.replay(
            "(lldb) breakpoint set --name note --skip-prologue false --auto-continue true
            (lldb) breakpoint set --name pthread_join --auto-continue true
            (lldb) continue
            Process 4242 exited with status = 0
            (lldb) breakpoint list
            name = 'note', ... hit count = 24
            name = 'pthread_join', ... hit count = 3",
        );
        assert_eq!(server.finish(), plain, "seed {seed}");
        orders.insert(plain.1);
    }
    assert!(orders.len() > 1, "the output does not show the schedule");
}

#[test]
fn the_hook_leaves_the_schedule_of_long_blocks_alone() {
    let program = "guest/debugger/long_blocks.c";
    let server = Server::start(&[program]);
    server.replay("(lldb) continue");
    let plain = Process::start(objemu(&["run", program])).finish();
    assert_eq!(server.finish(), plain);
}

#[test]
fn stepping_a_blocked_thread_does_not_hide_the_breakpoints_of_others() {
    let server = Server::start(&[WORKERS]);
    server.replay(
        "(lldb) tbreak note
        (lldb) continue
        (lldb) b note
        (lldb) thread select 1
        (lldb) frame info
        <waiting in pthread_join>
        (lldb) stepi
        stop reason = another thread has reached the breakpoint",
    );
    assert_eq!(server.finish().0, 137);
}

#[test]
fn the_sanitizer_stops_the_guest_but_not_the_debugger() {
    let server = Server::start(&["--sanitize", ENDINGS, "--", "freed"]);
    server.replay(
        "(lldb) continue
        stop reason = bad access: use after free
        (lldb) bt
        endings`load
        (lldb) memory read --size 4 --count 1 --format decimal pointer
        0x...: 0",
    );
    let (status, output) = server.finish();
    assert_eq!(status, 139, "{output}");
}

#[test]
fn code_that_comes_later_gets_its_breakpoints_in_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for name in ["linked", "opened"] {
        let (define, out) = (format!("-DNAME={name}"), path(&format!("lib{name}.dylib")));
        compile(&["--dylib", "guest/debugger/library.c", &define, "-o", &out]);
    }
    let (library, program) = (path("liblinked.dylib"), path("plugins"));
    compile(&["guest/debugger/plugins.m", &library, "-o", &program]);
    let server = Server::start(&[&program]);
    server.replay(
        r#"(lldb) b linked
        (lldb) b opened
        no locations (pending)
        (lldb) b "-[NSScanner scanInt:]"
        no locations (pending)
        (lldb) continue
        frame #0: ... liblinked.dylib`linked
        (lldb) continue
        frame #0: ... libopened.dylib`opened
        (lldb) bt
        frame #1: ... plugins`main
        (lldb) continue
        frame #0: ...dylib`-[NSScanner scanInt:]
        (lldb) continue
        Process 4242 exited with status = 43"#,
    );
    assert_eq!(server.finish().0, 43);
}

#[test]
fn a_test_shows_its_variables_and_its_crash() {
    let start = |test| Server::of("test", &["guest/debugger/StackTests.m", "--filter", test]);
    let server = start("*/testPush");
    server.replay(
        "(lldb) tbreak StackTests.m:11
        (lldb) continue
        (lldb) po stack
        plate
        (lldb) p (int)[stack count]
        (int) 1
        (lldb) continue
        Process 4242 exited with status = 0",
    );
    assert_eq!(server.finish().0, 0);

    let server = start("*/testCrash");
    server.replay(
        "(lldb) continue
        stop reason = bad access: write to 0x10
        (lldb) frame info
        -[StackTests testCrash]
        (lldb) continue
        Terminated due to signal 11",
    );
    assert_eq!(server.finish().0, 1);
}

#[test]
fn a_program_for_ios_gets_its_symbols_too() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("app");
    let program = program.to_str().unwrap();
    compile(&[CAT, "-o", program, "--", "-target", "arm64-apple-ios15"]);
    let server = Server::start(&[program]);
    server.replay(
        "(lldb) b lookUpImpOrForward
        (lldb) continue
        (lldb) bt
        objemu.dylib`lookUpImpOrForward
        app`main",
    );
    assert_eq!(server.finish().0, 137);
}
