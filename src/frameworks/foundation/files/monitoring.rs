//! What a file handle does in the background, each on a thread of its own.

use std::ops::ControlFlow::{Break, Continue};

use super::handle::Handle;
use crate::dyld::Exports;
use crate::frameworks::foundation::array::{array_items, new_array};
use crate::frameworks::foundation::data::new_data;
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::string::{new_string, string_constant, string_value};
use crate::frameworks::support::objects;
use crate::frameworks::support::text::{new_record, new_strings};
use crate::libsystem::block;
use crate::libsystem::descriptors::{self, CHUNK_SIZE, Channel};
use crate::libsystem::errno::Failure;
use crate::machine::{Machine, Rest, Result, Wait};
use crate::objc::{self, ClassBuilder, Id, Strong, extend_class, send};

const READ: &str = "NSFileHandleReadCompletionNotification";
const READ_TO_END: &str = "NSFileHandleReadToEndOfFileCompletionNotification";
const AVAILABLE: &str = "NSFileHandleDataAvailableNotification";
const DATA_ITEM: &str = "NSFileHandleNotificationDataItem";
/// Nanoseconds between calls of a handler. At the end of a file they never cease, and a thread
/// that never waited would keep the clock from leaping.
const PAUSE: u64 = 1_000_000;

pub fn exports(e: &mut Exports) {
    for name in [READ, READ_TO_END, AVAILABLE, DATA_ITEM] {
        string_constant(e, name, name);
    }
    extend_class(e, "NSFileHandle", |c| {
        describe_notifications(c);
        describe_handler(
            c,
            [
                "readabilityHandler",
                "setReadabilityHandler:",
                "_watchReading:",
            ],
            Handle::on_readable,
        );
        describe_handler(
            c,
            [
                "writeabilityHandler",
                "setWriteabilityHandler:",
                "_watchWriting:",
            ],
            Handle::on_writable,
        );
    });
}

fn in_background(m: &mut Machine, this: Id, selector: &str, argument: Id) -> Result<()> {
    let selector = objc::selector(m, selector)?;
    send(
        m,
        this,
        "performSelectorInBackground:withObject:",
        (selector, argument),
    )
}

/// False if the handle is closed, or `is_wanted` ceases to hold, before a transfer could be made.
fn await_ready(
    m: &mut Machine,
    this: Id,
    is_writing: bool,
    rest: Rest<bool>,
    is_wanted: impl Fn(&Machine) -> Result<bool> + Clone + 'static,
) -> Result<bool> {
    rest.retry(m, move |m, _| {
        if !is_wanted(m)? {
            return Ok(Break(false));
        }
        let descriptor = Handle::descriptor.get(m, this)?;
        match descriptors::description(m, descriptor).map(|found| found.channel.clone()) {
            Err(_) => Ok(Break(false)),
            Ok(Channel::Pipe(id)) if !descriptors::is_pipe_ready(m, id, is_writing) => {
                Ok(Continue(descriptors::wait_on_pipe(id)))
            }
            Ok(Channel::Input) => m.await_input().map(|()| Break(true)),
            Ok(_) => Ok(Break(true)),
        }
    })
}

