//! Method families, which decide who owns a result.

/// Cocoa's naming rule: the first word, as in `copyWithZone:` but not `copyright`.
pub fn is_in_family(selector: &str, family: &str) -> bool {
    let rest = selector.trim_start_matches('_').strip_prefix(family);
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_lowercase()))
}

/// Whether the caller owns the object that this method returns.
pub fn returns_retained(selector: &str) -> bool {
    ["alloc", "new", "copy", "mutableCopy", "init"]
        .iter()
        .any(|family| is_in_family(selector, family))
}
