//! Damaged programs end in a report, never in a panic, an internal error, a hang or runaway allocation.

use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::Folder;

const MAX_RESIDENT_BYTES: u64 = 256 << 20;

const PROGRAM: &str = r#"
#include <dlfcn.h>
#include <Foundation/Foundation.h>
#include <stdio.h>
@protocol Sleeper
- (int)sleep;
@end
@interface Cat : NSObject <Sleeper>
@property int lives;
@end
@implementation Cat
+ (void)load { puts("load"); }
- (int)sleep { return 1; }
@end
@implementation Cat (Black)
- (int)sleep { return self.lives + 42; }
@end
__attribute__((weak)) int shared = 1;
__attribute__((constructor)) static void begin(void) { shared++; }
int main(void) {
    Dl_info info;
    dladdr(dlsym(RTLD_SELF, "main"), &info);
    @try {
        @throw ^{ return @[ [Cat new], @"cat" ]; }();
    } @catch (NSArray *thrown) {
        return [thrown[0] sleep];
    }
}"#;

/// The exit status, which must be one that objemu chose.
fn status_of(folder: &Folder, seed: u64, arguments: &str) -> i32 {
    // The kernel ends a loop in the host, which no budget would.
    let script = format!("ulimit -t 20; exec \"$0\" {arguments} program");
    let mut command = Command::new("sh");
    command
        .args(["-c", &script, env!("CARGO_BIN_EXE_objemu")])
        .current_dir(folder.path(""))
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(folder.path("errors")).unwrap());
    let ended = command.spawn().unwrap().wait4().unwrap();
    let errors = std::fs::read(folder.path("errors")).unwrap();
    let errors = String::from_utf8_lossy(&errors);
    let is_ours = |sign| errors.contains(sign);
    assert!(
        ended.status.signal().is_none()
            && ended.rusage.maxrss < MAX_RESIDENT_BYTES
            && !["panicked", "internal error", "objemu: timeout"]
                .map(is_ours)
                .contains(&true),
        "seed {seed}, {arguments}: {ended:?}\n{errors}"
    );
    ended.status.code().unwrap()
}

fn survives_mutations(link: &str) {
    let rounds = std::env::var("OBJEMU_MUTATIONS").map_or(100, |count| count.parse().unwrap());
    let folder = Folder::new();
    let original = folder.build("program", PROGRAM, &["--link", link]);
    // Most of the file is padding.
    let in_use = |&word: &usize| original[word..][..8] != [0; 8];
    let words: Vec<usize> = (0..original.len() - 8).step_by(4).filter(in_use).collect();
    let (mut listed, mut finished, mut refused, mut died) = (0, 0, 0, 0);
    for seed in 0..rounds {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), original.clone());
        for _ in 0..random.u32(1..5) {
            let word = &mut bytes[words[random.usize(..words.len())]..][..4];
            match random.u32(..4) {
                0 => word.fill(0xff),
                1 => word.fill(0),
                2 => word[random.usize(..4)] = random.u8(..),
                _ => word[random.usize(..4)] ^= 1 << random.u32(..8),
            }
        }
        folder.write("program", bytes);
        match status_of(&folder, seed, "inspect") {
            0 => listed += 1,
            status => assert_eq!(status, 125, "seed {seed}"),
        }
        match status_of(&folder, seed, "run --budget 100000 --timeout 60") {
            42 => finished += 1,
            125 => refused += 1,
            _ => died += 1,
        }
    }
    println!(
        "{link}: {listed} listed; {finished} finished, {refused} refused, {died} ended otherwise"
    );
    assert!(listed > 0 && finished > 0 && refused > 0 && died > 0);
}

#[test]
fn with_chained_fixups() {
    survives_mutations("chained");
}

#[test]
fn with_fixup_opcodes() {
    survives_mutations("opcodes");
}
