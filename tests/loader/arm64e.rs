//! lld cannot link arm64e, so these tests rewrite the header and fixup chains of an arm64 image.

use goblin::mach::MachO;
use goblin::mach::load_command::CommandVariant;
use scroll::{LE, Pread, Pwrite};

use crate::Folder;

/// `DYLD_CHAINED_PTR_ARM64E`, whose plain rebases hold addresses rather than offsets.
const ARM64E: u16 = 1;
const ARM64E_USERLAND: u16 = 9;
const ARM64E_USERLAND24: u16 = 12;
const PTR_64: u16 = 2;
const NO_CHAIN: u16 = 0xffff;

/// Slot N of `__signed` is given key N % 4 and diversity 100 + N, and address diversity from 4 up.
const PROGRAM: &str = r#"
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
int number;
int main(int, char **);
extern int absent __attribute__((weak_import));
#define TARGETS main, puts, &number, &stdout, puts, main, &stdout, &number, &absent
__attribute__((section("__DATA,__signed"))) void *volatile signed_slots[] = {TARGETS};
void *volatile plain_slots[] = {TARGETS};

static void *authenticate(void *pointer, int key, uintptr_t modifier) {
    if (key == 0) __asm__("autia %0, %1" : "+r"(pointer) : "r"(modifier));
    if (key == 1) __asm__("autib %0, %1" : "+r"(pointer) : "r"(modifier));
    if (key == 2) __asm__("autda %0, %1" : "+r"(pointer) : "r"(modifier));
    if (key == 3) __asm__("autdb %0, %1" : "+r"(pointer) : "r"(modifier));
    return pointer;
}
__attribute__((naked)) static int call(const char *text, void *function) { __asm__("braaz x1"); }

int main(int argc, char **argv) {
    int signatures = 0;
    for (uintptr_t i = 0; i < 8; i++) {
        uintptr_t modifier = i < 4 ? 100 + i : (uintptr_t)&signed_slots[i] | (100 + i) << 48;
        if (authenticate(signed_slots[i], i % 4, modifier) != plain_slots[i]) return 1;
        signatures += signed_slots[i] != plain_slots[i];
    }
    if (signed_slots[8] || dlsym(RTLD_DEFAULT, "number") != &number) return 2;
    if (authenticate(dlsym(RTLD_DEFAULT, "main"), 0, 0) != main) return 3;
    printf("%d signed\n", signatures);
    call("called", argc > 1 ? puts : dlsym(RTLD_DEFAULT, "puts"));
}"#;

/// One link of a `DYLD_CHAINED_PTR_64` chain, in `format`.
fn convert(link: u64, format: u16, base: u64, signed_index: Option<u64>) -> u64 {
    let is_bind = link >> 63;
    let (ordinal, addend, address) = (link & 0xff_ffff, link >> 24 & 0xff, link & 0xf_ffff_ffff);
    let target = match is_bind {
        1 => ordinal | addend << 32,
        _ if format == ARM64E && signed_index.is_none() => address,
        _ => address - base,
    };
    let signing = signed_index.map_or(0, |index| {
        1 << 63 | (index % 4) << 49 | u64::from(index >= 4) << 48 | (100 + index) << 32
    });
    target | signing | ((link >> 51 & 0xfff) / 2) << 51 | is_bind << 62
}

fn to_arm64e(original: &[u8], format: u16) -> Vec<u8> {
    let file = MachO::parse(original, 0).unwrap();
    let mut sections = file
        .segments
        .sections()
        .flatten()
        .map(|section| section.unwrap().0);
    let signed = sections
        .find(|section| section.name().unwrap() == "__signed")
        .unwrap();
    let table = file
        .load_commands
        .iter()
        .find_map(|command| match command.command {
            CommandVariant::DyldChainedFixups(table) => Some(table.dataoff as usize),
            _ => None,
        });
    let word = |at: usize| original.pread_with::<u32>(at, LE).unwrap() as usize;
    let half = |at: usize| original.pread_with::<u16>(at, LE).unwrap();
    let all_starts = table.unwrap() + word(table.unwrap() + 4);
    let base = file.segments[1].vmaddr;

    let mut bytes = original.to_vec();
    bytes.pwrite_with(0x8000_0002u32, 8, LE).unwrap();
    for (index, segment) in file.segments.iter().enumerate() {
        let starts = all_starts + word(all_starts + 4 + 4 * index);
        if starts == all_starts {
            continue;
        }
        assert_eq!(half(starts + 6), PTR_64);
        bytes.pwrite_with(format, starts + 6, LE).unwrap();
        for page in 0..usize::from(half(starts + 20)) {
            let first = Some(half(starts + 22 + 2 * page)).filter(|&first| first != NO_CHAIN);
            let mut next =
                first.map(|first| segment.fileoff as usize + page * 0x4000 + usize::from(first));
            while let Some(at) = next {
                let link: u64 = original.pread_with(at, LE).unwrap();
                let within = (at as u64).wrapping_sub(signed.offset.into());
                let signed_index = (within < signed.size).then_some(within / 8);
                bytes
                    .pwrite_with(convert(link, format, base, signed_index), at, LE)
                    .unwrap();
                let step = 4 * (link >> 51 & 0xfff) as usize;
                next = (step != 0).then_some(at + step);
            }
        }
    }
    bytes
}

#[test]
fn authenticated_fixups_and_dlsym_are_signed_only_under_pac() {
    let folder = Folder::new();
    let original = folder.build("program", PROGRAM, &["--", "-march=armv8.3-a"]);
    for format in [ARM64E, ARM64E_USERLAND, ARM64E_USERLAND24] {
        folder.write("program", to_arm64e(&original, format));
        assert_eq!(
            folder.objemu(&["run", "program"]),
            (0, "0 signed\ncalled\n".into())
        );
        assert_eq!(
            folder.objemu(&["run", "--pac", "program"]),
            (0, "8 signed\ncalled\n".into())
        );
        let (status, output) = folder.objemu(&["run", "--pac", "program", "--", "unsigned"]);
        assert!(
            status == 139 && output.contains("pointer authentication failed"),
            "{output}"
        );
    }
}
