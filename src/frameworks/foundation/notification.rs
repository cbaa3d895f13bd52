//! NSNotification and NSNotificationCenter.

use std::ops::RangeInclusive;

use imbl::{OrdMap, OrdSet};

use super::collection::cluster::describe_copy_as_retain;
use super::collection::policy::Policy;
use super::collection::{are_equal, holding};
use super::object::describe_coding;
use super::string::{description_utf16, new_string};
use crate::dyld::Exports;
use crate::frameworks::support::objects::{
    self, construct, is_kind_of, misuse, new_instance, singleton,
};
use crate::frameworks::support::text::optional_text;
use crate::libsystem::block;
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id, Sel, define_class, send};

objc::state!(
    struct Notification {
        #[strong]
        name: Id,
        #[strong]
        object: Id,
        #[strong]
        user_info: Id,
    }
);

const INIT: &str = "initWithName:object:userInfo:";
/// The observer that stands for a block.
const TOKEN_CLASS: &str = "__NSObserver";

objc::state!(
    struct Token {
        #[strong]
        block: Id,
        #[strong]
        queue: Id,
    }
);

/// A name and a sender. Either matches anything if it is absent.
type Topic = (Option<String>, Id);

/// The topics that match this one.
fn wider_topics((name, object): Topic) -> [Topic; 4] {
    [
        (name.clone(), object),
        (name, Id::NIL),
        (None, object),
        (None, Id::NIL),
    ]
}

#[derive(Clone)]
struct Registration {
    center: Id,
    topic: Topic,
    observer: Id,
    selector: Sel,
    /// How `stored` holds the observer.
    policy: Policy,
    stored: Id,
}

/// Registrations are numbered in the order of delivery.
#[derive(Clone, Default)]
struct Registrations {
    made: u64,
    all: OrdMap<u64, Registration>,
    by_topic: OrdSet<(Id, Topic, u64)>,
    /// Under each topic that would remove it.
    by_observer: OrdSet<(Id, Id, Topic, u64)>,
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSNotification", Some("NSObject"), describe_notification);
    define_class(e, "NSNotificationCenter", Some("NSObject"), describe_center);
    define_class(e, TOKEN_CLASS, Some("NSObject"), |c| {
        c.state::<Token>();
        c.method("_receive:", receive_on_queue);
        c.method("_invoke:", invoke_block);
    });
}

/// Posts to the default center.
pub fn post(m: &mut Machine, name: &str, object: Id) -> Result<()> {
    post_with_info(m, name, object, Id::NIL)
}

pub fn post_with_info(m: &mut Machine, name: &str, object: Id, info: Id) -> Result<()> {
    if m.state::<Registrations>().is_none() {
        return Ok(());
    }
    let (center, name) = (default_center(m)?, new_string(m, name)?);
    post_parts(m, center, name, object, info)
}

pub fn default_center(m: &mut Machine) -> Result<Id> {
    singleton(m, "NSNotificationCenter", |m| {
        new_instance(m, "NSNotificationCenter")
    })
}

pub fn parts(m: &mut Machine, notification: Id) -> Result<[Id; 3]> {
    Ok([
        send(m, notification, "name", ())?,
        send(m, notification, "object", ())?,
        send(m, notification, "userInfo", ())?,
    ])
}

