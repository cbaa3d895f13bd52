//! NSURLSession, on a device that is offline.

use crate::dyld::{self, Exports};
use crate::frameworks::foundation::collection::invalid_argument;
use crate::frameworks::foundation::error::new_error;
use crate::frameworks::foundation::raise;
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::frameworks::support::objects::{self, construct, new_instance, singleton};
use crate::libsystem::block;
use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Class, ClassBuilder, Defaulted, Flag, Id, Optional, define_class, send};

const FINISH: &str = "__NSURLSessionTaskFinish";

const RUNNING: i64 = 0;
const SUSPENDED: i64 = 1;
const CANCELING: i64 = 2;
const COMPLETED: i64 = 3;

pub fn exports(e: &mut Exports) {
    define_class(
        e,
        "NSURLSessionConfiguration",
        Some("NSObject"),
        describe_configuration,
    );
    define_class(e, "NSURLSession", Some("NSObject"), describe_session);
    define_class(e, "NSURLSessionTask", Some("NSObject"), describe_task);
    define_class(e, "NSURLSessionDataTask", Some("NSURLSessionTask"), |_| {});
    e.function(FINISH, |m: &mut Machine, task: Id| {
        objc::with_pool(m, |m| finish(m, task))?;
        objc::release(m, task)
    });
}

objc::state!(
    struct Configuration {
        #[strong]
        headers: Id,
        cache_policy: u64,
        request_timeout: Optional,
        resource_timeout: Optional,
        allows_cellular: Optional,
        sets_cookies: Optional,
    }
);

objc::state!(
    struct Session {
        #[strong]
        configuration: Id,
        #[strong]
        delegate: Id,
        #[strong]
        queue: Id,
        task_count: u64,
        is_invalid: Flag,
    }
);

objc::state!(
    struct Task {
        #[strong]
        session: Id,
        #[strong]
        request: Id,
        #[strong]
        handler: Id,
        #[strong]
        response: Id,
        #[strong]
        error: Id,
        identifier: u64,
        state: Optional,
    }
);

const STATE: Defaulted<i64> = Task::state.or(|_, _| Ok(SUSPENDED));

fn describe_configuration(c: &mut ClassBuilder) {
    c.state::<Configuration>();
    c.property("HTTPAdditionalHeaders", Configuration::headers);
    c.property("requestCachePolicy", Configuration::cache_policy);
    c.property(
        "timeoutIntervalForRequest",
        Configuration::request_timeout.or(|_, _| Ok(60.0)),
    );
    c.property(
        "timeoutIntervalForResource",
        Configuration::resource_timeout.or(|_, _| Ok(604_800.0)),
    );
    c.property(
        "allowsCellularAccess",
        Configuration::allows_cellular.or(|_, _| Ok(true)),
    );
    c.property(
        "HTTPShouldSetCookies",
        Configuration::sets_cookies.or(|_, _| Ok(true)),
    );
    c.copies_state::<Configuration>();
    for selector in [
        "defaultSessionConfiguration",
        "ephemeralSessionConfiguration",
    ] {
        c.class_method(selector, |m: &mut Machine, _: Class| {
            new_instance(m, "NSURLSessionConfiguration")
        });
    }
}

fn new_session(
    m: &mut Machine,
    _: Class,
    configuration: Id,
    delegate: Id,
    queue: Id,
) -> Result<Id> {
    let this = new_instance(m, "NSURLSession")?;
    Session::configuration.set_copy(m, this, configuration)?;
    Session::delegate.set(m, this, delegate)?;
    Session::queue.set(m, this, queue).map(|()| this)
}

fn new_task(m: &mut Machine, session: Id, request: Id, handler: Id) -> Result<Id> {
    if request.is_nil() {
        return Err(invalid_argument(m, "Cannot create task from nil request"));
    }
    if Session::is_invalid.is_on(m, session)? {
        return Err(raise(
            m,
            "NSGenericException",
            "Task created in a session that has been invalidated",
        ));
    }
    let request = match objects::is_kind_of(m, request, "NSURL")? {
        true => objects::class(m, "NSURLRequest")
            .and_then(|class| construct(m, class, "initWithURL:", (request,)))?,
        false => request,
    };
    let identifier = Session::task_count.get(m, session)?.wrapping_add(1);
    let task = new_instance(m, "NSURLSessionDataTask")?;
    Session::task_count.set(m, session, identifier)?;
    Task::identifier.set(m, task, identifier)?;
    Task::request.set_copy(m, task, request)?;
    Task::handler.set_copy(m, task, handler)?;
    Task::session.set(m, task, session).map(|()| task)
}

