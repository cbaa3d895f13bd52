//! Foundation's everyday work. The programs use nothing that the first release lacks.

use std::path::Path;

use crate::rounds::compare;
use crate::support::{compile, run};

/// Each handles 20 records.
const ROUNDS: u32 = 500;
const SETS: u32 = 100_000;

pub fn all(folder: &Path) {
    for (label, name, count, steps) in [
        ("everyday Foundation, a record", "everyday.m", ROUNDS, 20),
        ("observed setter", "observed.m", SETS, 1),
    ] {
        let program = compile(name, folder);
        compare(label, folder, count * steps, || run(&program, count).time);
    }
}
