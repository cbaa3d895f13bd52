//! CFPreferences, over the domains of NSUserDefaults.

use super::{
    ANY_APPLICATION, CURRENT_APPLICATION, Defaults, GLOBAL, object_for_key, set_object, typed,
};
use crate::dyld::Exports;
use crate::frameworks::foundation::number::{Number, number_value};
use crate::frameworks::foundation::string::{is_string, string_value};
use crate::frameworks::support::objects::{self, construct};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Id};

fn defaults_of(m: &mut Machine, application: Id) -> Result<Id> {
    let class = objects::class(m, "NSUserDefaults")?;
    let (defaults, name) = (
        construct(m, class, "init", ())?,
        string_value(m, application)?,
    );
    let suite = match name.as_str() {
        CURRENT_APPLICATION => None,
        ANY_APPLICATION => Some(GLOBAL),
        name => Some(name),
    };
    Defaults::suite
        .set_text(m, defaults, suite)
        .map(|()| defaults)
}

fn preference(m: &mut Machine, key: Id, application: Id, is_valid: Ptr<u8>) -> Result<Number> {
    let defaults = defaults_of(m, application)?;
    let value = typed(m, defaults, key, &["NSNumber", "NSString"])?;
    let number = match is_string(m, value)? {
        true => match string_value(m, value)?.to_lowercase().as_str() {
            "yes" | "true" => Some(Number::Bool(true)),
            "no" | "false" => Some(Number::Bool(false)),
            text => text.parse().ok().map(Number::Int),
        },
        false => (!value.is_nil())
            .then(|| number_value(m, value))
            .transpose()?,
    };
    is_valid.write_unless_null(m, number.is_some().into())?;
    Ok(number.unwrap_or(Number::Int(0)))
}

pub fn exports(e: &mut Exports) {
    e.function(
        "CFPreferencesCopyAppValue",
        |m: &mut Machine, key: Id, application: Id| {
            let value = defaults_of(m, application)
                .and_then(|defaults| object_for_key(m, defaults, key))?;
            objc::retain(m, value)
        },
    );
    e.function(
        "CFPreferencesSetAppValue",
        |m: &mut Machine, key: Id, value: Id, application: Id| {
            defaults_of(m, application).and_then(|defaults| set_object(m, defaults, value, key))
        },
    );
    e.function("CFPreferencesAppSynchronize", |_: &mut Machine, _: Id| {
        Ok(true)
    });
    e.function(
        "CFPreferencesGetAppBooleanValue",
        |m: &mut Machine, key, application, is_valid| {
            preference(m, key, application, is_valid).map(Number::as_bool)
        },
    );
    e.function(
        "CFPreferencesGetAppIntegerValue",
        |m: &mut Machine, key, application, is_valid| {
            preference(m, key, application, is_valid).map(Number::as_i64)
        },
    );
}