fn describe_handler(
    c: &mut ClassBuilder,
    [getter, setter, watcher]: [&'static str; 3],
    field: Strong,
) {
    c.property(getter, field);
    c.method(setter, move |m: &mut Machine, this: Id, handler: Id| {
        let (old, descriptor) = (field.get(m, this)?, Handle::descriptor.get(m, this)?);
        field.set_copy(m, this, handler)?;
        if let Ok(&mut descriptors::Description {
            channel: Channel::Pipe(id),
            ..
        }) = descriptors::description(m, descriptor)
        {
            m.wake_all(id);
        }
        match field.get(m, this)? {
            new if new.is_nil() || new == old => Ok(()),
            new => in_background(m, this, watcher, new),
        }
    });
    c.method(
        watcher,
        move |m: &mut Machine, this: Id, handler: Id, rest: Rest<()>| {
            watch(m, this, field, handler, rest)
        },
    );
}

/// Calls `handler` whenever the handle is ready, for as long as `field` holds it.
fn watch(m: &mut Machine, this: Id, field: Strong, handler: Id, rest: Rest<()>) -> Result<()> {
    let is_wanted = move |m: &Machine| Ok(field.get(m, this)? == handler);
    rest.repeat(m, (), move |m, (), rest| {
        rest.chain(
            m,
            |m, rest| await_ready(m, this, field == Handle::on_writable, rest, is_wanted),
            move |m, is_ready, rest| {
                if !is_ready {
                    return Ok(Break(()));
                }
                objc::with_pool(m, |m| block::invoke::<()>(m, handler.0, (this,)))?;
                let pause = Wait {
                    key: this.0,
                    what: "a file handle".into(),
                    holder: None,
                    deadline: Some(m.now().saturating_add(PAUSE)),
                };
                rest.after_wait(m, pause, |_, _| Ok(Continue(())))
            },
        )
    })
}

/// The port keeps the thread's run loop running until the notification.
fn set_port(m: &mut Machine, selector: &str, port: Id, modes: Id) -> Result<()> {
    let run_loop: Id =
        objects::class(m, "NSRunLoop").and_then(|class| send(m, class, "currentRunLoop", ()))?;
    (array_items(m, modes)?.into_iter())
        .try_for_each(|mode| send(m, run_loop, selector, (port, mode)))
}

fn request(m: &mut Machine, this: Id, name: &str, modes: Id) -> Result<()> {
    let modes = match array_items(m, modes)? {
        modes if modes.is_empty() => new_strings(m, ["kCFRunLoopDefaultMode"])?,
        modes => new_array(m, &modes)?,
    };
    let thread =
        objects::class(m, "NSThread").and_then(|class| send(m, class, "currentThread", ()))?;
    let port = objects::class(m, "NSPort").and_then(|class| send(m, class, "port", ()))?;
    set_port(m, "addPort:forMode:", port, modes)?;
    let parts = [new_string(m, name)?, thread, port, modes];
    new_array(m, &parts).and_then(|request| in_background(m, this, "_serve:", request))
}

/// The notification's user info.
fn read(m: &mut Machine, this: Id, is_whole: bool) -> Result<Id> {
    let (mut bytes, mut error) = (Vec::new(), Id::NIL);
    loop {
        let descriptor = Handle::descriptor.get(m, this)?;
        let is_full = bytes.len() as u64 > crate::vfs::CAPACITY;
        match descriptors::read(m, descriptor, CHUNK_SIZE) {
            _ if is_full => error = new_number(m, Number::Int(crate::vfs::errno::EFBIG.into()))?,
            Ok(chunk) if is_whole && !chunk.is_empty() => {
                bytes.extend(chunk);
                continue;
            }
            Ok(chunk) => bytes.extend(chunk),
            Err(Failure::Errno(number)) => error = new_number(m, Number::Int(number.into()))?,
            Err(Failure::Stop(stop)) => return Err(stop),
        }
        let data = new_data(m, &bytes)?;
        return new_record(m, &[(DATA_ITEM, data), ("NSFileHandleError", error)]);
    }
}

fn serve(m: &mut Machine, this: Id, request: Id) -> Result<()> {
    let [name, thread, port, modes] = array_items(m, request)?[..] else {
        return Ok(());
    };
    let user_info = match string_value(m, name)?.as_str() {
        AVAILABLE => await_ready(m, this, false, Rest::UNKNOWN, |_| Ok(true)).map(|_| Id::NIL)?,
        name => read(m, this, name == READ_TO_END)?,
    };
    let class = objects::class(m, "NSNotification")?;
    let notification = send(
        m,
        class,
        "notificationWithName:object:userInfo:",
        (name, this, user_info),
    )?;
    let (answer, selector) = (
        new_array(m, &[notification, port, modes])?,
        objc::selector(m, "_post:")?,
    );
    send(
        m,
        this,
        "performSelector:onThread:withObject:waitUntilDone:modes:",
        (selector, thread, answer, false, modes),
    )
}

fn describe_notifications(c: &mut ClassBuilder) {
    for (plain, with_modes, name) in [
        (
            "readInBackgroundAndNotify",
            "readInBackgroundAndNotifyForModes:",
            READ,
        ),
        (
            "readToEndOfFileInBackgroundAndNotify",
            "readToEndOfFileInBackgroundAndNotifyForModes:",
            READ_TO_END,
        ),
        (
            "waitForDataInBackgroundAndNotify",
            "waitForDataInBackgroundAndNotifyForModes:",
            AVAILABLE,
        ),
    ] {
        c.method(plain, move |m: &mut Machine, this: Id| {
            request(m, this, name, Id::NIL)
        });
        c.method(with_modes, move |m: &mut Machine, this: Id, modes: Id| {
            request(m, this, name, modes)
        });
    }
    c.method("_serve:", |m: &mut Machine, this: Id, request: Id| {
        objc::with_pool(m, |m| serve(m, this, request))
    });
    c.method("_post:", |m: &mut Machine, _: Id, answer: Id| {
        let [notification, port, modes] = array_items(m, answer)?[..] else {
            return Ok(());
        };
        set_port(m, "removePort:forMode:", port, modes)?;
        let center: Id = objects::class(m, "NSNotificationCenter")
            .and_then(|class| send(m, class, "defaultCenter", ()))?;
        send(m, center, "postNotification:", (notification,))
    });
}
