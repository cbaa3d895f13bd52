//! Images from clang and lld.

use std::collections::BTreeMap;

use super::support::{BASE, link};
use crate::macho::*;

pub const PROGRAM: &str = r#"
int puts(const char *);
extern char table[];
extern int optional __attribute__((weak_import));
__attribute__((weak)) int shared = 1;
_Thread_local int per_thread = 2;
static char local[8] = "local";
void *pointers[] = {
    local + 3, local + 0x8000000000000000, table + 5, table - 70000, table + 0x100000000, &optional, &shared,
};
int main(void) { return puts(local); }
"#;

pub const STYLES: [&str; 2] = ["-no_fixup_chains", "-fixup_chains"];

fn symbol(image: &Image, name: &str) -> u64 {
    image
        .symbols
        .iter()
        .find(|symbol| symbol.name == name)
        .expect(name)
        .offset
}

/// What each element of `pointers` holds after the last fixup to it.
fn pointers(image: &Image) -> Vec<String> {
    let start = symbol(image, "_pointers");
    let describe = |target| match target {
        Target::Rebase { offset, high8 } => {
            format!("local+{} {high8:#x}", offset - symbol(image, "_local"))
        }
        Target::Bind { import, addend } => {
            let Import {
                name,
                library,
                weak_import,
            } = &image.imports[import];
            format!("{name}{addend:+} {library:?} {weak_import}")
        }
    };
    let last: BTreeMap<_, _> = image
        .fixups
        .iter()
        .map(|fixup| (fixup.offset, fixup.target))
        .collect();
    last.range(start..start + 7 * 8)
        .map(|(_, &target)| describe(target))
        .collect()
}

#[test]
fn both_link_styles_give_the_same_fixups() {
    for style in STYLES {
        for kind in ["-execute", "-dylib"] {
            let image = Image::parse(link(PROGRAM, &format!("{style} {kind}"))).unwrap();
            let expected = [
                "local+3 0x0",
                "local+0 0x80",
                "_table+5 Dependency(0) false",
                "_table-70000 Dependency(0) false",
                "_table+4294967296 Dependency(0) false",
                "_optional+0 Dependency(0) true",
                "_shared+0 WeakLookup false",
            ];
            assert_eq!(pointers(&image), expected, "{style} {kind}");
            let count = |name| {
                image
                    .imports
                    .iter()
                    .filter(|import| import.name == name)
                    .count()
            };
            assert_eq!((count("_table"), count("_puts")), (1, 1), "{style} {kind}");
        }
    }
}

#[test]
fn describes_an_executable() {
    for style in STYLES {
        let image =
            Image::parse(link(PROGRAM, &format!("{style} -rpath @loader_path/lib"))).unwrap();
        assert_eq!((image.kind, image.arm64e), (Kind::Executable, false));
        assert_eq!(
            (image.platform, image.min_os, image.sdk),
            (Platform::MacOs, 0xd_0000, 0xe_0200)
        );
        assert_eq!((image.preferred_address, image.vm_size), (BASE, 0x1_0000));
        assert_eq!(image.rpaths, ["@loader_path/lib"]);
        assert_eq!(image.dependencies[0].path, "/usr/lib/libSystem.B.dylib");

        let segments: Vec<_> = image
            .segments
            .iter()
            .map(|each| {
                (
                    each.name.as_str(),
                    each.offset,
                    each.write,
                    each.execute,
                    each.read_only_after_fixups,
                )
            })
            .collect();
        let expected = [
            ("__TEXT", 0, false, true, false),
            ("__DATA_CONST", 0x4000, true, false, true),
            ("__DATA", 0x8000, true, false, false),
            ("__LINKEDIT", 0xc000, false, false, false),
        ];
        assert_eq!(segments, expected);
        assert_eq!(image.section("__thread_vars").unwrap().section_type(), 0x13);

        let main = symbol(&image, "_main");
        assert_eq!(image.entry, Some(main));
        assert_eq!(image.section("__text").unwrap().offset, main);
        assert_eq!(image.function_starts, [main]);
        assert!(image.symbols.is_sorted_by_key(|symbol| symbol.offset));
        // The debug map names `_main` too, and `_puts` is undefined.
        let named = |name| {
            image
                .symbols
                .iter()
                .filter(|symbol| symbol.name == name)
                .count()
        };
        assert_eq!((named("_main"), named("_puts")), (1, 0));

        assert_eq!(
            image.exports["_main"],
            Export::Offset {
                offset: main,
                weak: false
            }
        );
        assert_eq!(
            image.exports["_shared"],
            Export::Offset {
                offset: symbol(&image, "_shared"),
                weak: true
            }
        );
        assert_eq!(
            image.exports["_per_thread"],
            Export::ThreadLocal(symbol(&image, "_per_thread"))
        );
        assert!(!image.exports.contains_key("_local"));
    }
}

#[test]
fn describes_dylibs_and_bundles() {
    let dylib = Image::parse(link(PROGRAM, "-dylib -install_name @rpath/libA.dylib")).unwrap();
    assert_eq!((dylib.kind, dylib.entry), (Kind::Dylib, None));
    assert_eq!(dylib.install_name.as_deref(), Some("@rpath/libA.dylib"));

    let source = "extern int elsewhere; int *pointer = &elsewhere;";
    let bundle = Image::parse(link(source, "-bundle -undefined dynamic_lookup")).unwrap();
    assert_eq!(bundle.kind, Kind::Bundle);
    assert_eq!(
        (bundle.imports[0].name.as_str(), bundle.imports[0].library),
        ("_elsewhere", Library::Flat)
    );
}
