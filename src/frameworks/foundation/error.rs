//! NSError.

use super::collection::cluster::describe_copy_as_retain;
use super::collection::{are_equal, invalid_argument, retain_autorelease};
use super::dictionary::{dictionary_entries, dictionary_get, new_dictionary};
use super::string::{new_string, string_constant, string_value};
use crate::dyld::{self, Exports};
use crate::frameworks::support::objects::is_kind_of;
use crate::libsystem::block;
use crate::machine::{CStr, Machine, Result};
use crate::objc::{self, Class, ClassBuilder, Id, define_class, send};

const CONSTANTS: [(&str, &str); 20] = [
    ("NSCocoaErrorDomain", "NSCocoaErrorDomain"),
    ("NSPOSIXErrorDomain", "NSPOSIXErrorDomain"),
    ("NSOSStatusErrorDomain", "NSOSStatusErrorDomain"),
    ("NSMachErrorDomain", "NSMachErrorDomain"),
    ("NSURLErrorDomain", "NSURLErrorDomain"),
    ("NSUnderlyingErrorKey", "NSUnderlyingError"),
    (
        "NSMultipleUnderlyingErrorsKey",
        "NSMultipleUnderlyingErrorsKey",
    ),
    ("NSLocalizedDescriptionKey", "NSLocalizedDescription"),
    ("NSLocalizedFailureErrorKey", "NSLocalizedFailure"),
    (
        "NSLocalizedFailureReasonErrorKey",
        "NSLocalizedFailureReason",
    ),
    (
        "NSLocalizedRecoverySuggestionErrorKey",
        "NSLocalizedRecoverySuggestion",
    ),
    (
        "NSLocalizedRecoveryOptionsErrorKey",
        "NSLocalizedRecoveryOptions",
    ),
    ("NSRecoveryAttempterErrorKey", "NSRecoveryAttempter"),
    ("NSHelpAnchorErrorKey", "NSHelpAnchor"),
    ("NSDebugDescriptionErrorKey", "NSDebugDescription"),
    ("NSStringEncodingErrorKey", "NSStringEncoding"),
    ("NSURLErrorKey", "NSURL"),
    ("NSFilePathErrorKey", "NSFilePath"),
    ("NSURLErrorFailingURLErrorKey", "NSErrorFailingURLKey"),
    (
        "NSURLErrorFailingURLStringErrorKey",
        "NSErrorFailingURLStringKey",
    ),
];

objc::state!(
    struct Fields {
        code: i64,
        #[strong]
        domain: Id,
        #[strong]
        user_info: Id,
    }
);

/// What an error was made with, whatever a subclass would answer.
pub fn stored_domain_and_code(m: &Machine, error: Id) -> Result<(Id, i64)> {
    Ok((Fields::domain.get(m, error)?, Fields::code.get(m, error)?))
}

/// The keys are the constants' values, such as `NSLocalizedDescription`.
pub fn new_error(m: &mut Machine, domain: &str, code: i64, user_info: &[(&str, Id)]) -> Result<Id> {
    let entries = user_info
        .iter()
        .map(|&(key, value)| Ok((new_string(m, key)?, value)))
        .collect::<Result<Vec<_>>>()?;
    let (class, domain, user_info) = (
        crate::frameworks::support::objects::class(m, "NSError")?,
        new_string(m, domain)?,
        new_dictionary(m, &entries)?,
    );
    create(m, class, domain, code, user_info)
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSError", Some("NSObject"), describe);
    for (symbol, text) in CONSTANTS {
        string_constant(e, symbol, text);
    }
}

fn create(m: &mut Machine, class: Class, domain: Id, code: i64, user_info: Id) -> Result<Id> {
    let error: Id = send(m, class, "alloc", ())?;
    let error = send(
        m,
        error,
        "initWithDomain:code:userInfo:",
        (domain, code, user_info),
    )?;
    objc::autorelease(m, error)
}

fn init(m: &mut Machine, this: Id, domain: Id, code: i64, user_info: Id) -> Result<Id> {
    if domain.is_nil() {
        return Err(invalid_argument(
            m,
            "Invalid domain=nil in -[NSError initWithDomain:code:userInfo:]",
        ));
    }
    let fields = Fields {
        code,
        domain: send(m, domain, "copy", ())?,
        user_info: send(m, user_info, "copy", ())?,
    };
    Fields::of(this).write(m, fields).map(|()| this)
}

/// Through the accessors, which a subclass may override.
fn fields(m: &mut Machine, this: Id) -> Result<Fields> {
    Ok(Fields {
        code: send(m, this, "code", ())?,
        domain: send(m, this, "domain", ())?,
        user_info: send(m, this, "userInfo", ())?,
    })
}

/// The blocks that supply what a domain's errors lack, owned.
#[derive(Clone, Default)]
struct Providers(imbl::OrdMap<String, Id>);

fn provider(m: &mut Machine, _: Class, domain: Id) -> Result<Id> {
    let domain = string_value(m, domain)?;
    let found = m.state::<Providers>().and_then(|all| all.0.get(&domain));
    retain_autorelease(m, found.copied().unwrap_or_default())
}

fn set_provider(m: &mut Machine, _: Class, domain: Id, block: Id) -> Result<()> {
    let (domain, block) = (string_value(m, domain)?, send(m, block, "copy", ())?);
    let old = m.state_mut::<Providers>().0.insert(domain, block);
    objc::release(m, old.unwrap_or_default())
}

fn info(m: &mut Machine, this: Id, key: &str) -> Result<Id> {
    let (user_info, key) = (send(m, this, "userInfo", ())?, new_string(m, key)?);
    let given = dictionary_get(m, user_info, key)?;
    if !given.is_nil() || m.state::<Providers>().is_none() {
        return Ok(given);
    }
    match send(m, this, "domain", ()).and_then(|domain| provider(m, Class::NIL, domain))? {
        Id::NIL => Ok(Id::NIL),
        provider => block::invoke(m, provider.0, (this, key)),
    }
}

