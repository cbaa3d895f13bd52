//! Method families, which decide who owns a result.

/// Cocoa's naming rule: the first word, as in `copyWithZone:` but not `copyright`.
pub fn is_in_family(selector: &str, family: &str) -> bool {
    let rest = selector.trim_start_matches('_').strip_prefix(family);
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_lowercase()))
}

/// Whether a method that returns an object consumes its receiver. No class method does.
pub fn is_initializer(selector: &str, is_meta: bool) -> bool {
    !is_meta && is_in_family(selector, "init")
}

/// Whether the caller owns the object that this method returns.
pub fn result_is_owned(selector: &str, is_meta: bool) -> bool {
    let families = ["alloc", "new", "copy", "mutableCopy"];
    families.iter().any(|family| is_in_family(selector, family))
        || is_initializer(selector, is_meta)
}
