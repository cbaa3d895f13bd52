//! The CFBundle functions.

use super::resources::{localized_info_value, localized_string, resource};
use super::{existing_bundle, main_bundle, open, with_identifier};
use crate::dyld::{self, Exports};
use crate::frameworks::foundation::string::{string_constant, string_value};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Id, send};

pub fn exports(e: &mut Exports) {
    for (symbol, key) in [
        (
            "kCFBundleInfoDictionaryVersionKey",
            "CFBundleInfoDictionaryVersion",
        ),
        ("kCFBundleExecutableKey", "CFBundleExecutable"),
        ("kCFBundleIdentifierKey", "CFBundleIdentifier"),
        ("kCFBundleVersionKey", "CFBundleVersion"),
        ("kCFBundleDevelopmentRegionKey", "CFBundleDevelopmentRegion"),
        ("kCFBundleNameKey", "CFBundleName"),
        ("kCFBundleLocalizationsKey", "CFBundleLocalizations"),
    ] {
        string_constant(e, symbol, key);
    }
    e.function("CFBundleGetMainBundle", main_bundle);
    e.function("CFBundleGetBundleWithIdentifier", with_identifier);
    e.function("CFBundleCreate", |m: &mut Machine, _: Ptr<()>, url: Id| {
        existing_bundle(m, url).and_then(|bundle| objc::retain(m, bundle))
    });
    for (name, selector) in [
        ("CFBundleGetIdentifier", "bundleIdentifier"),
        ("CFBundleGetInfoDictionary", "infoDictionary"),
    ] {
        e.function(name, move |m: &mut Machine, bundle: Id| {
            send::<Id>(m, bundle, selector, ())
        });
    }
    for (name, selector) in [
        ("CFBundleCopyBundleURL", "bundleURL"),
        ("CFBundleCopyExecutableURL", "executableURL"),
        ("CFBundleCopyResourcesDirectoryURL", "resourceURL"),
    ] {
        e.function(name, move |m: &mut Machine, bundle: Id| {
            send(m, bundle, selector, ()).and_then(|url| objc::retain(m, url))
        });
    }
    for (name, selector) in [
        ("CFBundleLoadExecutable", "load"),
        ("CFBundleIsExecutableLoaded", "isLoaded"),
    ] {
        e.function(name, move |m: &mut Machine, bundle: Id| {
            send::<bool>(m, bundle, selector, ())
        });
    }
    e.function("CFBundleGetValueForInfoDictionaryKey", localized_info_value);
    e.function(
        "CFBundleCopyLocalizedString",
        |m: &mut Machine, bundle, key, fallback, table| {
            localized_string(m, bundle, key, fallback, table).and_then(|text| objc::retain(m, text))
        },
    );
    e.function(
        "CFBundleCopyResourceURL",
        |m: &mut Machine, bundle, name, kind, folder| {
            resource(m, bundle, [name, kind, folder, Id::NIL], true)
                .and_then(|url| objc::retain(m, url))
        },
    );
    e.function("CFBundleGetFunctionPointerForName", symbol);
    e.function("CFBundleGetDataPointerForName", symbol);
}

fn symbol(m: &mut Machine, bundle: Id, name: Id) -> Result<u64> {
    let handle = if bundle.is_nil() {
        None
    } else {
        open(m, bundle)?
    };
    let (Some(handle), name) = (handle, string_value(m, name)?) else {
        return Ok(0);
    };
    let caller = dyld::main_image(m)?.base;
    Ok(dyld::find_symbol(m, handle, &name, caller)?.unwrap_or(0))
}
