//! `--trace-calls`, `--trace-instructions`, `--drcov`, and the values that `--trace=args` shows.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const OBJEMU: &str = env!("CARGO_BIN_EXE_objemu");

/// A folder that holds `program`.
struct Folder(TempDir);

impl Folder {
    fn with(fixture: &str, flags: &str) -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        let folder = Self(tempfile::tempdir().unwrap());
        fs::copy(source.join(fixture), folder.0.path().join(fixture)).unwrap();
        let built = folder.objemu(&format!("cc --no-arc {fixture} -o program {flags}"));
        assert!(built.status.success(), "{built:?}");
        folder
    }

    fn signer() -> Self {
        Self::with("signer.m", "")
    }

    fn objemu(&self, line: &str) -> Output {
        let mut command = Command::new(OBJEMU);
        command.args(shlex::split(line).unwrap());
        command.current_dir(&self.0).output().unwrap()
    }

    /// Standard error, of a command that must end with this status.
    fn errors(&self, line: &str, status: i32) -> String {
        let output = self.objemu(line);
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {errors}");
        errors
    }

    fn trace(&self, options: &str) -> String {
        self.errors(&format!("run program {options}"), 0)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn events(&self, options: &str) -> Vec<Value> {
        self.objemu(&format!(
            "run program --trace-format jsonl --trace-out events.jsonl {options}"
        ));
        let lines = String::from_utf8(self.read("events.jsonl")).unwrap();
        lines
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    let lacking = Vec::from_iter(pieces.iter().filter(|piece| !text.contains(**piece)));
    assert!(lacking.is_empty(), "{lacking:#?} in\n{text}");
}

/// The outputs are those of RFC 2202, RFC 6070, FIPS 180 and `openssl enc`.
#[test]
fn buffers_are_plain_hex() {
    let trace = Folder::signer().trace("--trace-calls 'CC*' --trace-calls 'SecKey*'");
    let key = "key=30313233343536373839616263646566 (16 bytes), keyLength=16";
    let iv = "iv=4142434445464748494a4b4c4d4e4f50 (16 bytes)";
    let out = "out=d4108316eafef01f14582211339433bb (16 bytes), moved=16\n";
    assert!(trace.starts_with(&format!(
        "call        CCCrypt(operation=0, algorithm=0, options=1, {key}, {iv}, data=68656c6c6f (5 bytes), \
         length=5, out=<pointer>, room=64, moved=<pointer>)\n  result      CCCrypt = 0  {out}"
    )), "{trace}");
    assert_has(
        &trace,
        &[
            "iv=4142434445464748 (8 bytes)",
            "CCCrypt = -4301  moved=8\n",
            &format!("{key}, iv=NULL"),
            &format!("CCCryptorReset(cryptor=<pointer>, {iv})"),
            "CCCryptorUpdate = 0  out=(0 bytes), moved=0",
            &format!("CCCryptorFinal = 0  {out}"),
            "CCHmacInit(context=<pointer>, algorithm=1, key=4a656665 (4 bytes)",
            "CCHmacFinal  code=750c783e6ab0b503eaa86e310a5db738 (16 bytes)",
            "CCHmac  code=effcdf6ae5eb2fa2d27416d5f184df9c259a7c79 (20 bytes)",
            "CC_SHA1_Update(<pointer>, data=616263 (3 bytes), length=3)",
            "digest=a9993e364706816aba3e25717850c26c9cd0d89d (20 bytes)",
            r#"password="password", passwordLength=8, salt=73616c74 (4 bytes)"#,
            "key=0c60c80f961f0e71f3a9b524af6012062fe037a6 (20 bytes)",
            r#"SecKeyCreateWithData(data=<6e6f>, attributes=@{@"type": @"42"}, error=<pointer>)"#,
            "SecKeyCreateWithData = nil  error=NSOSStatusErrorDomain -50",
        ],
    );
}

#[test]
fn the_c_library_shows_what_it_reads_and_writes() {
    let globs = ["read", "write", "memcmp", "snprintf", "objc_retain"].join(" --trace-calls ");
    assert_has(
        &Folder::signer().trace(&format!("--trace-calls {globs}")),
        &[
            "746561 (3 bytes), 3)\n  result      write = 3\n",
            "read = 3  arg2=746561 (3 bytes)\n",
            "read(99, <pointer>, 16)\n  result      read = -1\n",
            "memcmp(746561 (3 bytes), 746565 (3 bytes), 3)",
            r#"snprintf(<pointer>, 16, "%d", ...)"#,
            r#"snprintf = 1  arg1="1""#,
        ],
    );
}

#[test]
fn an_express_path_is_traced_each_time() {
    let folder = Folder::with("busy.m", "");
    let events = folder.events("--trace-calls objc_release");
    let of_thread = |thread: u32| {
        let is_release = |it: &&Value| it["event"] == "call" && it["thread"] == thread;
        events.iter().filter(is_release).count()
    };
    assert_eq!([of_thread(0), of_thread(1)], [9, 6]);
}

#[test]
fn an_images_functions_show_the_registers_that_they_use() {
    let globs = ["add", "half", "depthOf", "spin", "leap", "fail"].join(" --trace-calls ");
    let trace = Folder::signer().trace(&format!("--trace-calls {globs}"));
    let expected = r#"call        leap()
call        fail()
call        add(w0=2, w1=-5)
  result      add  w0=-3
call        half(d0=3.0)
  result      half  d0=1.5
call        depthOf(x0=2)
  call        depthOf(x0=1)
    call        depthOf(x0=0)
      result      depthOf  x0=0
    result      depthOf  x0=1
  result      depthOf  x0=2
call        spin(x0="tea", x1=2)
  result      spin  x0=3
"#;
    assert_eq!(trace, expected);
}

#[test]
fn calls_nest_with_sends() {
    let folder = Folder::signer();
    let options = "--trace-calls digest --trace-calls CC_MD5";
    let outline = |options: &str| {
        let events = folder.events(options).into_iter().skip(1);
        let name = |it: &Value| {
            it["function"]
                .as_str()
                .or(it["selector"].as_str())
                .map(String::from)
        };
        let line = |it: Value| {
            Some(format!(
                "{} {} {}",
                it["depth"],
                it["event"].as_str()?,
                name(&it)?
            ))
        };
        Vec::from_iter(events.filter_map(line)).join(", ")
    };
    assert_has(
        &outline(&format!("--trace=send {options}")),
        &[
            "0 send sign:, 1 send UTF8String, 1 call digest, 2 send self, 2 call CC_MD5, 3 result CC_MD5, 2 result digest, 0 send",
        ],
    );
    assert_eq!(
        outline(options),
        "0 call digest, 1 call CC_MD5, 2 result CC_MD5, 1 result digest"
    );

    let timeline = folder.trace(&format!("--trace-format perfetto {options}"));
    let timeline: Value = serde_json::from_str(&timeline).unwrap();
    let phases = timeline["traceEvents"].as_array().unwrap().iter();
    assert_eq!(
        String::from_iter(phases.filter_map(|it| it["ph"].as_str())),
        "MMBBiEiE"
    );
}

#[test]
fn a_stripped_function_goes_by_its_address() {
    let named = Folder::signer().events("--trace-instructions add");
    let address = named[2]["address"].as_u64().unwrap();
    let stripped = Folder::with("signer.m", "-Wl,-x");
    for glob in [format!("sub_{address:X}"), "'sub_*'".to_owned()] {
        let trace = stripped.trace(&format!("--trace-calls {glob}"));
        assert_has(&trace, &[&format!("sub_{address:x}(w0=2, w1=-5)")]);
        assert!(!trace.contains("-[Signer"));
    }
    assert_has(
        &stripped.trace("--trace-instructions '-[Signer take:]'"),
        &["-[Signer take:]+0"],
    );
}

#[test]
fn a_library_that_is_guest_code_keeps_its_own_calls_to_itself() {
    assert!(
        Command::new(OBJEMU)
            .arg("install-libraries")
            .output()
            .unwrap()
            .status
            .success()
    );
    let folder = Folder::with("packer.c", "-lz");
    let trace = folder.trace("--trace-calls '*'");
    assert_has(
        &trace,
        &[
            "compress(dest=<pointer>, destLen=<pointer>, source=746561 (3 bytes), sourceLen=3)",
            "compress = 0  dest=789c",
            "inflate(strm=789c",
            "inflate = 1  strm=746561 (3 bytes)",
        ],
    );
    assert!(
        !trace.contains("deflate") && !trace.contains("malloc"),
        "{trace}"
    );
    assert_has(
        &folder.trace("--trace=call,internal --trace-calls '*'"),
        &["deflate(", "malloc("],
    );
}

#[test]
fn instructions_show_what_they_changed() {
    let folder = Folder::signer();
    let events = folder.events("--trace-instructions spin --trace-instructions load -- crash");
    let steps = Vec::from_iter(events.iter().filter(|it| it["event"] == "instruction"));
    let shown = |it: &&Value| json!([it["depth"], it["offset"], it["instruction"], it["effect"]]);
    let steps = Vec::from_iter(steps.iter().map(shown));
    assert!(steps[0][3].as_str().unwrap().starts_with("x1 = 0x1"));
    assert_eq!(
        steps[1..5],
        [
            json!([1, 4, "b.ne +0", "taken"]),
            json!([1, 0, "subs x1, x1, #0x1", "x1 = 0x0, nzcv = 0110"]),
            json!([1, 4, "b.ne +0", "not taken"]),
            json!([1, 8, "b strlen", ""]),
        ]
    );
    let faulted = steps.last().unwrap();
    assert_eq!([&faulted[2], &faulted[3]], ["ldr w0, [x8]", ""]);
}

#[test]
fn following_functions_changes_neither_a_run_nor_its_sends() {
    let folder = Folder::with("busy.m", "");
    let sends = |options: &str| {
        let mut events = folder.events(&format!("--trace=send {options}"));
        events.retain(|it| it["event"] == "send");
        Vec::from_iter(events.iter().map(|it| json!([it["imp"], it["thread"]])))
    };
    for seed in [0, 4, 6] {
        let plain = folder.objemu(&format!("run program --seed {seed}"));
        let plain_sends = sends(&format!("--seed {seed}"));
        for options in [
            "--trace-calls '*'",
            "--trace-instructions '*' --trace-instructions '*[*]'",
            "--drcov out",
        ] {
            let options = format!("--seed {seed} {options}");
            assert_eq!(
                folder.objemu(&format!("run program --trace-out t {options}")),
                plain,
                "{options}"
            );
            assert_eq!(sends(&options), plain_sends, "{options}");
        }
        // A thread that is preempted at a function's first instruction still calls it once.
        let events = folder.events(&format!("--seed {seed} --trace-calls '-[Cat step:]'"));
        let steps = plain_sends.iter().filter(|it| it[0] == "-[Cat step:]");
        assert_eq!(
            events.iter().filter(|it| it["event"] == "call").count(),
            steps.count()
        );
    }
}

#[test]
fn a_glob_for_no_function_is_refused() {
    let folder = Folder::signer();
    for (options, message) in [
        (
            "--trace-calls CCCrytp",
            "--trace-calls 'CCCrytp' matches no function; did you mean CCCrypt",
        ),
        (
            "--trace-calls 'depthOff*' --seeds 0..2",
            "did you mean depthOf?",
        ),
        ("--trace-calls sub_1", "'sub_1' matches no function"),
        ("--trace-calls objc_msgSend", "--trace=send,asm"),
        (
            "--trace-instructions CCCrypt",
            "matches no function or method of an image",
        ),
        ("--trace=call", "give --trace-calls"),
    ] {
        assert_has(
            &folder.errors(&format!("run program {options}"), 2),
            &[message],
        );
    }
    assert_eq!(
        folder.trace("--trace-calls load --trace-calls CC_SHA512"),
        ""
    );
}

#[test]
fn calls_reach_snapshots_differences_and_the_page() {
    let folder = Folder::signer();
    folder.errors("snap program --update --trace-calls 'CC_*'", 0);
    let snapshot = String::from_utf8(folder.read("snapshots/program.objsnap")).unwrap();
    assert_has(
        &snapshot,
        &["trace-calls: CC_*\n", "call CC_SHA1_Final\ncall CC_MD5\n"],
    );
    folder.errors("snap program", 0);
    folder.errors("snap program --trace-instructions add", 2);

    for (name, options) in [("old", ""), ("new", "--trace-calls add")] {
        folder.trace(&format!(
            "--trace-calls half {options} --trace-format jsonl --trace-out {name}.jsonl"
        ));
    }
    folder.errors("diff old.jsonl program --trace-calls half", 0);
    let difference = folder.objemu("diff old.jsonl new.jsonl");
    assert_eq!(difference.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&difference.stdout), &["call add"]);

    folder.errors(
        "report program -o page.html --trace --trace-instructions add",
        0,
    );
    assert_has(
        &String::from_utf8_lossy(&folder.read("page.html")),
        &["add(w0=2, w1=-5)"],
    );
}

