//! What a locale argument changes in text. Where objemu has no data and it could matter, the run stops.

use unicode_normalization::char::{canonical_combining_class, is_combining_mark};

use super::locale::split;
use crate::frameworks::foundation::string::string_value;
use crate::frameworks::support::objects::is_kind_of;
use crate::machine::{Machine, Result, Stop};
use crate::objc::{Id, send};

/// The languages that sort as Unicode does by default.
const DEFAULT_ORDER: [&str; 9] = ["", "de", "en", "fr", "id", "it", "ms", "nl", "pt"];
/// Those that sort ASCII so, and write its digits.
const DEFAULT_ASCII: [&str; 14] = [
    "bg", "ca", "el", "es", "fi", "he", "ja", "ko", "pl", "ro", "ru", "sv", "uk", "zh",
];
/// Where English has a decimal point, and commas between groups of three.
const ENGLISH_COUNTRIES: [&str; 10] = ["", "AU", "CA", "GB", "HK", "IE", "NZ", "PH", "SG", "US"];
const DOT_ABOVE: char = '\u{307}';
const COMBINES_ABOVE: u8 = 230;

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Upper,
    Lower,
    Title,
}

pub struct Tailoring {
    identifier: String,
    language: String,
    country: String,
    is_posix: bool,
}

/// Whether the next character is inside a word, for capitals. As in CoreFoundation, a word begins
/// after anything that has no case, but for apostrophes and marks.
pub fn continues_word(is_in_word: bool, character: char) -> bool {
    match matches!(character, '\'' | '’' | '\u{ad}') || is_combining_mark(character) {
        true => is_in_word,
        false => character.is_lowercase() || character.is_uppercase(),
    }
}

impl Tailoring {
    /// `None` for nil. An object that is no NSLocale stands for the current one.
    pub fn of(m: &mut Machine, locale: Id) -> Result<Option<Self>> {
        let identifier = match locale {
            Id::NIL => return Ok(None),
            _ if is_kind_of(m, locale, "NSLocale")? => {
                send(m, locale, "localeIdentifier", ()).and_then(|text| string_value(m, text))?
            }
            _ => "en_US".into(),
        };
        let [language, _, country, variant] = split(&identifier).map(Option::unwrap_or_default);
        Ok(Some(Self {
            identifier,
            language,
            country,
            is_posix: variant == "POSIX",
        }))
    }

    fn gap(&self, what: &str) -> Stop {
        Stop::unimplemented(format!("{what} in the locale {:?}", self.identifier))
    }

    fn is_turkic(&self) -> bool {
        matches!(self.language.as_str(), "tr" | "az")
    }

    pub fn has_special_case(&self) -> bool {
        self.is_turkic() || self.language == "lt"
    }

    fn keeps_ascii(&self) -> bool {
        let language = self.language.as_str();
        !self.identifier.contains('@')
            && (DEFAULT_ORDER.contains(&language) || DEFAULT_ASCII.contains(&language))
    }

    /// Whether the texts sort alphabetically, rather than by their code points.
    pub fn collates(&self, texts: [&[u16]; 2]) -> Result<bool> {
        let is_ascii = texts
            .iter()
            .all(|text| text.iter().all(|&unit| unit < 0x80));
        let is_default = DEFAULT_ORDER.contains(&self.language.as_str())
            && !self.is_posix
            && (self.language != "fr" || self.country != "CA");
        match texts[0] == texts[1] || self.keeps_ascii() && (is_ascii || is_default) {
            true => Ok(!self.is_posix),
            false => Err(self.gap("the order of strings")),
        }
    }

    /// Stops if ignoring case in a search of these texts depends on the locale.
    pub fn check_caseless(&self, texts: [&[u16]; 2]) -> Result<()> {
        let has_any = |letters: &str| {
            texts
                .iter()
                .any(|text| letters.encode_utf16().any(|unit| text.contains(&unit)))
        };
        match self.is_turkic() && has_any("Iİ") || self.language == "lt" && has_any("\u{307}ÌÍĨ")
        {
            true => Err(self.gap("a search that ignores case")),
            false => Ok(()),
        }
    }

