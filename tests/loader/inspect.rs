//! `objemu inspect`, on images built here.

use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Folder;

const ZOO: &str = r#"
#import <objc/NSObject.h>
#include <stdio.h>
typedef struct { int x; double y[2]; } Spot;
@protocol Pet <NSObject>
@property (class, readonly) int legs;
- (void)feed:(id<Pet>)other then:(BOOL (^)(int, NSObject *))done;
@optional
+ (oneway void)purr;
@end
@interface Animal : NSObject @end
@interface Cat : Animal <Pet> { @public Spot spot; unsigned flag : 3; int (*callback)(int); }
@property (nonatomic, weak, getter=keeper) NSObject<Pet> *owner;
@end
@interface Absent : NSObject @end
extern int absent, perhaps __attribute__((weak_import));
#define LOAD + (void)load { puts(__func__); }
@implementation Cat (White) LOAD - (const char *)color { return "white"; } @end
@implementation Cat LOAD
+ (int)legs { return &perhaps ? absent : 4; }
- (void)feed:(id<Pet>)other then:(BOOL (^)(int, NSObject *))done { [Absent new]; }
@end
@implementation Animal LOAD @end
int main(void) {}
"#;

fn summary(folder: &Folder, image: &str) -> Value {
    let (status, output) = folder.objemu(&["inspect", "--json", image]);
    assert_eq!(status, 0, "{output}");
    serde_json::from_str(&output).unwrap()
}

fn names<'a>(summary: &'a Value, array: &str) -> Vec<&'a str> {
    let entries = summary[array].as_array().unwrap().iter();
    entries
        .map(|entry| entry["name"].as_str().unwrap())
        .collect()
}

#[test]
fn every_link_style_gives_the_same_declarations() {
    let folder = Folder::new();
    let styles: [&[&str]; 3] = [&["--link", "opcodes"], &[], &["--", "-Wl,-x,-S"]];
    let texts = styles.map(|options| {
        folder.build("zoo", ZOO, options);
        folder.objemu(&["inspect", "zoo"]).1
    });
    assert!(texts.iter().all(|text| *text == texts[0]), "{texts:#?}");
    for line in [
        "@protocol Pet <NSObject>",
        "@property (class, readonly) int legs;",
        "- (void)feed:(id<Pet>)arg1 then:(BOOL (^)(int, NSObject *))arg2;",
        "@optional\n+ (oneway void)purr;",
        "@interface Cat : Animal <Pet>",
        "    struct { int x; double y[2]; } spot; // +8",
        "    unsigned int flag : 3; // +32",
        "    void (*callback)(); // +40",
        "@property (weak, nonatomic, getter=keeper) NSObject<Pet> *owner;",
        "@interface Cat (White)\n+ (void)load;\n- (const char *)color;\n@end",
        "//     class Absent\n//     absent\n//     perhaps (weak)",
    ] {
        assert!(
            texts[0].contains(&format!("\n{line}\n")),
            "{line}\n{}",
            texts[0]
        );
    }
    let summary = summary(&folder, "zoo");
    assert_eq!(
        (&summary["format"], &summary["version"]),
        (&"objemu-inspect".into(), &1.into())
    );
    assert_eq!(names(&summary, "classes"), ["Cat", "Animal"]);
    assert_eq!(names(&summary, "categories"), ["White"]);
    assert_eq!(names(&summary, "protocols"), ["NSObject", "Pet"]);
    assert_eq!(
        names(&summary, "unsupported"),
        ["Absent", "absent", "perhaps"]
    );
}

#[test]
fn the_load_order_is_that_of_a_run() {
    let folder = Folder::new();
    let library = r#"
        #import <objc/NSObject.h>
        #include <stdio.h>
        __attribute__((weak_import)) @interface Gone : NSObject @end
        @interface Orphan : Gone @end
        @implementation Orphan + (void)load { puts(__func__); } @end
        @implementation Gone (Lost) + (void)load { puts(__func__); } @end
        @implementation NSObject (Library) + (void)load { puts(__func__); } @end"#;
    folder.build("libfirst.dylib", library, &["--dylib"]);
    folder.build("zoo", ZOO, &["libfirst.dylib"]);
    let (_, run) = folder.objemu(&["run", "zoo"]);
    let ran: Vec<_> = run.lines().filter(|line| line.starts_with('+')).collect();
    assert_eq!(ran.len(), 4, "{run}");
    assert_eq!(names(&summary(&folder, "zoo"), "load_order"), ran);
}