#[test]
fn args_show_data_small_collections_and_errors() {
    let trace = Folder::signer().trace("--trace=send,args");
    assert_has(
        &trace,
        &[
            "take:<68656c6c6f>]",
            "00... of 5000 bytes>]",
            r#"take:@{@"list": @[@1, Signer#1, <>, @[], @{}]}]"#,
            r#"take:{(@"tea")}]"#,
            "take:{(@2, @1)}]",
            "take:@[@[@[@[__NSArrayM#",
            "take:__NSArrayM#",
            "take:__NSCFArray#",
            "options:error:] = nil  error=NSCocoaErrorDomain 260\n",
        ],
    );
    let returns = trace
        .lines()
        .filter_map(|line| line.split_once("return      -[Signer#1 "));
    let returns = returns.map(|(_, rest)| rest).filter(|it| it.contains(':'));
    assert_eq!(
        Vec::from_iter(returns),
        [
            "check:error:] = YES",
            "check:error:] = NO  error=Signing 7",
            "check:error:] = YES",
            "check:error:] = NO",
            "warn:] = void  error=Warning -1",
        ]
    );
}

#[test]
fn a_trace_with_the_first_releases_values_still_compares_truly() {
    let folder = Folder::with("values.m", "");
    let old = include_str!("fixtures/values-v1.jsonl");
    fs::write(folder.0.path().join("old.jsonl"), old).unwrap();
    let new = folder.events("--trace=args --only Signer");
    let returned = new.iter().find(|it| it["error"].is_object()).unwrap();
    assert_eq!(returned["error"], json!({"domain": "Signing", "code": 7}));
    assert!(returned["value"] == "@[<746561>]" && !old.contains("746561"));
    folder.errors("diff old.jsonl events.jsonl", 0);
    folder.events("--trace=args --only '-[Signer take:*]'");
    folder.errors("diff old.jsonl events.jsonl", 1);
}

