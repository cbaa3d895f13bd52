//! What Xcode emits and lld does not.

use goblin::mach::load_command as lc;

use super::support::*;
use crate::macho::*;

const SIGNED: u64 = 1 << 63 | 2 << 49 | 1 << 48 | 0x6ae1 << 32;
const BIND: u64 = 1 << 62;
const NEXT: u64 = 1 << 51;
const DA: PointerAuth = PointerAuth {
    key: 2,
    diversity: 0x6ae1,
    address_diversity: true,
};

fn parse(image: Assembler) -> Image {
    Image::parse(image.finish()).unwrap()
}

fn fixup(slot: u64, target: Target, auth: Option<PointerAuth>) -> Fixup {
    Fixup {
        offset: DATA + 8 * slot,
        target,
        auth,
    }
}

fn import(name: &str, library: Library, weak_import: bool) -> Import {
    Import {
        name: name.into(),
        library,
        weak_import,
    }
}

/// A plain and a signed rebase, then a plain and a signed bind.
fn arm64e_chain(rebase_origin: u64) -> Assembler {
    Assembler::new(&[
        NEXT | 0x80 << 43 | (rebase_origin + 0x10),
        NEXT | SIGNED | 0x20,
        NEXT | BIND | (-8i64 as u64 & 0x7ffff) << 32 | 1,
        BIND | SIGNED,
    ])
}

pub fn chained_arm64e(format: u32) -> Assembler {
    let origin = if format == 1 { BASE } else { 0 };
    arm64e_chain(origin).chained(format, 1, &[1, 0xfd | 1 << 8 | 3 << 9], b"_a\0_b\0")
}

pub fn threaded_arm64e() -> Assembler {
    let opcodes = b"\xd0\x02\x11\x40_a\0\x51\x90\x3d\x41_b\0\x90\x71\x00\xd1\x00";
    arm64e_chain(BASE).dyld_info(Table::Bind, opcodes)
}

/// `_a` is absolute, `_b` has a resolver, `_c` is re-exported and `_d` is re-exported from `_e`.
pub fn unusual_exports() -> Assembler {
    let root = b"\0\x04_a\0\x12_b\0\x16_c\0\x1b_d\0\x20";
    let leaves = b"\x02\x02\x7f\0\x03\x10\x08\x0c\0\x03\x08\x01\0\0\x05\x08\x01_e\0\0";
    Assembler::new(&[]).dyld_info(Table::Export, &[&root[..], leaves].concat())
}

#[test]
fn every_arm64e_encoding_gives_the_same_fixups() {
    for image in [
        chained_arm64e(1),
        chained_arm64e(9),
        chained_arm64e(12),
        threaded_arm64e(),
    ] {
        let image = parse(image);
        let imports = [
            import("_a", Library::Dependency(0), false),
            import("_b", Library::WeakLookup, true),
        ];
        assert_eq!(image.imports, imports);
        let fixups = [
            fixup(
                0,
                Target::Rebase {
                    offset: 0x10,
                    high8: 0x80,
                },
                None,
            ),
            fixup(
                1,
                Target::Rebase {
                    offset: 0x20,
                    high8: 0,
                },
                Some(DA),
            ),
            fixup(
                2,
                Target::Bind {
                    import: 1,
                    addend: -8,
                },
                None,
            ),
            fixup(
                3,
                Target::Bind {
                    import: 0,
                    addend: 0,
                },
                Some(DA),
            ),
        ];
        assert_eq!(image.fixups, fixups);
    }
}