fn describe_session(c: &mut ClassBuilder) {
    c.state::<Session>();
    c.property("configuration", Session::configuration);
    c.property("delegate", Session::delegate);
    c.property("delegateQueue", Session::queue);
    c.class_method(
        "sessionWithConfiguration:delegate:delegateQueue:",
        new_session,
    );
    c.class_method(
        "sessionWithConfiguration:",
        |m: &mut Machine, class, configuration| {
            new_session(m, class, configuration, Id::NIL, Id::NIL)
        },
    );
    c.class_method("sharedSession", |m: &mut Machine, class: Class| {
        singleton(m, "NSURLSession", |m| {
            new_instance(m, "NSURLSessionConfiguration")
                .and_then(|defaults| new_session(m, class, defaults, Id::NIL, Id::NIL))
        })
    });
    for (plain, with_handler) in [
        ("dataTaskWithURL:", "dataTaskWithURL:completionHandler:"),
        (
            "dataTaskWithRequest:",
            "dataTaskWithRequest:completionHandler:",
        ),
    ] {
        c.method(plain, |m: &mut Machine, this, request| {
            new_task(m, this, request, Id::NIL)
        });
        c.method(with_handler, new_task);
    }
    c.method("finishTasksAndInvalidate", |m: &mut Machine, this: Id| {
        if delegate_for(m, this, "URLSession:didBecomeInvalidWithError:")? != Id::NIL {
            return Err(Stop::unimplemented(
                "-URLSession:didBecomeInvalidWithError:",
            ));
        }
        Session::is_invalid.set(m, this, true.into())
    });
}

/// Nil unless the delegate answers the selector.
fn delegate_for(m: &mut Machine, session: Id, selector: &str) -> Result<Id> {
    let (delegate, selector) = (
        Session::delegate.get(m, session)?,
        objc::selector(m, selector)?,
    );
    Ok(if send(m, delegate, "respondsToSelector:", (selector,))? {
        delegate
    } else {
        Id::NIL
    })
}

/// A task that leaves suspension ends on the session's queue.
fn advance(m: &mut Machine, task: Id, next: i64) -> Result<()> {
    let old = STATE.get(m, task)?;
    if old == SUSPENDED || old == RUNNING {
        STATE.set(m, task, next)?;
    }
    if old != SUSPENDED {
        return Ok(());
    }
    let queue = Task::session
        .get(m, task)
        .and_then(|session| Session::queue.get(m, session))?;
    let queue = match send::<u64>(m, queue, "underlyingQueue", ())? {
        0 => dyld::system_symbol(m, "dispatch_get_global_queue")
            .and_then(|global| m.call(global, (0i64, 0u64)))?,
        queue => queue,
    };
    let (submit, finish, task) = (
        dyld::system_symbol(m, "dispatch_async_f")?,
        dyld::system_symbol(m, FINISH)?,
        objc::retain(m, task)?,
    );
    m.call(submit, (queue, task, finish))
}

fn finish(m: &mut Machine, task: Id) -> Result<()> {
    const COMPLETION: &str = "URLSession:task:didCompleteWithError:";
    let url = Task::request
        .get(m, task)
        .and_then(|request| send::<Id>(m, request, "URL", ()))?;
    let scheme = send(m, url, "scheme", ()).and_then(|scheme| string_value(m, scheme))?;
    let (code, text) = match scheme.to_lowercase().as_str() {
        _ if STATE.get(m, task)? == CANCELING => (-999, "cancelled"),
        "http" | "https" | "ftp" => (-1009, "The Internet connection appears to be offline."),
        "file" | "data" => {
            return Err(Stop::unimplemented(format!(
                "an NSURLSession task for a {scheme} URL"
            )));
        }
        _ => (-1002, "unsupported URL"),
    };
    let mut user_info = vec![
        ("NSLocalizedDescription", new_string(m, text)?),
        ("NSErrorFailingURLKey", url),
        (
            "NSErrorFailingURLStringKey",
            send(m, url, "absoluteString", ())?,
        ),
    ];
    user_info.retain(|(_, value)| !value.is_nil());
    let (error, session) = (
        new_error(m, "NSURLErrorDomain", code, &user_info)?,
        Task::session.get(m, task)?,
    );
    Task::error.set(m, task, error)?;
    STATE.set(m, task, COMPLETED)?;
    match Task::handler.get(m, task)? {
        Id::NIL => delegate_for(m, session, COMPLETION)
            .and_then(|delegate| send::<()>(m, delegate, COMPLETION, (session, task, error)))?,
        handler => block::invoke(m, handler.0, (Id::NIL, Id::NIL, error))?,
    }
    Task::handler.set(m, task, Id::NIL)
}

fn describe_task(c: &mut ClassBuilder) {
    c.state::<Task>();
    c.property("taskIdentifier", Task::identifier);
    c.property("originalRequest", Task::request);
    c.property("currentRequest", Task::request);
    c.property("response", Task::response);
    c.property("error", Task::error);
    c.property("state", STATE);
    c.method("resume", |m: &mut Machine, this| advance(m, this, RUNNING));
    c.method("cancel", |m: &mut Machine, this| {
        advance(m, this, CANCELING)
    });
}
