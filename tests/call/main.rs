//! `objemu call`, stubs, and the calls and hooks of the Rust API.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use objemu::{Emulator, FaultKind, Options, Value};

#[path = "../../examples/call_and_hook.rs"]
mod example;
mod guest;
mod vault;

fn objemu(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_objemu"))
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn build(source: &str, name: &str) -> PathBuf {
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let output = library.to_str().unwrap();
    let (status, _, errors) = objemu(&["cc", "--dylib", source, "-o", output]);
    assert_eq!(status, 0, "{errors}");
    library
}

fn kit() -> &'static Path {
    static KIT: OnceLock<PathBuf> = OnceLock::new();
    KIT.get_or_init(|| build("tests/fixtures/kit.m", "libkit.dylib"))
}

fn call(arguments: &[&str]) -> (i32, String, String) {
    objemu(&[&["call", kit().to_str().unwrap()], arguments].concat())
}

/// Runs the expressions in one process.
fn check(options: &[&str], cases: &[(&str, &str)]) -> String {
    let (expressions, lines): (Vec<_>, Vec<_>) = cases.iter().copied().unzip();
    let (status, output, errors) = call(&[options, &expressions].concat());
    assert_eq!((status, output.lines().collect()), (0, lines), "{errors}");
    errors
}

fn load() -> Emulator {
    Emulator::load(kit(), Options::default()).unwrap()
}

