//! `released` has a campaign's folder as 0.1.0 wrote it for `misuse.m`.

use std::path::Path;

use super::{Out, command, objemu};

#[test]
fn what_the_first_release_wrote_opens_whole() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz");
    let (out, released) = (Out::new(), tests.join("released"));
    let image = out.library(tests.join("misuse.m").to_str().unwrap());
    std::fs::copy(released.join("summary.json"), out.path("summary.json")).unwrap();
    for part in ["corpus", "findings"] {
        std::fs::create_dir(out.path(part)).unwrap();
        for entry in released.join(part).read_dir().unwrap().flatten() {
            std::fs::copy(entry.path(), out.path(part).join(entry.file_name())).unwrap();
        }
    }
    let before = (out.files("corpus"), out.files("findings"));
    let (status, text) = out.fuzz(&image, "--class Buffer --class Watched --runs 0");
    assert!(status == 1 && !text.contains("warning"), "{text}");
    assert_eq!(out.summary()["findings"].as_array().unwrap().len(), 2);
    assert_eq!((out.files("corpus"), out.files("findings")), before);
    for path in out.findings().values() {
        let (status, text) = objemu(command("replay", path, "--no-trace --image").arg(&image));
        assert_eq!(status, 1, "{text}");
    }
}
