//! Damaged files either fail cleanly or keep every promise that `Image` makes.

use super::assembled::{chained_arm64e, threaded_arm64e, unusual_exports};
use super::linked::{PROGRAM, STYLES};
use super::support::{link, universal};
use crate::macho::*;

const ROUNDS: usize = 3000;

/// Xorshift, so that a failure repeats.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % bound
    }
}

fn check_promises(image: &Image) {
    let within = |offset: u64, size: u64, segment: &Segment| {
        offset >= segment.offset && offset + size <= segment.offset + segment.size
    };
    let mapped = |offset, size| image.segments.iter().any(|each| within(offset, size, each));
    assert!(image.vm_size <= 512 << 20);
    for segment in &image.segments {
        assert!(
            segment.offset.is_multiple_of(0x4000) && segment.offset + segment.size <= image.vm_size
        );
        assert!(image.bytes[segment.file.clone()].len() as u64 <= segment.size);
        assert_eq!(
            image
                .segments
                .iter()
                .filter(|other| within(segment.offset, 1, other))
                .count(),
            1
        );
    }
    assert!(image.entry.is_none_or(|entry| mapped(entry, 1)));
    assert!(
        image
            .sections
            .iter()
            .all(|section| mapped(section.offset, section.size))
    );
    assert!(image.symbols.iter().all(|symbol| mapped(symbol.offset, 0)));
    assert!(image.function_starts.is_sorted());
    for fixup in &image.fixups {
        assert!(mapped(fixup.offset, 8));
        match fixup.target {
            Target::Rebase { offset, .. } => assert!(offset <= image.vm_size),
            Target::Bind { import, .. } => assert!(import < image.imports.len()),
        }
    }
    for import in &image.imports {
        if let Library::Dependency(index) = import.library {
            assert!(index < image.dependencies.len());
        }
    }
    for export in image.exports.values() {
        match *export {
            Export::Offset { offset, .. }
            | Export::ThreadLocal(offset)
            | Export::Resolver(offset) => {
                assert!(mapped(offset, 0));
            }
            Export::Reexport { dependency, .. } => assert!(dependency < image.dependencies.len()),
            Export::Absolute(_) => {}
        }
    }
}

#[test]
fn damaged_files_fail_cleanly_or_stay_consistent() {
    let mut originals = STYLES.map(|style| link(PROGRAM, style)).to_vec();
    originals.extend([threaded_arm64e().finish(), unusual_exports().finish()]);
    originals.extend([false, true].map(|wide| universal(wide, &[chained_arm64e(12).finish()])));

    let mut random = Random(0x9e37_79b9_7f4a_7c15);
    for original in originals {
        // Most of a small image is padding, so aim near the bytes that mean something.
        let used: Vec<usize> = (0..original.len())
            .filter(|&at| original[at] != 0)
            .collect();
        let mut loaded = 0;
        for _ in 0..ROUNDS {
            let mut file = original.clone();
            for _ in 0..=random.below(3) {
                let at = used[random.below(used.len())] + random.below(4);
                let value = [0, 0x7f, 0x80, 0xff, random.below(256) as u8][random.below(5)];
                let length = [1, 1, 4, 8][random.below(4)];
                file.iter_mut()
                    .skip(at)
                    .take(length)
                    .for_each(|byte| *byte = value);
            }
            if random.below(20) == 0 {
                file.truncate(random.below(file.len()));
            }
            if let Ok(image) = Image::parse(file) {
                check_promises(&image);
                loaded += 1;
            }
        }
        assert!((ROUNDS / 20..ROUNDS).contains(&loaded), "{loaded} loaded");
    }
}