fn text_of(m: &mut Machine, object: Id) -> Result<Option<String>> {
    match send(m, object, "description", ())? {
        Id::NIL => Ok(None),
        description => string_value(m, description).map(Some),
    }
}

fn info_text(m: &mut Machine, this: Id, key: &str) -> Result<Option<String>> {
    info(m, this, key).and_then(|value| text_of(m, value))
}

fn failure_reason(m: &mut Machine, this: Id) -> Result<Id> {
    let (reason, Fields { code, domain, .. }) =
        (info(m, this, "NSLocalizedFailureReason")?, fields(m, this)?);
    if !reason.is_nil() || text_of(m, domain)?.as_deref() != Some("NSPOSIXErrorDomain") {
        return Ok(reason);
    }
    let strerror = dyld::system_symbol(m, "strerror")?;
    let text = m.call::<CStr>(strerror, (code as i32,))?.text(m)?;
    new_string(m, &text)
}

fn reason_text(m: &mut Machine, this: Id) -> Result<Option<String>> {
    send(m, this, "localizedFailureReason", ()).and_then(|reason| text_of(m, reason))
}

fn localized_description(m: &mut Machine, this: Id) -> Result<Id> {
    let given = info(m, this, "NSLocalizedDescription")?;
    if !given.is_nil() {
        return Ok(given);
    }
    const FAILED: &str = "The operation couldn\u{2019}t be completed.";
    let text = match (
        info_text(m, this, "NSLocalizedFailure")?,
        reason_text(m, this)?,
    ) {
        (Some(failure), None) => failure,
        (failure, Some(reason)) => format!("{} {reason}", failure.as_deref().unwrap_or(FAILED)),
        (None, None) => {
            let Fields { code, domain, .. } = fields(m, this)?;
            let domain = text_of(m, domain)?.unwrap_or_default();
            let domain = match domain.as_str() {
                "NSCocoaErrorDomain" => "Cocoa",
                "NSOSStatusErrorDomain" => "OSStatus",
                other => other,
            };
            format!("{FAILED} ({domain} error {code}.)")
        }
    };
    new_string(m, &text)
}

fn description(m: &mut Machine, this: Id) -> Result<Id> {
    let Fields {
        code,
        domain,
        user_info,
    } = fields(m, this)?;
    let summary = match info_text(m, this, "NSLocalizedDescription")? {
        Some(text) => Some(text),
        None => reason_text(m, this)?.or(info_text(m, this, "NSDebugDescription")?),
    };
    let domain = text_of(m, domain)?.unwrap_or_default();
    let mut text = format!(
        "Error Domain={domain} Code={code} \"{}\"",
        summary.as_deref().unwrap_or("(null)")
    );
    let mut pairs = Vec::new();
    for (key, value) in dictionary_entries(m, user_info)? {
        let (key, shown) = (
            text_of(m, key)?.unwrap_or_default(),
            text_of(m, value)?.unwrap_or_default(),
        );
        pairs.push(match is_kind_of(m, value, "NSError")? {
            true => format!("{key}={:#x} {{{shown}}}", value.0),
            false => format!("{key}={shown}"),
        });
    }
    if !pairs.is_empty() {
        text += &format!(" UserInfo={{{}}}", pairs.join(", "));
    }
    new_string(m, &text)
}

fn describe(c: &mut ClassBuilder) {
    c.state::<Fields>();
    describe_copy_as_retain(c);
    c.class_method("errorWithDomain:code:userInfo:", create);
    c.class_method("userInfoValueProviderForDomain:", provider);
    c.class_method("setUserInfoValueProviderForDomain:provider:", set_provider);
    c.method("initWithDomain:code:userInfo:", init);
    c.property("code", Fields::code);
    c.property("domain", Fields::domain);
    c.property(
        "userInfo",
        Fields::user_info.or(|m, _| new_dictionary(m, &[])),
    );
    c.method("localizedDescription", localized_description);
    c.method("localizedFailureReason", failure_reason);
    for (selector, key) in [
        (
            "localizedRecoverySuggestion",
            "NSLocalizedRecoverySuggestion",
        ),
        ("localizedRecoveryOptions", "NSLocalizedRecoveryOptions"),
        ("recoveryAttempter", "NSRecoveryAttempter"),
        ("helpAnchor", "NSHelpAnchor"),
    ] {
        c.method(selector, move |m: &mut Machine, this: Id| {
            info(m, this, key)
        });
    }
    c.method("underlyingErrors", |m: &mut Machine, this: Id| {
        let (one, several) = (
            info(m, this, "NSUnderlyingError")?,
            info(m, this, "NSMultipleUnderlyingErrorsKey")?,
        );
        let mut errors = Vec::from_iter((!one.is_nil()).then_some(one));
        errors.extend(super::array::array_items(m, several)?);
        super::array::new_array(m, &errors)
    });
    c.method("description", description);
    c.method("hash", |m: &mut Machine, this: Id| {
        let Fields { code, domain, .. } = fields(m, this)?;
        Ok(send::<u64>(m, domain, "hash", ())?.wrapping_add_signed(code))
    });
    c.method("isEqual:", |m: &mut Machine, this: Id, other: Id| {
        if !is_kind_of(m, other, "NSError")? {
            return Ok(false);
        }
        let (ours, theirs) = (fields(m, this)?, fields(m, other)?);
        Ok(ours.code == theirs.code
            && are_equal(m, ours.domain, theirs.domain)?
            && are_equal(m, ours.user_info, theirs.user_info)?)
    });
}