fn describe_notification(c: &mut ClassBuilder) {
    c.state::<Notification>();
    describe_copy_as_retain(c);
    describe_coding(
        c,
        [
            ("name", "NS.name"),
            ("object", "NS.object"),
            ("userInfo", "NS.userinfo"),
        ],
        INIT,
    );
    c.property("name", Notification::name);
    c.property("object", Notification::object);
    c.property("userInfo", Notification::user_info);
    c.class_method(
        "notificationWithName:object:",
        |m: &mut Machine, class: Class, name: Id, object: Id| {
            construct(m, class, INIT, (name, object, Id::NIL))
        },
    );
    c.class_method(
        "notificationWithName:object:userInfo:",
        |m: &mut Machine, class: Class, name: Id, object: Id, info: Id| {
            construct(m, class, INIT, (name, object, info))
        },
    );
    c.method(
        INIT,
        |m: &mut Machine, this: Id, name: Id, object: Id, info: Id| {
            Notification::name.set_copy(m, this, name)?;
            Notification::object.set(m, this, object)?;
            Notification::user_info.set(m, this, info).map(|()| this)
        },
    );
    c.method("hash", |m: &mut Machine, this: Id| {
        let name: Id = send(m, this, "name", ())?;
        send::<u64>(m, name, "hash", ())
    });
    c.method("isEqual:", |m: &mut Machine, this: Id, other: Id| {
        if !is_kind_of(m, other, "NSNotification")? {
            return Ok(false);
        }
        let (ours, theirs) = (parts(m, this)?, parts(m, other)?);
        Ok(ours[1] == theirs[1]
            && are_equal(m, ours[0], theirs[0])?
            && are_equal(m, ours[2], theirs[2])?)
    });
    c.method("description", |m: &mut Machine, this: Id| {
        let mut shown = Vec::new();
        for (label, part) in ["name", "object", "userInfo"]
            .into_iter()
            .zip(parts(m, this)?)
        {
            if !part.is_nil() {
                shown.push(format!(
                    "{label} = {}",
                    String::from_utf16_lossy(&description_utf16(m, part)?)
                ));
            }
        }
        new_string(
            m,
            &format!(
                "NSConcreteNotification {:#x} {{{}}}",
                this.0,
                shown.join("; ")
            ),
        )
    });
}

fn describe_center(c: &mut ClassBuilder) {
    c.class_method("defaultCenter", |m: &mut Machine, _: Class| {
        default_center(m)
    });
    c.on_dealloc(|m, this| {
        registered(m, this, Id::NIL..=Id(u64::MAX), (None, Id::NIL))
            .into_iter()
            .try_for_each(|number| unregister(m, number))
    });
    c.method(
        "addObserver:selector:name:object:",
        |m: &mut Machine, this: Id, observer: Id, selector: Sel, name: Id, object: Id| {
            register(m, this, (observer, Policy::WEAK), selector, name, object)
        },
    );
    c.method(
        "addObserverForName:object:queue:usingBlock:",
        |m: &mut Machine, this: Id, name: Id, object: Id, queue: Id, block: Id| {
            let (token, selector) = (
                new_instance(m, TOKEN_CLASS)?,
                objc::selector(m, "_receive:")?,
            );
            Token::block.set_copy(m, token, block)?;
            Token::queue.set(m, token, queue)?;
            register(m, this, (token, Policy::STRONG), selector, name, object).map(|()| token)
        },
    );
    c.method(
        "removeObserver:",
        |m: &mut Machine, this: Id, observer: Id| {
            remove_observer(m, this, observer, Id::NIL, Id::NIL)
        },
    );
    c.method("removeObserver:name:object:", remove_observer);
    c.method(
        "postNotification:",
        |m: &mut Machine, this: Id, notification: Id| match notification {
            Id::NIL => Err(misuse(
                m,
                "NSInvalidArgumentException",
                this,
                "postNotification:",
                "notification is nil",
            )),
            _ => holding(m, &[notification], |m| deliver(m, this, notification)),
        },
    );
    c.method(
        "postNotificationName:object:",
        |m: &mut Machine, this: Id, name: Id, object: Id| {
            post_parts(m, this, name, object, Id::NIL)
        },
    );
    c.method("postNotificationName:object:userInfo:", post_parts);
}

fn register(
    m: &mut Machine,
    center: Id,
    (observer, policy): (Id, Policy),
    selector: Sel,
    name: Id,
    object: Id,
) -> Result<()> {
    if observer.is_nil() {
        return Ok(());
    }
    let (topic, stored) = (
        (optional_text(m, name)?, object),
        policy.acquire(m, observer)?,
    );
    let state = m.state_mut::<Registrations>();
    state.made += 1;
    state.by_topic.insert((center, topic.clone(), state.made));
    for wider in wider_topics(topic.clone()) {
        (state.by_observer).insert((center, observer, wider, state.made));
    }
    state.all.insert(
        state.made,
        Registration {
            center,
            topic,
            observer,
            selector,
            policy,
            stored,
        },
    );
    Ok(())
}