/// The offsets that a drcov file of one module covers.
fn covered(file: &[u8], module: &str) -> Vec<u64> {
    let mut parts = file.splitn(7, |&byte| byte == b'\n');
    let lines = Vec::from_iter(parts.by_ref().take(6).map(|it| str::from_utf8(it).unwrap()));
    let blocks = parts.next().unwrap();
    assert_eq!(lines[0], "DRCOV VERSION: 2");
    assert_eq!(
        lines[2..4],
        [
            "Module Table: version 2, count 1",
            "Columns: id, base, end, entry, path"
        ]
    );
    assert!(
        lines[4].starts_with("0, 0x100000000, 0x1") && lines[4].ends_with(module),
        "{}",
        lines[4]
    );
    assert_eq!(lines[5], format!("BB Table: {} bbs", blocks.len() / 8));
    let instructions = |block: &[u8]| {
        let entry = u64::from_le_bytes(block.try_into().unwrap());
        let (start, size) = (entry & 0xffff_ffff, entry >> 32);
        (start..start + size).step_by(4)
    };
    blocks.chunks(8).flat_map(instructions).collect()
}

#[test]
fn coverage_holds_what_ran_even_if_the_guest_dies() {
    let folder = Folder::signer();
    let offsets = |options: &str| {
        let events = folder.events(options);
        Vec::from_iter(
            events
                .iter()
                .filter_map(|it| Some(it["address"].as_u64()? - (1 << 32))),
        )
    };
    let (ran, only_in_crash) = (
        offsets("--trace-instructions '*'"),
        offsets("--trace-instructions load -- crash"),
    );
    folder.trace("--drcov out");
    let whole = covered(&folder.read("out"), "/program");
    assert!(ran.len() > 500 && ran.iter().all(|it| whole.contains(it)));
    assert!(!whole.contains(&only_in_crash[0]));
    folder.errors("run program --drcov out -- crash", 139);
    assert!(covered(&folder.read("out"), "/program").contains(&only_in_crash[0]));

    folder.errors("call program --drcov out '[[Signer new] take:nil]'", 0);
    assert!((1..20).contains(&covered(&folder.read("out"), "/program").len()));
}

