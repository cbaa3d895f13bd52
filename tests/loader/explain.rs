//! `objemu explain`, held against real runs.

use crate::Folder;

const HEADER: &str = r#"
#import <objc/NSObject.h>
#include <stdio.h>
#define SAY { puts(__func__); }
@interface NSObject (All)
- (void)sleep; - (void)eat:(int)a with:(int)b; - (void)play; - (void)walk; - (void)root; + (void)make; + (void)root;
@end
@interface Animal : NSObject @end
@interface Cat : Animal @end
"#;

const METHODS: [&str; 6] = [
    "-[Cat sleep]",
    "-[Cat eat:with:]",
    "-[Cat play]",
    "-[Cat walk]",
    "+[Cat make]",
    "+[Cat root]",
];

fn zoo() -> Folder {
    let folder = Folder::new();
    let eat = "- (void)eat:(int)a with:(int)b SAY";
    for (name, source) in [
        (
            "Cat.m",
            "@implementation Animal - (void)sleep SAY - (void)walk SAY @end
            @implementation Cat - (void)sleep SAY - (void)play SAY + (void)make SAY @end".to_owned(),
        ),
        ("Black.m", format!("@implementation Cat (Black) - (void)sleep SAY {eat} + (void)load {{}} @end")),
        ("White.m", format!("@implementation Cat (White) - (void)sleep SAY {eat} + (void)make SAY + (void)load {{}} @end")),
        ("Grey.m", "@implementation Cat (Grey) - (void)sleep SAY @end".to_owned()),
        (
            "main.m",
            "@implementation NSObject (Main) - (void)root SAY @end
            int main(void) { Cat *c = [Cat new]; [c sleep]; [c eat:0 with:0]; [c play]; [c walk]; [Cat make]; [Cat root]; }".to_owned(),
        ),
    ] {
        folder.write(name, format!("{HEADER}{source}"));
    }
    folder
}

fn cc(folder: &Folder, arguments: &str) {
    let (status, output) = folder.objemu(&Vec::from_iter(
        ["cc"].into_iter().chain(arguments.split(' ')),
    ));
    assert_eq!(status, 0, "{output}");
}

fn assert_agrees_with_a_run(folder: &Folder, runtime: &str) {
    let (status, run) = folder.objemu(&["run", "--runtime", runtime, "zoo"]);
    assert_eq!((status, run.lines().count()), (0, METHODS.len()), "{run}");
    for (method, ran) in METHODS.into_iter().zip(run.lines()) {
        let (_, output) = folder.objemu(&["explain", "zoo", method, "--runtime", runtime]);
        assert!(
            output.starts_with(&format!("{method} runs {ran} in ")),
            "{ran}\n{output}"
        );
    }
}

#[test]
fn the_winner_is_what_runs_in_every_link_order_image_order_and_release() {
    let folder = zoo();
    cc(&folder, "--dylib Cat.m -o libCat.dylib");
    cc(&folder, "--dylib Black.m libCat.dylib -o libBlack.dylib");
    cc(&folder, "--dylib White.m libCat.dylib -o libWhite.dylib");
    for inputs in [
        "Cat.m Black.m White.m",
        "White.m Black.m Cat.m --link opcodes",
        "libCat.dylib libBlack.dylib libWhite.dylib",
        "Grey.m libWhite.dylib libBlack.dylib libCat.dylib",
    ] {
        cc(&folder, &format!("-o zoo main.m {inputs}"));
        for runtime in ["646", "756", "781", "818", "951"] {
            assert_agrees_with_a_run(&folder, runtime);
        }
    }
    let (_, output) = folder.objemu(&["explain", "zoo", "-[Cat sleep]"]);
    let shadowed = "it shadows:
  -[Cat(White) sleep] in libWhite.dylib, by image order
  -[Cat(Black) sleep] in libBlack.dylib, by image order
  -[Cat sleep] in libCat.dylib, by category over class
  -[Animal sleep] in libCat.dylib, by inheritance\n";
    assert!(output.contains(shadowed), "{output}");
}

#[test]
fn collisions_set_the_exit_status() {
    let folder = zoo();
    let (status, output) = folder.objemu(&["explain", "Cat.m", "main.m"]);
    assert!(
        status == 0 && output.starts_with("no category collides"),
        "{output}"
    );

    let system = "@implementation NSObject (Mine) - (NSUInteger)hash { return 0; } @end";
    folder.write("Mine.m", format!("{HEADER}{system}"));
    let (status, output) = folder.objemu(&["explain", "Cat.m", "Black.m", "White.m", "Mine.m"]);
    let expected = "-[Cat eat:with:] runs -[Cat(White) eat:with:] in Cat
  shadows -[Cat(Black) eat:with:] in Cat, by link order

+[Cat make] runs +[Cat(White) make] in Cat
  shadows +[Cat make] in Cat, by category over class

-[Cat sleep] runs -[Cat(White) sleep] in Cat
  shadows -[Cat(Black) sleep] in Cat, by link order
  shadows -[Cat sleep] in Cat, by category over class

-[NSObject hash] runs -[NSObject(Mine) hash] in Cat
  shadows -[NSObject hash] in the system, by category over class

4 methods have colliding definitions\n";
    assert!(status == 1 && output.contains(expected), "{output}");

    cc(
        &folder,
        "Cat.m Grey.m main.m -o zoo -- -objc_category_merging",
    );
    let (status, output) = folder.objemu(&["explain", "zoo"]);
    assert!(status == 1 && output.contains("by merged list"), "{output}");
}

#[test]
fn methods_are_understood_as_typed_and_near_names_are_suggested() {
    let folder = zoo();
    cc(&folder, "Cat.m Black.m main.m -o zoo");
    let explain = |method| folder.objemu(&["explain", "zoo", method]);
    let expected = explain("-[Cat eat:with:]");
    assert_eq!(expected.0, 0);
    for typed in [
        "- [ Cat  eat: with: ]",
        "[Cat eat:with:]",
        "Cat eat:with:",
        "-[Cat (Black) eat:with:]\r",
    ] {
        assert_eq!(explain(typed), expected, "{typed}");
    }
    assert_eq!(explain("Cat make"), explain("+[Cat make]"));
    for (typed, hint) in [
        ("-[cat sleep]", "did you mean Cat?"),
        ("-[Cat slepe]", "did you mean sleep?"),
        ("-[Cat make]", "did you mean +[Cat make]?"),
        ("sleep", "such as '-[Cat sleep]'"),
    ] {
        let (status, output) = explain(typed);
        assert!(status == 2 && output.contains(hint), "{output}");
    }
}