#[test]
fn values_are_converted_by_encoding() {
    check(
        &[],
        &[
            ("[Kit add:-7 to:'a']", "90"),
            ("[Kit half:0.2]", "0.1"),
            ("[Kit grow:{{1, 2}, {3, 4}} by:0.5]", "{{1, 2}, {3.5, 4.5}}"),
            ("[Kit grow:CGRectMake(1, 2, 3, 4) by:1].size.width", "4"),
            ("[Kit swap:{1, -2, 1.5, 4}]", "{4, -2, 1.5, 1}"),
            ("[Kit echo:(NSString *)@“é”];\r\n", "é"),
            ("[Kit echo:nil]", "nil"),
            ("[Kit class]", "Kit"),
            ("[Kit echo:<00ff 10>]", "00ff10"),
            ("[Kit add:NSUTF8StringEncoding | 1 to:0]", "5"),
            (
                r#"[file("tests/fixtures/kit.m") subdataWithRange:NSMakeRange(0, 2)]"#,
                "2f2f",
            ),
            (r#"@{@"k": @[@YES, @(2.5)]}[@"k"][1]"#, "2.5"),
            ("[Kit nameOf:@selector(add:to:)]", "add:to:"),
            (r#"[Kit parse:"42"]"#, "42"),
            (
                r#"[NSString stringWithFormat:@"%d %@ %.1f %s", -1, @"b", 2.5, "d"]"#,
                "-1 b 2.5 d",
            ),
            (r#"(size_t)strlen("four")"#, "4"),
            ("NSLocalizedDescriptionKey", "NSLocalizedDescription"),
            ("[[Relay new] add:1 to:2]", "3"),
        ],
    );
}

#[test]
fn variables_keep_their_objects_and_nothing_else_is_kept() {
    let errors = check(
        &[],
        &[
            ("[[[Kit alloc] init] isOpen]", "0"),
            ("[Kit live]", "0"),
            ("NSMutableString *text = [NSMutableString string]", ""),
            (r#"[text appendString:@"Tom"]"#, "void"),
            ("text.length", "3"),
            ("[Kit new].open", "0"),
            ("n = 1", "1"),
            ("[Kit count:&n]", "void"),
            ("n", "6"),
            ("[Kit failWithError:&error]", "0"),
            ("error.code", "3"),
        ],
    );
    assert!(
        errors.contains("error = Error Domain=Kit Code=3"),
        "{errors}"
    );
}

#[test]
fn mistakes_are_explained() {
    for (expression, status, message) in [
        ("[Kitt new]", 2, "did you mean Kit?"),
        (
            "[Kit add:1 too:2]",
            2,
            "no method +[Kit add:too:]; did you mean add:to:?",
        ),
        ("[Kit name]", 2, "did you mean -[Kit name]?"),
        (
            "[Kit add:1 to:300]",
            2,
            "argument 2 of add:to:: expected an integer of 8 bits, not 300",
        ),
        ("[Kit add:1 to:2", 2, "column 16: expected ']'"),
        (r#"strlen("a")"#, 2, "with a cast"),
        ("[Kit system]", 127, "+[WKInterfaceDevice currentDevice]"),
        ("[Kit missing]", 127, "MissingFunction"),
        ("[Kit crash]", 139, "+[Kit crash]"),
    ] {
        let (found, output, errors) = call(&[expression]);
        assert_eq!((found, output.as_str()), (status, ""), "{errors}");
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn stubs_replace_and_supply() {
    let stubs = [
        "+[WKInterfaceDevice currentDevice]=[self new]",
        r#"-[WKInterfaceDevice systemVersion]=@"17.0""#,
        "+[Kit half:]=3",
        "+[Absent size]=CGSizeMake(1, 2)",
        "MissingFunction=-4",
        "atol=9",
        "byPage=5",
    ];
    let options: Vec<_> = stubs.iter().flat_map(|stub| ["--stub", stub]).collect();
    check(
        &options,
        &[
            ("[Kit system]", "17.0"),
            ("[Kit half:1]", "3"),
            ("[Absent size]", "{1, 2}"),
            ("[Kit missing]", "-4"),
            (r#"[Kit parse:"1"]"#, "9"),
            ("[Kit assembled]", "521"),
        ],
    );
    assert_eq!(call(&["--stub", "-[Kit name]", "nil"]).0, 2);
}

#[test]
fn initializers_can_be_skipped() {
    for (glob, started) in [
        ("Kit", "1"),
        ("+[K* load]", "1"),
        ("setUp", "2"),
        ("libkit.*", "0"),
    ] {
        check(&["--skip-init", glob], &[("[Kit started]", started)]);
    }
}

#[test]
fn an_initializer_is_skipped_by_its_address() {
    let (_, address, _) = call(&["(void *)setUpAddress()"]);
    let (_, base, _) = call(&["(void *)_dyld_get_image_header(0)"]);
    let [address, base] =
        [address, base].map(|hex| u64::from_str_radix(&hex.trim()[2..], 16).unwrap());
    for glob in [
        format!("sub_{:x}", address - base),
        format!("sub_{:08X}", address - base),
    ] {
        check(&["--skip-init", &glob], &[("[Kit started]", "2")]);
    }
}

#[test]
fn an_option_that_matches_nothing_is_a_mistake() {
    for (option, value, hint) in [
        ("--stub", "+[Kti half:]=3", "did you mean Kit?"),
        ("--stub", "+[Kit hlaf:]=3", "did you mean half:?"),
        ("--stub", "-[Kit half:]=3", "did you mean +[Kit half:]?"),
        ("--stub", "-[Kit rank]=3", "matches no method"),
        (
            "--stub",
            "-[WKInterfaceDevice systemVerison]=nil",
            "systemVersion",
        ),
        (
            "--stub",
            "+[WKInterfaceDevcie currentDevice]=nil",
            "WKInterfaceDevice",
        ),
        ("--stub", "+[Zebra stripes]=nil", "matches no class"),
        ("--stub", "byPgae=1", "byPage"),
        ("--stub", "nfsscv=0", "nfssvc"),
        ("--stub", "nothingLikeIt=0", "matches no function"),
        ("--skip-init", "+[Kti load]", "+[Kit load]"),
        ("--skip-init", "Relay", "there are +[Kit load], setUp"),
        ("--skip-init", "sub_4", "matches no +load"),
    ] {
        let (status, _, errors) = call(&[option, value, "[Kit started]"]);
        assert!(status == 2 && errors.contains(hint), "{value}: {errors}");
    }
}

#[test]
fn a_stub_may_name_what_only_a_device_has() {
    for stub in [
        "nfssvc=0",
        "AVMediaTypeText=nil",
        "-[UIScreen scale]=3.0",
        "-[NSString sizeWithFont:]=0",
    ] {
        check(&["--stub", stub], &[("[Kit started]", "3")]);
    }
    for expression in [
        "(int)nfssvc(0, 0)",
        "[UIScreen mainScreen]",
        "AVMediaTypeText",
    ] {
        assert_eq!(call(&[expression]).0, 127, "{expression}");
    }
}

#[test]
fn a_class_method_is_no_initializer() {
    let made = ("[[Kit initWithName:nil] isOpen]", "0");
    check(&["--sanitize"], &[made, made, ("[Kit live]", "1")]);
}

#[test]
fn an_object_lives_as_long_as_its_handle() {
    let (mut emulator, class) = (load(), Value::class("Kit"));
    let object = emulator.call(&class, "new", &[]).unwrap();
    emulator.call(&object, "setName:", &["Tom".into()]).unwrap();
    assert_eq!(emulator.call(&object, "name", &[]).unwrap(), "Tom".into());
    assert_eq!(
        emulator.call(&class, "echo:", &[0.into()]).unwrap(),
        0.into()
    );
    assert_eq!(emulator.call(&class, "live", &[]).unwrap(), 1.into());
    assert_eq!(
        load().call(&object, "name", &[]).unwrap_err().kind(),
        FaultKind::Usage
    );
    drop(object);
    assert_eq!(emulator.call(&class, "live", &[]).unwrap(), 0.into());
}

#[test]
fn a_repeated_call_follows_the_types_of_a_method_that_has_changed() {
    let (mut emulator, kit) = (load(), Value::class("Kit"));
    let add = |emulator: &mut Emulator, a: i32, b: i32| {
        emulator.call(&kit, "add:to:", &[a.into(), b.into()])
    };
    // The second parameter is a `signed char`, which takes the bits of either sign and no more.
    for (a, b, sum) in [(-7, 97, 90), (-7, -128, -135), (1, 255, 0)] {
        assert_eq!(add(&mut emulator, a, b).unwrap(), sum.into());
    }
    let too_large = add(&mut emulator, 0, 256).unwrap_err();
    assert_eq!(too_large.kind(), FaultKind::Usage);

    let heir = emulator.call(&Value::class("Heir"), "new", &[]).unwrap();
    for _ in 0..3 {
        assert_eq!(emulator.call(&heir, "rank", &[]).unwrap(), 1.into());
    }
    emulator.call(&heir, "promote", &[]).unwrap();
    assert_eq!(emulator.call(&heir, "rank", &[]).unwrap(), 2.5.into());
}

#[test]
fn a_mistake_leaves_the_guest_alive_and_a_reset_revives_it() {
    let (mut emulator, class) = (load(), Value::class("Kit"));
    assert_eq!(
        emulator
            .call(&class, "add:to:", &[1.into()])
            .unwrap_err()
            .kind(),
        FaultKind::Usage
    );
    emulator.checkpoint().unwrap();
    let lost = emulator.call(&class, "new", &[]).unwrap();
    assert_eq!(
        emulator.call(&class, "crash", &[]).unwrap_err().kind(),
        FaultKind::BadAccess
    );
    emulator.reset().unwrap();
    assert_eq!(
        emulator.call(&lost, "name", &[]).unwrap_err().kind(),
        FaultKind::Usage
    );
    assert_eq!(emulator.eval("[Kit add:1 to:2]").unwrap(), 3.into());
    assert_eq!(
        emulator.eval("@[][0]").unwrap_err().kind(),
        FaultKind::Abort
    );
}

#[test]
fn hooks_answer_or_let_the_original_run() {
    let mut emulator = load();
    emulator
        .hook_method("+[Kit load]", |_| Some(Value::Void))
        .unwrap();
    assert_eq!(emulator.eval("[Kit started]").unwrap(), 1.into());
    emulator
        .hook_method("+[Kit half:]", |values| {
            (values[1] == 1.0.into()).then(|| 9.into())
        })
        .unwrap();
    emulator.hook_method("-[Kit hash]", |_| None).unwrap();
    emulator
        .hook_function("atol", "q*", |values| {
            (values[0] == "x".into()).then(|| 8.into())
        })
        .unwrap();
    emulator.hook_function("byPage", "i", |_| None).unwrap();
    emulator.hook_function("byTest", "iq", |_| None).unwrap();
    let found = emulator
        .eval(r#"{[Kit half:1], [Kit half:3], [Kit parse:"x"], [Kit parse:"6"], [Kit assembled]}"#);
    let expected = vec![9.0.into(), 1.5.into(), 8.into(), 6.into(), 721.into()];
    assert_eq!(found.unwrap(), Value::Struct(expected));
    assert_ne!(emulator.eval("[Kit new].hash").unwrap(), 0.into());
    assert_eq!(
        emulator
            .hook_method("-[Kit nmae]", |_| None)
            .unwrap_err()
            .kind(),
        FaultKind::Usage
    );
}

#[test]
fn the_example_runs() {
    let lines = example::explore(&build("guest/examples/shop.m", "libshop.dylib")).unwrap();
    assert_eq!(
        lines,
        [
            "as shipped: Float(750.0)",
            r#"asked for String("tea")"#,
            "tax-free: Float(600.0)"
        ]
    );
}
