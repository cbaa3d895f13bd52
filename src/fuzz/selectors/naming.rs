//! Guesses the class of an untyped parameter from its keyword, as a reader of the selector would.

use rustc_hash::FxHashMap;

/// The end of a longer name is not looked for in more words than this.
const MAX_WORDS: usize = 8;

/// Where each word of a name in camel case begins. `NSURLSession` has two.
fn word_starts(name: &str) -> impl DoubleEndedIterator<Item = usize> {
    let bytes = name.as_bytes();
    (0..bytes.len()).filter(|&at| {
        let ends_acronym = || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
        at == 0
            || bytes[at].is_ascii_uppercase()
                && (!bytes[at - 1].is_ascii_uppercase() || ends_acronym())
    })
}

/// The images' classes, by their names in lower case and without their prefixes.
pub struct Nouns<'a>(FxHashMap<String, Option<&'a str>>);

impl<'a> Nouns<'a> {
    pub fn of(classes: impl Iterator<Item = &'a str>) -> Self {
        let mut nouns = FxHashMap::default();
        for class in classes.filter(|class| !class.starts_with("NS") && !class.starts_with("UI")) {
            if let Some(start) = word_starts(class).nth(1) {
                // A noun that two classes share tells nothing.
                let entry = nouns.entry(class[start..].to_lowercase());
                entry.and_modify(|it| *it = None).or_insert(Some(class));
            }
        }
        Self(nouns)
    }

    /// `properties` has the class of each of the receiver's, by its name in lower case.
    pub fn class_for(
        &self,
        keyword: &str,
        properties: &FxHashMap<String, &'a str>,
    ) -> Option<&'a str> {
        let starts = Vec::from_iter(word_starts(keyword).rev().take(MAX_WORDS));
        starts.into_iter().rev().find_map(|start| {
            let noun = keyword[start..].to_lowercase();
            properties
                .get(&noun)
                .copied()
                .or_else(|| *self.0.get(&noun)?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_end_of_a_keyword_names_the_class() {
        let classes = [
            "SDKItem",
            "SDKCartItem",
            "ShopCart",
            "ShopUser",
            "SDKUser",
            "NSData",
        ];
        let nouns = Nouns::of(classes.into_iter());
        let properties = FxHashMap::from_iter([("userid".to_owned(), "NSString")]);
        for (keyword, class) in [
            ("addItem", Some("SDKItem")),
            ("initWithCartItem", Some("SDKCartItem")),
            ("cart", Some("ShopCart")),
            ("initWithUserId", Some("NSString")),
            ("forUser", None),
            ("initWithData", None),
            ("écart", None),
            ("", None),
        ] {
            assert_eq!(nouns.class_for(keyword, &properties), class, "{keyword}");
        }
    }
}