    /// What a letter becomes, where that differs from Unicode's default.
    fn special_case(
        &self,
        before: &str,
        letter: char,
        after: &str,
        is_upper: bool,
    ) -> Option<&'static str> {
        if self.is_turkic() {
            return match (letter, is_upper) {
                ('i', true) => Some("İ"),
                ('İ', false) => Some("i"),
                ('I', false) => Some(if after.starts_with(DOT_ABOVE) {
                    "i"
                } else {
                    "ı"
                }),
                (DOT_ABOVE, false) if before.ends_with('I') => Some(""),
                _ => None,
            };
        }
        let has_accent = || {
            (after.chars().map(canonical_combining_class))
                .take_while(|&class| class != 0)
                .any(|class| class == COMBINES_ABOVE)
        };
        let follows_dotted = || {
            let base =
                |&earlier: &char| matches!(canonical_combining_class(earlier), 0 | COMBINES_ABOVE);
            matches!(before.chars().rev().find(base), Some('i' | 'j' | 'į'))
        };
        match (letter, is_upper) {
            (DOT_ABOVE, true) if follows_dotted() => Some(""),
            ('I', false) if has_accent() => Some("i\u{307}"),
            ('J', false) if has_accent() => Some("j\u{307}"),
            ('Į', false) if has_accent() => Some("į\u{307}"),
            ('Ì', false) => Some("i\u{307}\u{300}"),
            ('Í', false) => Some("i\u{307}\u{301}"),
            ('Ĩ', false) => Some("i\u{307}\u{303}"),
            _ => None,
        }
    }

    /// Stops where the language has rules of case that [`Self::prepare_case`] lacks.
    pub fn check_case(&self, text: &str, case: Case) -> Result<()> {
        let is_special = match (self.language.as_str(), case) {
            ("el", Case::Upper | Case::Title) => !text.is_ascii(),
            ("nl", Case::Title) => text
                .to_ascii_lowercase()
                .split(|letter: char| !letter.is_alphabetic())
                .any(|word| word.starts_with("ij")),
            _ => false,
        };
        if is_special {
            Err(self.gap("capital letters"))
        } else {
            Ok(())
        }
    }

    /// Changes the case of the letters that the language treats in its own way. The default mapping does the rest.
    pub fn prepare_case(&self, text: &str, case: Case) -> String {
        if !self.has_special_case() {
            return text.into();
        }
        let (mut out, mut is_in_word, mut is_upper) = (String::new(), false, false);
        for (at, letter) in text.char_indices() {
            if !is_combining_mark(letter) {
                is_upper = case == Case::Upper || case == Case::Title && !is_in_word;
            }
            match self.special_case(
                &text[..at],
                letter,
                &text[at + letter.len_utf8()..],
                is_upper,
            ) {
                Some(special) => out += special,
                None => out.push(letter),
            }
            is_in_word = continues_word(is_in_word, letter);
        }
        out
    }

    fn has_english_numbers(&self) -> bool {
        self.language == "en"
            && self.keeps_ascii()
            && ENGLISH_COUNTRIES.contains(&self.country.as_str())
    }

    pub fn check_decimal_point(&self) -> Result<()> {
        match self.has_english_numbers() || self.identifier.is_empty() {
            true => Ok(()),
            false => Err(self.gap("reading a number")),
        }
    }

    /// A number as `printf` writes it, in this locale.
    pub fn number(&self, plain: &str) -> Result<String> {
        let is_small = plain.len() <= 3 && plain.bytes().all(|byte| byte.is_ascii_digit());
        let start = plain.find(|digit: char| digit.is_ascii_digit());
        let Some(start) =
            start.filter(|_| self.has_english_numbers() || is_small && self.keeps_ascii())
        else {
            return Err(self.gap(&format!("formatting the number {plain:.40}")));
        };
        let end = start
            + plain[start..]
                .bytes()
                .take_while(u8::is_ascii_digit)
                .count();
        let mut out = String::new();
        for (at, character) in plain.char_indices() {
            if !self.is_posix && at > start && at < end && (end - at).is_multiple_of(3) {
                out.push(',');
            }
            out.push(character.to_ascii_uppercase());
        }
        Ok(out)
    }
}
