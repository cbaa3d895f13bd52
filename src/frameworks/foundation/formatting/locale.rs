//! NSLocale. Any identifier can be taken apart, but only US English has data.

use super::identity::{describe_identity, shared};
use crate::dyld::Exports;
use crate::frameworks::foundation::dictionary::{dictionary_get, new_dictionary};
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::string::{new_string, string_constant, string_value};
use crate::frameworks::support::objects::{construct, discard};
use crate::frameworks::support::text::{DefaultedText, new_strings, optional_string};
use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Class, ClassBuilder, Id, define_class};

const CLASS: &str = "NSLocale";
const INIT: &str = "initWithLocaleIdentifier:";

objc::state!(
    struct Locale {
        #[strong]
        locale_identifier: Id,
    }
);

const IDENTIFIER: DefaultedText = Locale::locale_identifier.or_text("");
const METRIC_KEY: &str = "kCFLocaleUsesMetricSystemKey";
const IDENTIFIER_KEY: &str = "kCFLocaleIdentifierKey";

/// The constant, its value and the getter of each part of an identifier, in order.
const PARTS: [(&str, &str, &str); 4] = [
    (
        "NSLocaleLanguageCode",
        "kCFLocaleLanguageCodeKey",
        "languageCode",
    ),
    ("NSLocaleScriptCode", "kCFLocaleScriptCodeKey", "scriptCode"),
    (
        "NSLocaleCountryCode",
        "kCFLocaleCountryCodeKey",
        "countryCode",
    ),
    (
        "NSLocaleVariantCode",
        "kCFLocaleVariantCodeKey",
        "variantCode",
    ),
];

/// The same, with the value in the United States.
const CONVENTIONS: [(&str, &str, &str, &str); 4] = [
    (
        "NSLocaleDecimalSeparator",
        "kCFLocaleDecimalSeparatorKey",
        "decimalSeparator",
        ".",
    ),
    (
        "NSLocaleGroupingSeparator",
        "kCFLocaleGroupingSeparatorKey",
        "groupingSeparator",
        ",",
    ),
    (
        "NSLocaleCurrencySymbol",
        "kCFLocaleCurrencySymbolKey",
        "currencySymbol",
        "$",
    ),
    ("NSLocaleCurrencyCode", "currency", "currencyCode", "USD"),
];

/// The default of a property that holds a locale.
pub fn current_locale(m: &mut Machine, _: Id) -> Result<Id> {
    shared(m, CLASS, IDENTIFIER, "en_US")
}

#[derive(Clone, Copy, PartialEq)]
pub enum English {
    UnitedStates,
    Posix,
}

/// Fails by name for a locale that objemu has no data for.
pub fn english(m: &mut Machine, locale: Id) -> Result<English> {
    let identifier = IDENTIFIER.text(m, locale)?;
    match join(&split(&identifier)).as_str() {
        "en" | "en_US" if !identifier.contains('@') => Ok(English::UnitedStates),
        "en_US_POSIX" => Ok(English::Posix),
        _ => Err(Stop::unimplemented(format!(
            "the conventions of the locale {identifier:?}"
        ))),
    }
}

/// The language, script, country and variant.
pub fn split(identifier: &str) -> [Option<String>; 4] {
    let base = identifier.split(['@', '.']).next().unwrap_or_default();
    let mut tags = base.split(['_', '-']).peekable();
    let language = tags.next().map(str::to_ascii_lowercase);
    let script = tags.next_if(|tag| tag.len() == 4 && tag.is_ascii());
    let script = script.map(|tag| tag[..1].to_ascii_uppercase() + &tag[1..].to_ascii_lowercase());
    let country = tags
        .next_if(|tag| tag.len() <= 3)
        .map(str::to_ascii_uppercase);
    let variant = tags.collect::<Vec<_>>().join("_").to_ascii_uppercase();
    [language, script, country, Some(variant)].map(|part| part.filter(|part| !part.is_empty()))
}

fn join(parts: &[Option<String>]) -> String {
    parts
        .iter()
        .flatten()
        .cloned()
        .collect::<Vec<_>>()
        .join("_")
}

