//! The names that Swift gives its classes and protocols in Objective-C metadata.

/// `_TtC4Farm3Cat` is `Farm.Cat`; nested and private types count too. Any other name stays as it is.
pub fn demangle(name: &str) -> String {
    path(name).map_or_else(|| name.to_owned(), |path| path.join("."))
}

fn path(name: &str) -> Option<Vec<&str>> {
    let mangled = name.strip_prefix("_Tt")?;
    let (mut rest, depth) = match mangled.strip_prefix('P') {
        Some(protocol) => (protocol.strip_suffix('_')?, 1),
        None => {
            // A letter for each level of nesting: class, struct or enum.
            let rest = mangled.trim_start_matches(['C', 'V', 'O']);
            (rest, mangled.len() - rest.len())
        }
    };
    let mut path = vec![match rest.strip_prefix('s') {
        Some(after) => {
            rest = after;
            "Swift"
        }
        None => identifier(&mut rest)?,
    }];
    for _ in 0..depth {
        // A private type's name follows a hash of its file's.
        if let Some(after) = rest.strip_prefix('P') {
            rest = after;
            identifier(&mut rest)?;
        }
        path.push(identifier(&mut rest)?);
    }
    (rest.is_empty() && depth > 0).then_some(path)
}

/// Takes a length and that many bytes.
fn identifier<'a>(text: &mut &'a str) -> Option<&'a str> {
    let (length, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let (identifier, rest) = rest.split_at_checked(length.parse().ok()?)?;
    *text = rest;
    Some(identifier)
}

#[cfg(test)]
mod tests {
    use super::demangle;

    #[test]
    fn demangles_what_it_understands_and_keeps_the_rest() {
        for (mangled, plain) in [
            ("_TtC4Farm3Cat", "Farm.Cat"),
            ("_TtCs12_SwiftObject", "Swift._SwiftObject"),
            ("_TtCV4Farm4Barn3Cat", "Farm.Barn.Cat"),
            ("_TtC4FarmP4_AB13Cat", "Farm.Cat"),
            ("_TtP4Farm3Pet_", "Farm.Pet"),
        ] {
            assert_eq!(demangle(mangled), plain);
        }
        for name in [
            "Cat",
            "_Tt4Farm",
            "_TtC4Farm9Cat",
            "_TtC1é1a",
            "_TtGC4Farm3CatSi_",
        ] {
            assert_eq!(demangle(name), name);
        }
    }
}
