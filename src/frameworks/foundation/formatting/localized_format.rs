//! Format strings that are filled in for a locale.

use super::tailoring::Tailoring;
use crate::frameworks::foundation::collection::count;
use crate::frameworks::foundation::string::{description_utf16, formatted, string_utf16, utf16};
use crate::frameworks::support::objects::is_kind_of;
use crate::libsystem::format::format_localized;
use crate::machine::{Machine, Result, Stop, VaList};
use crate::objc::{self, Id, send};

const DESCRIPTION: &str = "descriptionWithLocale:";

fn describe(m: &mut Machine, object: Id, locale: Id, tailoring: &Tailoring) -> Result<Vec<u16>> {
    let is_number = is_kind_of(m, object, "NSNumber")?;
    let selector = objc::selector(m, DESCRIPTION)?;
    if !is_number && send(m, object, "respondsToSelector:", (selector,))? {
        return send(m, object, DESCRIPTION, (locale,)).and_then(|text| string_utf16(m, text));
    }
    let plain = description_utf16(m, object)?;
    if is_kind_of(m, object, "NSDecimalNumber")? {
        // It takes the locale's decimal separator, and no grouping.
        return tailoring.check_decimal_point().map(|()| plain);
    }
    match is_number {
        true => Ok(utf16(&tailoring.number(&String::from_utf16_lossy(&plain))?)),
        false => Ok(plain),
    }
}

/// With a nil locale, numbers are as `printf` writes them.
pub fn formatted_in(
    m: &mut Machine,
    format: Id,
    locale: Id,
    arguments: VaList,
) -> Result<Vec<u16>> {
    if locale.is_nil() {
        return formatted(m, format, arguments);
    }
    let is_dictionary = is_kind_of(m, locale, "NSDictionary")?;
    if is_dictionary && count(m, locale)? != 0 {
        return Err(Stop::unimplemented(
            "a dictionary as the locale of a format",
        ));
    }
    let Some(tailoring) = Tailoring::of(m, locale)?.filter(|_| !is_dictionary) else {
        return formatted(m, format, arguments);
    };
    let template = string_utf16(m, format)?;
    format_localized(
        m,
        &template,
        arguments,
        Some(&|plain: &str| tailoring.number(plain)),
        |m, object| describe(m, Id(object), locale, &tailoring),
    )
}