#[test]
fn names_stay_text_and_a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut image = folder.build("zoo", ZOO, &[]);
    let hostile = "\x1b\u{9b}\nx";
    for start in memchr::memmem::find_iter(&image.clone(), b"White\0") {
        image[start..][..5].copy_from_slice(hostile.as_bytes());
    }
    folder.write("zoo", image);
    assert_eq!(names(&summary(&folder, "zoo"), "categories"), [hostile]);
    let commands: [&[&str]; 3] = [
        &["inspect", "zoo"],
        &["inspect", "--json", "zoo"],
        &["explain", "zoo", "Cat color"],
    ];
    for command in commands {
        let (status, output) = folder.objemu(command);
        assert!(
            status == 0 && !output.contains(['\x1b', '\u{9b}']) && !output.contains("\nx"),
            "{output}"
        );

        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(env!("CARGO_BIN_EXE_objemu"))
            .args(command)
            .current_dir(folder.path(""))
            .stdout(Stdio::from(writer))
            .output()
            .unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

/// A class for each entry of `classlist`, which all share `count` methods and a long type.
fn assembled(superclass: &str, bits: u8, count: u32, classes: u32) -> String {
    format!(
        r#"__asm__(".data\n.p2align 3\n"
        "class: .quad meta, {superclass}, 0, 0, ro + {bits}\n"
        "meta: .quad meta, 0, 0, 0, ro\n"
        "ro: .long 2, 8, 8, 0\n.quad 0, name, methods, 0, 0, 0, 0\n"
        "methods: .long 24, {count}\n.rept 1000\n.quad name, types, 0\n.endr\n"
        "name: .asciz \"_TtC4Farm3Cat\"\ntypes: .fill 1000, 1, 94\n.byte 0\n"
        ".section __DATA,__objc_classlist\n.p2align 3\n.rept {classes}\n.quad class\n.endr\n");"#
    )
}

#[test]
fn swift_classes_are_marked_and_corrupt_metadata_is_refused() {
    let folder = Folder::new();
    let options = ["--dylib", "--link", "opcodes"];
    folder.build("image", &assembled("0", 2, 1, 1), &options);
    assert!(
        folder
            .objemu(&["inspect", "image"])
            .1
            .contains("@interface Farm.Cat // Swift\n")
    );
    for (source, reason) in [
        (assembled("class", 0, 1, 1), "inherits from itself"),
        (assembled("0", 0, u32::MAX, 1), "runs past its segment"),
        (
            assembled("0", 0, 1000, 10_000),
            "far more than the file holds",
        ),
    ] {
        folder.build("image", &source, &options);
        for command in ["inspect", "explain"] {
            let (status, output) = folder.objemu(&[command, "image"]);
            assert!(status == 125 && output.contains(reason), "{output}");
        }
    }
}

#[test]
fn damaged_metadata_never_crashes() {
    let folder = Folder::new();
    let mut random = fastrand::Rng::with_seed(0);
    let rounds = std::env::var("OBJEMU_MUTATIONS").map_or(25, |count| count.parse().unwrap());
    for style in ["opcodes", "chained"] {
        let image = folder.build("zoo", ZOO, &["--link", style]);
        let words: Vec<_> = (0x1000..image.len() - 8)
            .step_by(4)
            .filter(|&at| image[at] != 0)
            .collect();
        for round in 0..rounds {
            let mut damaged = image.clone();
            for _ in 0..4 {
                damaged[random.choice(&words).unwrap() + random.usize(..2)] = random.u8(..);
            }
            folder.write("damaged", damaged);
            let commands: [&[&str]; 3] = [
                &["inspect", "damaged"],
                &["explain", "damaged"],
                &["explain", "damaged", "Cat legs"],
            ];
            for command in commands {
                let (status, output) = folder.objemu(command);
                assert!(matches!(status, 0..=2 | 125), "{style} {round}: {output}");
            }
        }
    }
}
