//! One request, from its start through its redirects to its end.
//!
//! A load is straight-line code on a thread of its own, which waits for its delegate's answers.

use imbl::Vector;

use super::configuration::Configuration;
use super::delivery::Reply;
use super::errors::{self, Problem};
use super::request::{self, Request};
use super::{caching, get, http, local, mailbox, protocol, url_part};
use crate::dyld::Exports;
use crate::frameworks::foundation::collection::retain_autorelease;
use crate::frameworks::foundation::data::new_data;
use crate::frameworks::foundation::date::now;
use crate::frameworks::support::failure::{Attempt, Failure};
use crate::frameworks::support::objects::{self, construct, new_instance};
use crate::libsystem::cxxabi::terminate_on_exception;
use crate::libsystem::pthread;
use crate::machine::{Actor, Machine, Rest, Result, Stop, THREAD_STACK_SIZE, Wait};
use crate::objc::{self, Flag, Id, define_class, send};

const CLASS: &str = "__NSURLLoad";
const MAX_REDIRECTS: u64 = 20;
/// Further loads wait their turn, which leaves threads for the delegates.
const MAX_THREADS: usize = 256;

objc::state!(
    pub struct Load {
        /// The task or connection, until the end.
        #[strong]
        pub owner: Id,
        /// Where delegates are called.
        #[strong]
        pub queue: Id,
        #[strong]
        pub configuration: Id,
        /// The current one.
        #[strong]
        pub request: Id,
        /// Data, or the URL of a file, that takes the place of the request's body.
        #[strong]
        pub upload: Id,
        #[strong]
        pub response: Id,
        /// What has been received.
        #[strong]
        pub data: Id,
        #[strong]
        pub error: Id,
        /// The guest's NSURLProtocol, while one is loading.
        #[strong]
        pub protocol: Id,
        /// Wakes that protocol's run loop.
        #[strong]
        pub mailbox: Id,
        /// What that protocol has said and the load has not heard.
        #[strong]
        pub events: Id,
        pub start_time: f64,
        pub suspensions: u64,
        /// Its client has yet to supply the next body stream.
        pub needs_stream: Flag,
        pub is_started: Flag,
        pub is_cancelled: Flag,
        pub is_over: Flag,
        #[host]
        setting: Setting,
    }
);

#[derive(Clone, Copy, Default)]
struct Setting {
    client: Option<&'static dyn Client>,
    actor: Actor,
}

/// A task's or a connection's side of a load. The defaults are those of one with no delegate.
pub trait Client {
    /// Whether its delegate may change the request before it is first sent.
    fn reviews_request(&self, _: &mut Machine, _load: Id) -> Result<bool> {
        Ok(false)
    }

    fn begin(&self, _: &mut Machine, _load: Id) -> Attempt<()> {
        Ok(())
    }

    /// The task that a protocol is told of.
    fn task(&self, _: &Machine, _load: Id) -> Result<Id> {
        Ok(Id::NIL)
    }

    fn new_body_stream(&self, _: &mut Machine, _load: Id) -> Attempt<Id> {
        Ok(Id::NIL)
    }

    fn sent(&self, _: &mut Machine, _load: Id, _count: i64) -> Attempt<()> {
        Ok(())
    }

    /// A request has had its response, from the network or the cache.
    fn note_transaction(&self, _: &mut Machine, _load: Id, _: Transaction) -> Result<()> {
        Ok(())
    }

    /// Gives the request to go on with, or nil to take the response.
    fn redirect(&self, _: &mut Machine, _load: Id, request: Id, _response: Id) -> Attempt<Id> {
        Ok(request)
    }

    /// Gives a disposition and a credential, or `None` for the default handling.
    fn challenge(&self, _: &mut Machine, _load: Id, _challenge: Id) -> Attempt<Option<Reply>> {
        Ok(None)
    }

    fn response(&self, _: &mut Machine, _load: Id, _response: Id) -> Attempt<()> {
        Ok(())
    }

    fn data(&self, _: &mut Machine, _load: Id, _data: Id) -> Attempt<()> {
        Ok(())
    }

    /// Gives what to cache, or nil.
    fn will_cache(&self, _: &mut Machine, _load: Id, proposed: Id) -> Attempt<Id> {
        Ok(proposed)
    }

    /// Called once, on any thread, and never waits. `is_at_once` says that the load's start or
    /// cancellation has not even returned.
    fn finish(&self, m: &mut Machine, load: Id, is_at_once: bool) -> Result<()>;
}

#[derive(Clone, Copy)]
pub struct Transaction {
    pub response: Id,
    pub is_from_cache: bool,
    pub sent: usize,
    pub received: usize,
}

#[derive(Clone, Default)]
struct Threads {
    count: usize,
    /// Owned, each with the exchange that it began with.
    waiting: Vector<(Id, Option<http::Exchange>)>,
}

/// Who started the load that this thread works on.
#[derive(Clone, Default)]
struct Starter(Option<Actor>);

