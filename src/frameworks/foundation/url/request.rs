//! NSURLRequest and NSMutableURLRequest.

use crate::dyld::Exports;
use crate::frameworks::foundation::collection::are_equal;
use crate::frameworks::foundation::dictionary::{dictionary_entries, new_dictionary};
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::frameworks::support::objects::{self, construct, describe_factory};
use crate::frameworks::support::text::DefaultedText;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Defaulted, Id, Optional, define_class};

objc::state!(
    struct Request {
        #[strong]
        url: Id,
        #[strong]
        method: Id,
        #[strong]
        body: Id,
        #[strong]
        headers: Id,
        cache_policy: u64,
        timeout: Optional,
        handles_cookies: Optional,
    }
);

const METHOD: DefaultedText = Request::method.or_text("GET");
const HANDLES_COOKIES: Defaulted<bool> = Request::handles_cookies.or(|_, _| Ok(true));
const TIMEOUT: Defaulted<f64> = Request::timeout.or(|_, _| Ok(60.0));

pub fn exports(e: &mut Exports) {
    define_class(e, "NSURLRequest", Some("NSObject"), describe_request);
    define_class(
        e,
        "NSMutableURLRequest",
        Some("NSURLRequest"),
        describe_mutable_request,
    );
}

/// A name and its value.
type Header = (Id, Id);

/// The headers, and the position of the one that has this name in any case.
fn headers(m: &mut Machine, this: Id, name: Id) -> Result<(Vec<Header>, Option<usize>)> {
    let (name, entries) = (
        string_value(m, name)?,
        Request::headers
            .get(m, this)
            .and_then(|all| dictionary_entries(m, all))?,
    );
    let names = entries
        .iter()
        .map(|entry| string_value(m, entry.0))
        .collect::<Result<Vec<_>>>()?;
    Ok((
        entries,
        names
            .iter()
            .position(|found| found.eq_ignore_ascii_case(&name)),
    ))
}

/// As in Apple's open source, the headers, the body and the timeout do not count.
fn is_equal(m: &mut Machine, this: Id, other: Id) -> Result<bool> {
    if !objects::is_kind_of(m, other, "NSURLRequest")? {
        return Ok(false);
    }
    let urls = (Request::url.get(m, this)?, Request::url.get(m, other)?);
    Ok(are_equal(m, urls.0, urls.1)?
        && METHOD.text(m, this)? == METHOD.text(m, other)?
        && Request::cache_policy.get(m, this)? == Request::cache_policy.get(m, other)?
        && HANDLES_COOKIES.get(m, this)? == HANDLES_COOKIES.get(m, other)?)
}

fn describe_request(c: &mut ClassBuilder) {
    const INIT: &str = "initWithURL:cachePolicy:timeoutInterval:";
    c.state::<Request>();
    c.property("URL", Request::url);
    c.property("HTTPMethod", METHOD);
    c.property("HTTPBody", Request::body);
    c.property("allHTTPHeaderFields", Request::headers);
    c.property("cachePolicy", Request::cache_policy);
    c.property("timeoutInterval", TIMEOUT);
    c.property("HTTPShouldHandleCookies", HANDLES_COOKIES);
    for (selector, class) in [
        ("copyWithZone:", "NSURLRequest"),
        ("mutableCopyWithZone:", "NSMutableURLRequest"),
    ] {
        c.method(selector, move |m: &mut Machine, this: Id, _: Ptr<()>| {
            let copy = objects::instantiate(m, class)?;
            objc::copy_state::<Request>(m, this, copy).map(|()| copy)
        });
    }
    c.method(
        "_initWithRequest:",
        |m: &mut Machine, this: Id, other: Id| {
            objc::copy_state::<Request>(m, other, this).map(|()| this)
        },
    );
    c.method("isEqual:", is_equal);
    c.method("hash", |m: &mut Machine, this: Id| {
        Request::url
            .get(m, this)
            .and_then(|url| objc::send::<u64>(m, url, "hash", ()))
    });
    describe_factory(c, "requestWithURL:", "initWithURL:");
    c.class_method(
        "requestWithURL:cachePolicy:timeoutInterval:",
        |m: &mut Machine, class: Class, url: Id, policy: u64, timeout: f64| {
            construct(m, class, INIT, (url, policy, timeout))
        },
    );
    c.method("initWithURL:", |m: &mut Machine, this, url| {
        Request::url.set(m, this, url).map(|()| this)
    });
    c.method(
        INIT,
        |m: &mut Machine, this: Id, url: Id, policy: u64, timeout: f64| {
            Request::cache_policy.set(m, this, policy)?;
            TIMEOUT.set(m, this, timeout)?;
            Request::url.set(m, this, url).map(|()| this)
        },
    );
    c.method(
        "valueForHTTPHeaderField:",
        |m: &mut Machine, this: Id, name: Id| {
            headers(m, this, name)
                .map(|(entries, found)| found.map_or(Id::NIL, |index| entries[index].1))
        },
    );
}

fn describe_mutable_request(c: &mut ClassBuilder) {
    c.setter("URL", Request::url);
    c.setter("HTTPMethod", METHOD);
    c.setter("HTTPBody", Request::body);
    c.setter("allHTTPHeaderFields", Request::headers);
    c.setter("cachePolicy", Request::cache_policy);
    c.setter("timeoutInterval", TIMEOUT);
    c.setter("HTTPShouldHandleCookies", HANDLES_COOKIES);
    for (selector, appends) in [
        ("setValue:forHTTPHeaderField:", false),
        ("addValue:forHTTPHeaderField:", true),
    ] {
        c.method(
            selector,
            move |m: &mut Machine, this: Id, value: Id, name: Id| {
                let (mut entries, found) = headers(m, this, name)?;
                let old = found.map(|index| entries.remove(index));
                let mut text = string_value(m, value)?;
                if let Some((_, old)) = old.filter(|_| appends) {
                    text = format!("{},{text}", string_value(m, old)?);
                }
                if !value.is_nil() {
                    entries.push((old.map_or(name, |old| old.0), new_string(m, &text)?));
                }
                new_dictionary(m, &entries).and_then(|all| Request::headers.set(m, this, all))
            },
        );
    }
}