#[test]
fn coverage_replaces_no_input() {
    let folder = Folder::signer();
    let before = ["program", "signer.m"].map(|name| folder.read(name));
    for (line, message) in [
        ("run program --drcov program", "will not write"),
        ("run signer.m --drcov ./signer.m", "will not write"),
        ("call signer.m 1 --drcov signer.m", "will not write"),
        (
            "fuzz signer.m --runs 1 --out findings --drcov signer.m",
            "will not write",
        ),
        ("run program --drcov t --trace-out t", "will not write"),
        ("diff signer.m program --drcov signer.m", "writes no trace"),
        (
            "run program --drcov nowhere/out",
            "its folder does not exist",
        ),
    ] {
        assert_has(&folder.errors(line, 2), &[message]);
    }
    assert!(before == ["program", "signer.m"].map(|name| folder.read(name)));
}

#[test]
fn the_table_is_what_the_headers_declare() {
    const TABLE: &str = "src/objc/tracing/calls/prototypes.tsv";
    let mut script = Command::new("python3");
    let output = script
        .args(["scripts/tabulate_functions.py", OBJEMU])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    if std::env::var_os("OBJEMU_UPDATE").is_some() {
        fs::write(TABLE, &output.stdout).unwrap();
    }
    assert!(
        fs::read(TABLE).unwrap() == output.stdout,
        "{TABLE} is out of date: run scripts/tabulate-sdk"
    );
}
