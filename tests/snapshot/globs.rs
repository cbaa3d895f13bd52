//! Options that match nothing, in every command.

use super::Folder;

const PETS: &str = r#"#import <Foundation/Foundation.h>
#import <objc/runtime.h>
@interface Cat : NSObject @end
@implementation Cat - (void)sleep {} - (void)hunt {} @end
@interface Kitten : Cat @end
@implementation Kitten @end
@implementation Kitten (Play) - (void)play {} @end
int main(int argc, char **argv) {
    [[Cat new] sleep];
    objc_registerClassPair(objc_allocateClassPair([NSObject class], "Made", 0));
    Class gone = objc_allocateClassPair([NSObject class], "Gone", 0);
    objc_registerClassPair(gone), objc_disposeClassPair(gone);
    if (argc > 1) abort();
}
"#;

fn pets() -> Folder {
    let folder = Folder::new();
    folder.write("pets.m", PETS);
    std::fs::create_dir(folder.path("t")).unwrap();
    folder.expect("cc pets.m -o t/pets", 0, "");
    folder
}

#[test]
fn a_typo_is_a_usage_error_with_the_near_names() {
    let folder = pets();
    folder.expect("run t/pets --trace-format jsonl --trace-out p.jsonl", 0, "");
    for command in [
        "run t/pets",
        "run t/pets --seeds 0..2",
        "call t/pets '[Cat new]'",
        "report t/pets -o p.html",
        "snap --update t",
        "diff t/pets t/pets",
        "diff p.jsonl t/pets",
        "diff p.jsonl p.jsonl",
    ] {
        folder.expect(&format!("{command} --only Cta"), 2, "did you mean Cat?");
    }
    assert!(!folder.path("snapshots").exists());
    folder.expect(
        "run t/pets --only Cat --skip '-[Cat slep]'",
        2,
        "did you mean sleep?",
    );
    folder.expect(
        "run t/pets --only '+[Cat sleep]'",
        2,
        "did you mean -[Cat sleep]?",
    );
    folder.expect(
        "run t/pets --only '-[Cat play]'",
        2,
        "matches no class or method",
    );
    folder.expect("run t/pets --only Cta -- crash", 134, "did you mean Cat?");
}

#[test]
fn a_real_name_that_did_not_run_is_no_typo() {
    let folder = pets();
    let globs = [
        "-[Cat hunt]",
        "-[Kitten hunt]",
        "-[Kitten play]",
        "-[*(Play) *]",
        "+[Kitten description]",
        "-[Made init]",
        "-[Gone init]",
        "-[NSMutableArray count]",
    ];
    let options = globs.map(|glob| format!("--only '{glob}'")).join(" ");
    folder.expect(&format!("run t/pets {options}"), 0, "");

    folder.write("t/plain.c", "int main(void) { return 0; }");
    folder.expect("snap --update t --only Cat", 0, "2 written");
    folder.expect("snap t/plain.c", 0, "1 ok");
}

#[test]
fn a_stub_or_a_skipped_initializer_must_match_in_some_program() {
    let folder = pets();
    let finder = "#include <dlfcn.h>\nint main(int n, char **v) { return n > 1 ? ((int (*)(void))dlsym(dlopen(0, 0), v[1]))() : 0; }";
    folder.write("t/finder.c", finder);
    for command in [
        "run t/pets",
        "report t/pets -o p.html",
        "snap --update t",
        "diff t/pets t/pets",
    ] {
        folder.expect(
            &format!("{command} --stub '-[Cat slep]='"),
            2,
            "did you mean sleep?",
        );
        folder.expect(&format!("{command} --skip-init Cat"), 2, "matches no +load");
    }
    assert!(!folder.path("snapshots").exists());
    // Only the end of the run can tell whether this one is looked for.
    for command in ["run t/finder.c", "run --seeds 0..2 t/finder.c"] {
        folder.expect(
            &format!("{command} --stub unheardOf=0"),
            2,
            "matches no function",
        );
    }
    folder.expect("run t/finder.c --stub unheardOf=0 -- unheardOf", 0, "");
    folder.expect("snap --update t --stub '-[Cat sleep]='", 0, "2 written");
    folder.expect("snap t/finder.c", 0, "1 ok");
}
