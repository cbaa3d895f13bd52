//! Damaged programs end in a report, never in a panic, an internal error or a hang.

use std::time::Duration;

use objemu::{Emulator, FaultKind, Options};

use crate::Folder;

const PROGRAM: &str = r#"
#include <dlfcn.h>
#include <objc/NSObject.h>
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
    return [[Cat new] sleep];
}"#;

fn survives_mutations(link: &str) {
    let rounds = std::env::var("OBJEMU_MUTATIONS").map_or(400, |count| count.parse().unwrap());
    let folder = Folder::new();
    let original = folder.build("program", PROGRAM, &["--link", link]);
    // Most of the file is padding.
    let in_use = |&word: &usize| original[word..][..8] != [0; 8];
    let words: Vec<usize> = (0..original.len() - 8).step_by(4).filter(in_use).collect();
    let (mut finished, mut refused, mut died) = (0, 0, 0);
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
        let mut options = Options::default();
        options.budget = Some(100_000);
        options.timeout = Some(Duration::from_secs(60));
        options.capture_output = true;
        match Emulator::load(folder.path("program"), options).and_then(|mut guest| guest.run()) {
            Ok(status) => finished += u32::from(status == 42),
            Err(error) => match error.kind() {
                FaultKind::Internal | FaultKind::Timeout => panic!("seed {seed}: {error}"),
                FaultKind::CannotLoad => refused += 1,
                _ => died += 1,
            },
        }
    }
    assert!(
        finished > 0 && refused > 0 && died > 0,
        "{finished} {refused} {died}"
    );
}

#[test]
fn with_chained_fixups() {
    survives_mutations("chained");
}

#[test]
fn with_fixup_opcodes() {
    survives_mutations("opcodes");
}
