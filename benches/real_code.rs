//! Ordinary C programs under objemu, under qemu-aarch64 and on the host itself.

use std::path::Path;
use std::process::Command;

use crate::rounds::{SETTINGS, Turns, build_for_linux};
use crate::support::{OBJEMU, compile, measure, median};

const SOURCE: &str = "real_code.c";
const PROGRAMS: [&str; 8] = [
    "sha",
    "sieve",
    "scatter",
    "calls",
    "malloc",
    "float-bodies",
    "float-matrix",
    "float-mandelbrot",
];

pub fn all(folder: &Path) {
    let label = |name| format!("real code: {name}");
    let wanted = PROGRAMS
        .into_iter()
        .filter(|&name| SETTINGS.wants(&label(name)));
    let wanted: Vec<_> = wanted.collect();
    if wanted.is_empty() {
        return;
    }
    let guest = compile(SOURCE, folder);
    let (foreign, native) = (folder.join("foreign"), folder.join("native"));
    if !SETTINGS.quick {
        let flags = ["-O2", "-fno-math-errno", "-lm"];
        build_for_linux(SOURCE, &flags, &native);
        // This needs Debian's libc6-dev-arm64-cross and libgcc-12-dev-arm64-cross.
        let cross = ["--target=aarch64-linux-gnu", "-mcpu=apple-a12", "-static"];
        build_for_linux(SOURCE, &[flags, cross].concat(), &foreign);
    }
    for name in wanted {
        let mut ours = Command::new(OBJEMU);
        ours.arg("run").arg(&guest).args(["--", name]);
        let mut others = [Command::new("qemu-aarch64"), Command::new(&native)];
        others[0].arg(&foreign).arg(name);
        others[1].arg(name);
        if !SETTINGS.quick {
            let printed = |command: &mut Command| command.output().unwrap().stdout;
            assert_eq!(printed(&mut ours), printed(&mut others[0]), "{name}");
        }
        let (mut turns, mut seconds) = (Turns::default(), [Vec::new(), Vec::new()]);
        for _ in 0..SETTINGS.rounds() {
            turns.take(|| measure(&mut ours), |cost| cost.time);
            if !SETTINGS.quick {
                for (command, seconds) in others.iter_mut().zip(&mut seconds) {
                    seconds.push(measure(command).time.as_secs_f64());
                }
            }
        }
        print!("{:<33} {:6.2} s ", label(name), turns.seconds());
        if !SETTINGS.quick {
            let [qemu, native] = seconds.map(|seconds| turns.seconds() / median(seconds));
            print!("  {qemu:.2} x qemu-aarch64's, {native:.1} x native");
        }
        println!("{}", turns.ratio());
    }
}