pub fn exports(e: &mut Exports) {
    define_class(e, CLASS, Some("NSObject"), |c| {
        c.state::<Locale>();
        c.property("localeIdentifier", IDENTIFIER);
        describe_identity(c, CLASS, IDENTIFIER, &["isEqual:"]);
        describe_class(c);
        describe_values(c);
    });
    for (symbol, key, _) in PARTS {
        string_constant(e, symbol, key);
    }
    for (symbol, key, ..) in CONVENTIONS {
        string_constant(e, symbol, key);
    }
    string_constant(e, "NSLocaleIdentifier", IDENTIFIER_KEY);
    string_constant(e, "NSLocaleUsesMetricSystem", METRIC_KEY);
    string_constant(
        e,
        "NSCurrentLocaleDidChangeNotification",
        "kCFLocaleCurrentLocaleDidChangeNotification",
    );
}

fn describe_class(c: &mut ClassBuilder) {
    for (selector, identifier) in [
        ("currentLocale", "en_US"),
        ("autoupdatingCurrentLocale", "en_US"),
        ("systemLocale", ""),
    ] {
        c.class_method(selector, move |m: &mut Machine, _: Class| {
            shared(m, CLASS, IDENTIFIER, identifier)
        });
    }
    c.class_method("preferredLanguages", |m: &mut Machine, _: Class| {
        new_strings(m, ["en-US"])
    });
    c.class_method(
        "localeWithLocaleIdentifier:",
        |m: &mut Machine, class: Class, identifier: Id| construct(m, class, INIT, (identifier,)),
    );
    c.method(
        INIT,
        |m: &mut Machine, this: Id, identifier: Id| match identifier {
            Id::NIL => discard(m, this),
            _ => IDENTIFIER
                .field
                .set_copy(m, this, identifier)
                .map(|()| this),
        },
    );
    c.class_method(
        "componentsFromLocaleIdentifier:",
        |m: &mut Machine, _: Class, identifier: Id| {
            let identifier = string_value(m, identifier)?;
            let parts = PARTS
                .iter()
                .zip(split(&identifier))
                .filter_map(|(part, value)| Some((part.1, value?)));
            let keywords = identifier
                .split_once('@')
                .map_or("", |(_, keywords)| keywords)
                .split(';');
            let keywords = keywords
                .filter_map(|pair| pair.split_once('='))
                .map(|(key, value)| (key, value.to_owned()));
            let mut entries = Vec::new();
            for (key, value) in parts.chain(keywords) {
                entries.push((new_string(m, key)?, new_string(m, &value)?));
            }
            new_dictionary(m, &entries)
        },
    );
    c.class_method(
        "localeIdentifierFromComponents:",
        |m: &mut Machine, _: Class, components: Id| {
            let mut parts = Vec::new();
            for (_, key, _) in PARTS {
                let key = new_string(m, key)?;
                let part = dictionary_get(m, components, key)?;
                parts.push(
                    (!part.is_nil())
                        .then(|| string_value(m, part))
                        .transpose()?,
                );
            }
            if parts.iter().flatten().count() as u64
                != crate::frameworks::foundation::collection::count(m, components)?
            {
                return Err(Stop::unimplemented(
                    "+[NSLocale localeIdentifierFromComponents:] with keywords",
                ));
            }
            new_string(m, &join(&parts))
        },
    );
}

fn describe_values(c: &mut ClassBuilder) {
    let getters = PARTS
        .map(|(_, key, getter)| (key, getter))
        .into_iter()
        .chain(CONVENTIONS.map(|(_, key, getter, _)| (key, getter)))
        .chain([(PARTS[2].1, "regionCode")]);
    for (key, getter) in getters {
        c.method(getter, move |m: &mut Machine, this: Id| {
            value_for(m, this, key)
        });
    }
    c.method("usesMetricSystem", |m: &mut Machine, this: Id| {
        english(m, this).map(|_| false)
    });
    c.method("objectForKey:", |m: &mut Machine, this: Id, key: Id| {
        let key = string_value(m, key)?;
        value_for(m, this, &key)
    });
}

fn value_for(m: &mut Machine, this: Id, key: &str) -> Result<Id> {
    if let Some(index) = PARTS.iter().position(|part| part.1 == key) {
        let parts = split(&IDENTIFIER.text(m, this)?);
        return optional_string(m, parts[index].as_deref());
    }
    match (
        key,
        CONVENTIONS.iter().find(|convention| convention.1 == key),
    ) {
        (IDENTIFIER_KEY, _) => IDENTIFIER.get(m, this),
        (METRIC_KEY, _) => english(m, this).and_then(|_| new_number(m, Number::Bool(false))),
        (_, Some(convention)) => english(m, this).and_then(|_| new_string(m, convention.3)),
        _ => Err(Stop::unimplemented(format!("the locale key {key:?}"))),
    }
}