pub fn exports(e: &mut Exports) {
    define_class(e, CLASS, Some("NSObject"), |c| {
        c.state::<Load>();
        protocol::describe_client(c);
    });
}

pub fn new(
    m: &mut Machine,
    client: &'static dyn Client,
    configuration: Id,
    request: Id,
) -> Result<Id> {
    let load = new_instance(m, CLASS)?;
    Load::setting.get_mut(m, load).client = Some(client);
    Load::configuration.set(m, load, configuration)?;
    let request = match request {
        Id::NIL => request::with_url(m, Id::NIL)?,
        _ => request::duplicate(m, request)?,
    };
    Configuration::apply(m, configuration, request)?;
    Load::request.set(m, load, request).map(|()| load)
}

pub fn client(m: &mut Machine, load: Id) -> Result<&'static dyn Client> {
    let client = Load::setting.get_mut(m, load).client;
    client.ok_or_else(|| Stop::abort("a URL load was used that no session or connection made"))
}

/// To whom an audit puts down what happens now.
pub fn actor(m: &Machine) -> Actor {
    match m.thread_state::<Starter>() {
        Some(Starter(Some(starter))) => *starter,
        _ if m.keeps_journal() => m.actor(),
        _ => Actor::default(),
    }
}

/// It lasts as long as the current pool, whatever redirects follow.
pub fn request(m: &mut Machine, load: Id) -> Result<Id> {
    retain_autorelease(m, Load::request.get(m, load)?)
}

pub fn url(m: &mut Machine, load: Id) -> Result<Id> {
    request(m, load).and_then(|request| Request::url.get(m, request))
}

pub fn failure(m: &mut Machine, load: Id, problem: Problem) -> Failure {
    url(m, load).and_then(|url| problem.error(m, url)).into()
}

pub fn wait(m: &mut Machine, load: Id, what: &str) -> Result<()> {
    let wait = Wait {
        key: load.0,
        what: what.to_owned(),
        holder: None,
        deadline: None,
    };
    m.wait(wait).map(drop)
}

pub fn wake(m: &mut Machine, load: Id) -> Result<()> {
    m.wake_all(load.0);
    match Load::mailbox.get(m, load)? {
        Id::NIL => Ok(()),
        mailbox => mailbox::signal(m, mailbox),
    }
}

pub fn check_cancelled(m: &mut Machine, load: Id) -> Attempt<()> {
    match Load::is_cancelled.is_on(m, load)? {
        true => Err(failure(m, load, errors::CANCELLED)),
        false => Ok(()),
    }
}

/// Waits while the load is suspended.
pub fn proceed(m: &mut Machine, load: Id) -> Attempt<()> {
    loop {
        check_cancelled(m, load)?;
        if Load::suspensions.get(m, load)? == 0 {
            return Ok(());
        }
        wait(m, load, "a suspended task to be resumed")?;
    }
}

/// Gives whether this is the first time.
fn mark_started(m: &mut Machine, load: Id) -> Result<bool> {
    let is_first = !Load::is_started.is_on(m, load)?;
    if is_first {
        let (time, actor) = (now(m), actor(m));
        Load::is_started.set(m, load, true.into())?;
        Load::start_time.set(m, load, time)?;
        Load::setting.get_mut(m, load).actor = actor;
    }
    Ok(is_first)
}

pub fn cancel(m: &mut Machine, load: Id) -> Result<()> {
    Load::is_cancelled.set(m, load, true.into())?;
    if !mark_started(m, load)? {
        return wake(m, load);
    }
    let cancelled = failure(m, load, errors::CANCELLED);
    finish(m, load, Err(cancelled), true)
}

/// Whether sending the request now would run none of the guest's code, and never wait.
fn can_send_at_once(m: &mut Machine, load: Id) -> Result<bool> {
    let (request, url) = (request(m, load)?, url(m, load)?);
    let configuration = Load::configuration.get(m, load)?;
    Ok(http::handles(&url_part(m, url, "scheme")?)
        && protocol::candidates(m, load)?.is_empty()
        && Configuration::has_only_system_storage(m, configuration)?
        && Request::body_stream.get(m, request)?.is_nil()
        && !Load::needs_stream.is_on(m, load)?
        && !client(m, load)?.reviews_request(m, load)?
        && caching::look_up(m, load)?.is_nil())
}

/// Does nothing the second time. Where it can, it sends the request before it returns, so that the
/// request is recorded in its place even if the program ends before any other thread has run.
pub fn start(m: &mut Machine, load: Id) -> Result<()> {
    if !mark_started(m, load)? {
        return Ok(());
    }
    let first = match can_send_at_once(m, load)?.then(|| http::exchange(m, load, Id::NIL)) {
        Some(Err(failure)) => return finish(m, load, Err(failure), true),
        Some(Ok(exchange)) => Some(exchange),
        None => None,
    };
    objc::retain(m, load)?;
    let threads = m.state_mut::<Threads>();
    threads.waiting.push_back((load, first));
    if threads.count >= MAX_THREADS {
        return Ok(());
    }
    threads.count += 1;
    let thread = pthread::start_thread(m, THREAD_STACK_SIZE, |m, _| {
        terminate_on_exception(m, Rest::UNKNOWN, |m, _| m.internally(serve))
    })?;
    let reason = "the process has no room for the thread that loads URLs";
    thread.map(drop).ok_or_else(|| Stop::abort(reason))
}

