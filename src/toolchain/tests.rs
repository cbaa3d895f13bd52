use super::*;

#[test]
fn sources_are_known_in_any_letter_case() {
    for name in ["a.m", "a.M", "a.Mm", "a.C", "a.CPP", "a.cc", "a.S", "a.o"] {
        assert!(is_source(Path::new(name)), "{name}");
    }
    for name in ["a", "m", "a.dylib", "a.app"] {
        assert!(!is_source(Path::new(name)), "{name}");
    }
}