#[test]
fn formats_2_and_6_work_with_every_import_format() {
    let tables: [(u32, &[u32], i64); 3] = [
        (1, &[0xff], 0),
        (2, &[0xff, -9i32 as u32], -9),
        (3, &[0xffff, 0, 0, 1], 1 << 32),
    ];
    for (format, origin) in [(2, BASE), (6, 0)] {
        for (import_format, imports, addend) in tables {
            let chain = [4 << 51 | 0x7f << 36 | (origin + 0x30), 0, 1 << 63 | 5 << 24];
            let image =
                parse(Assembler::new(&chain).chained(format, import_format, imports, b"_a\0"));
            assert_eq!(
                image.imports,
                [import("_a", Library::MainExecutable, false)]
            );
            let fixups = [
                fixup(
                    0,
                    Target::Rebase {
                        offset: 0x30,
                        high8: 0x7f,
                    },
                    None,
                ),
                fixup(
                    2,
                    Target::Bind {
                        import: 0,
                        addend: addend + 5,
                    },
                    None,
                ),
            ];
            assert_eq!(image.fixups, fixups);
        }
    }
}

#[test]
fn reads_absolute_resolved_and_reexported_symbols() {
    let exports = parse(unusual_exports()).exports;
    let reexport = |name: &str| Export::Reexport {
        dependency: 0,
        name: name.into(),
    };
    assert_eq!(exports["_a"], Export::Absolute(0x7f));
    assert_eq!(exports["_b"], Export::Resolver(0xc));
    assert_eq!(exports["_c"], reexport("_c"));
    assert_eq!(exports["_d"], reexport("_e"));
}

#[test]
fn prefers_plain_arm64_and_skips_foreign_slices() {
    let (intel, arm64e, arm64) = (
        with_header(&[(1, X86_64)]),
        with_header(&[(2, 0x8000_0002)]),
        with_header(&[]),
    );
    for wide in [false, true] {
        let all = universal(wide, &[intel.clone(), arm64e.clone(), arm64.clone()]);
        assert!(is_macho(&all[..4]));
        assert_eq!(Image::parse(all).unwrap().bytes, arm64);
        assert!(
            Image::parse(universal(wide, &[intel.clone(), arm64e.clone()]))
                .unwrap()
                .arm64e
        );
    }
    assert!(is_macho(&intel) && !is_macho(&intel[..3]) && !is_macho(b"int main"));
}

#[test]
fn reads_both_ways_of_marking_a_dependency() {
    let dylib = |fields: &[u32]| [words(fields), b"/lib\0\0\0\0".to_vec()].concat();
    let image = Assembler::new(&[])
        .command(lc::LC_LOAD_WEAK_DYLIB, &dylib(&[24, 0, 0, 0]))
        .command(lc::LC_REEXPORT_DYLIB, &dylib(&[24, 0, 0, 0]))
        .command(lc::LC_LOAD_UPWARD_DYLIB, &dylib(&[24, 0, 0, 0]))
        .command(lc::LC_LOAD_DYLIB, &dylib(&[28, 0x1a74_1800, 0, 0, 5]));
    let marks = |each: &Dependency| [each.weak, each.reexport, each.upward].map(u8::from);
    let marks: Vec<_> = parse(image).dependencies.iter().map(marks).collect();
    assert_eq!(
        marks,
        [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1]]
    );
}

#[test]
fn reads_old_and_new_platform_commands() {
    let build =
        |image: Assembler, number| image.command(lc::LC_BUILD_VERSION, &words(&[number, 1, 2, 0]));
    let device = parse(Assembler::new(&[]).command(lc::LC_VERSION_MIN_IPHONEOS, &words(&[9, 11])));
    assert_eq!(
        (device.platform, device.min_os, device.sdk),
        (Platform::Ios, 9, 11)
    );
    let simulator = parse(build(Assembler::new(&[]), 7));
    assert_eq!(simulator.platform, Platform::IosSimulator);
    assert_eq!(
        parse(build(build(Assembler::new(&[]), 6), 1)).platform,
        Platform::MacOs
    );
}

#[test]
fn a_cleared_cryptid_loads() {
    let image = Assembler::new(&[]).command(lc::LC_ENCRYPTION_INFO_64, &words(&[0, 0x100, 0, 0]));
    assert_eq!(parse(image).kind, Kind::Dylib);
}