fn find(m: &Machine, number: u64) -> Option<&Registration> {
    m.state::<Registrations>()?.all.get(&number)
}

/// The registrations of these observers that the topic matches.
fn registered(m: &Machine, center: Id, observers: RangeInclusive<Id>, topic: Topic) -> Vec<u64> {
    let (first, last) = observers.into_inner();
    let range = (center, first, topic.clone(), 0)..=(center, last, topic.clone(), u64::MAX);
    let found = (m.state::<Registrations>()).map(|state| state.by_observer.range(range));
    let found = found.into_iter().flatten().filter(|entry| entry.2 == topic);
    found.map(|entry| entry.3).collect()
}

fn unregister(m: &mut Machine, number: u64) -> Result<()> {
    let state = m.state_mut::<Registrations>();
    let Some(old) = state.all.remove(&number) else {
        return Ok(());
    };
    for wider in wider_topics(old.topic.clone()) {
        (state.by_observer).remove(&(old.center, old.observer, wider, number));
    }
    state.by_topic.remove(&(old.center, old.topic, number));
    old.policy.relinquish(m, old.stored)
}

fn remove_observer(m: &mut Machine, center: Id, observer: Id, name: Id, object: Id) -> Result<()> {
    let topic = (optional_text(m, name)?, object);
    registered(m, center, observer..=observer, topic)
        .into_iter()
        .try_for_each(|number| unregister(m, number))
}

/// The notification is gone on return, so an object may post from its `dealloc`.
fn post_parts(m: &mut Machine, center: Id, name: Id, object: Id, info: Id) -> Result<()> {
    let notification = objects::instantiate(m, "NSNotification")?;
    send::<Id>(m, notification, INIT, (name, object, info))?;
    deliver(m, center, notification)?;
    objc::release(m, notification)
}

fn deliver(m: &mut Machine, center: Id, notification: Id) -> Result<()> {
    let [name, object, _] = parts(m, notification)?;
    let name = optional_text(m, name)?;
    let mut numbers = std::collections::BTreeSet::new();
    if let Some(state) = m.state::<Registrations>() {
        for topic in wider_topics((name, object)) {
            let found = state
                .by_topic
                .range((center, topic.clone(), 0)..=(center, topic, u64::MAX));
            numbers.extend(found.map(|entry| entry.2));
        }
    }
    for number in numbers {
        let Some(&Registration {
            selector,
            policy,
            stored,
            ..
        }) = find(m, number)
        else {
            continue;
        };
        let observer = match policy.is_weak() {
            true => objc::load_weak_retained(m, Ptr::new(stored.0))?,
            false => objc::retain(m, stored)?,
        };
        if observer.is_nil() {
            unregister(m, number)?;
        } else {
            objc::send_selector::<()>(m, observer, selector, (notification,))?;
            objc::release(m, observer)?;
        }
    }
    Ok(())
}

fn invoke_block(m: &mut Machine, token: Id, notification: Id) -> Result<()> {
    block::invoke(m, Token::block.get(m, token)?.0, (notification,))
}

/// The poster waits for the block, wherever it runs.
fn receive_on_queue(m: &mut Machine, token: Id, notification: Id) -> Result<()> {
    let queue = Token::queue.get(m, token)?;
    if queue.is_nil() || queue == super::operation::current_queue(m)? {
        return invoke_block(m, token, notification);
    }
    objc::with_pool(m, |m| {
        let (class, selector) = (
            objects::class(m, "NSInvocationOperation")?,
            objc::selector(m, "_invoke:")?,
        );
        let operation = construct(
            m,
            class,
            "initWithTarget:selector:object:",
            (token, selector, notification),
        )?;
        send::<()>(m, queue, "addOperation:", (operation,))?;
        send(m, operation, "waitUntilFinished", ())
    })
}