/// Blocks the calling thread until the load is over.
pub fn run_to_end(m: &mut Machine, load: Id) -> Result<()> {
    if protocol::candidates(m, load)?.is_empty() {
        mark_started(m, load)?;
        let outcome = run(m, load, None);
        return finish(m, load, outcome, false);
    }
    // A protocol runs a run loop, which must not be the caller's.
    start(m, load)?;
    while !Load::is_over.is_on(m, load)? {
        wait(m, load, "a synchronous URL request")?;
    }
    Ok(())
}

fn serve(m: &mut Machine) -> Result<()> {
    while let Some((load, first)) = m.state_mut::<Threads>().waiting.pop_front() {
        let starter = Starter(Some(Load::setting.get_mut(m, load).actor));
        *m.thread_state_mut() = starter;
        objc::with_pool(m, |m| {
            let outcome = run(m, load, first);
            finish(m, load, outcome, false)?;
            objc::release(m, load)
        })?;
    }
    m.state_mut::<Threads>().count -= 1;
    Ok(())
}

fn finish(m: &mut Machine, load: Id, outcome: Attempt<()>, is_at_once: bool) -> Result<()> {
    match outcome {
        Ok(()) => {}
        Err(Failure::Error(error)) => Load::error.set(m, load, error)?,
        Err(Failure::Stop(stop)) => return Err(stop),
    }
    client(m, load)?.finish(m, load, is_at_once)?;
    Load::is_over.set(m, load, true.into())?;
    m.wake_all(load.0);
    Ok(())
}

fn run(m: &mut Machine, load: Id, mut first: Option<http::Exchange>) -> Attempt<()> {
    proceed(m, load)?;
    client(m, load)?.begin(m, load)?;
    for hop in 0..=MAX_REDIRECTS {
        proceed(m, load)?;
        let class = protocol::choose(m, load)?;
        let scheme = url(m, load).and_then(|url| url_part(m, url, "scheme"))?;
        let next = match (class, &*scheme) {
            (Some(class), _) => protocol::load(m, load, class)?,
            (_, scheme) if http::handles(scheme) => http::load(m, load, first.take())?,
            (_, "file") if hop > 0 => return Err(failure(m, load, errors::NO_PERMISSION)),
            (_, "file" | "data") => local::load(m, load, &scheme).map(|()| Id::NIL)?,
            (_, "ftp" | "tcp") => return Err(failure(m, load, errors::OFFLINE)),
            _ => return Err(failure(m, load, errors::UNSUPPORTED_URL)),
        };
        if next.is_nil() {
            return proceed(m, load);
        }
        replace_request(m, load, next)?;
    }
    Err(failure(m, load, errors::TOO_MANY_REDIRECTS))
}

pub fn replace_request(m: &mut Machine, load: Id, request: Id) -> Result<()> {
    let request = request::duplicate(m, request)?;
    if matches!(&*request::METHOD.text(m, request)?, "GET" | "HEAD") {
        Load::upload.set(m, load, Id::NIL)?;
        Load::needs_stream.set(m, load, false.into())?;
    }
    Load::request.set(m, load, request)
}

pub fn receive_response(m: &mut Machine, load: Id, response: Id) -> Attempt<()> {
    proceed(m, load)?;
    let class = objects::class(m, "NSMutableData")?;
    let data = construct(m, class, "init", ())?;
    Load::data.set(m, load, data)?;
    Load::response.set(m, load, response)?;
    client(m, load)?.response(m, load, response)
}

pub fn receive_data(m: &mut Machine, load: Id, data: Id) -> Attempt<()> {
    if send::<u64>(m, data, "length", ())? == 0 {
        return Ok(());
    }
    proceed(m, load)?;
    if Load::data.get(m, load)?.is_nil() {
        let copy = get(m, data, "mutableCopy").and_then(|copy| objc::autorelease(m, copy))?;
        Load::data.set(m, load, copy)?;
    } else {
        send::<()>(m, Load::data.get(m, load)?, "appendData:", (data,))?;
    }
    client(m, load)?.data(m, load, data)
}

pub fn receive_whole(m: &mut Machine, load: Id, response: Id, data: Id) -> Attempt<()> {
    receive_response(m, load, response)?;
    receive_data(m, load, data)
}

/// What a completion handler is given: nil after an error, and else all that was received.
pub fn body(m: &mut Machine, load: Id) -> Result<Id> {
    match (Load::error.get(m, load)?, Load::data.get(m, load)?) {
        (Id::NIL, Id::NIL) => new_data(m, &[]),
        (Id::NIL, data) => get(m, data, "copy").and_then(|copy| objc::autorelease(m, copy)),
        _ => Ok(Id::NIL),
    }
}
