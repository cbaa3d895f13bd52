//! Key-value observing of settings. An observed object moves to a subclass whose setters notify.
//!
//! An observation watches a set of links: each object and key along its path, and along the paths
//! that those keys depend on. A change to any link reads the whole path again and finds the links anew.

use imbl::{OrdMap, OrdSet};

use super::boxing::Boxable;
use super::{capitalized, find_accessor, find_method, or_null, runtime_call, setter_names};
use crate::dyld::Exports;
use crate::frameworks::foundation::collection::cluster::concrete_name;
use crate::frameworks::foundation::collection::release_all;
use crate::frameworks::foundation::dictionary::new_dictionary;
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::raise;
use crate::frameworks::foundation::set::{new_set, set_items};
use crate::frameworks::foundation::string::{new_string, string_constant, string_value};
use crate::machine::abi::Places;
use crate::machine::{CStr, Machine, Ptr, Result, Shape, Stop};
use crate::objc::{self, Class, ClassBuilder, Id, Sel, extend_class, send};

const NEW: u64 = 1;
const OLD: u64 = 2;
const INITIAL: u64 = 4;
const PRIOR: u64 = 8;
const KIND_SETTING: i64 = 1;

type Link = (Id, String);

#[derive(Clone)]
struct Observation {
    object: Id,
    path: String,
    observer: Id,
    options: u64,
    context: Ptr<()>,
    links: Vec<Link>,
    /// Owned: the old value of each change that has begun.
    pending: Vec<Id>,
}

#[derive(Clone, Default)]
struct Observations {
    next: u64,
    all: OrdMap<u64, Observation>,
    watchers: OrdSet<(Link, u64)>,
    /// From a class to its notifying subclass, and from that to itself.
    subclasses: OrdMap<Class, Class>,
}

fn state(m: &mut Machine) -> &mut Observations {
    m.state_mut()
}

/// Newest first, which is the order of notification.
fn watchers(m: &Machine, link: Link) -> Vec<u64> {
    let found = m
        .state::<Observations>()
        .map(|state| state.watchers.range((link.clone(), 0)..=(link, u64::MAX)));
    found
        .into_iter()
        .flatten()
        .map(|(_, id)| *id)
        .rev()
        .collect()
}

fn add_method<S>(
    m: &mut Machine,
    class: Class,
    selector: Sel,
    types: CStr,
    function: impl crate::machine::HostFunction<S>,
) -> Result<()> {
    let imp = m.add_function(
        format!("-[{} {}]", class.name(m)?, selector.name(m)?),
        function,
    )?;
    runtime_call::<bool>(m, "class_addMethod", (class, selector, imp, types)).map(drop)
}

fn notifying_subclass(m: &mut Machine, class: Class) -> Result<Class> {
    if let Some(&subclass) = state(m).subclasses.get(&class) {
        return Ok(subclass);
    }
    let name = m.static_c_str(format!("NSKVONotifying_{}", class.name(m)?).as_bytes())?;
    let subclass: Class = runtime_call(m, "objc_allocateClassPair", (class, name, 0u64))?;
    if subclass.is_nil() {
        return Err(Stop::unimplemented(format!(
            "observing a class when {} exists already",
            name.text(m)?
        )));
    }
    runtime_call::<()>(m, "objc_registerClassPair", (subclass,))?;
    let (selector, types) = (objc::selector(m, "class")?, m.static_c_str(b"#16@0:8")?);
    add_method(m, subclass, selector, types, move |_: &mut Machine| {
        Ok(class)
    })?;
    let (selector, types) = (objc::selector(m, "dealloc")?, m.static_c_str(b"v16@0:8")?);
    add_method(
        m,
        subclass,
        selector,
        types,
        move |m: &mut Machine, this: Id| {
            // The object's own `dealloc` may still remove its observers.
            objc::send_super::<()>(m, this, subclass, "dealloc", ())?;
            forget_object(m, this)
        },
    )?;
    state(m)
        .subclasses
        .extend([(class, subclass), (subclass, subclass)]);
    Ok(subclass)
}

fn forget_object(m: &mut Machine, object: Id) -> Result<()> {
    let watching: Vec<(Link, u64)> = state(m)
        .watchers
        .range(((object, String::new()), 0)..)
        .take_while(|((watched, _), _)| *watched == object)
        .cloned()
        .collect();
    for entry in watching {
        state(m).watchers.remove(&entry);
        if state(m)
            .all
            .get(&entry.1)
            .is_some_and(|observation| observation.object == object)
        {
            forget(m, entry.1)?;
        }
    }
    Ok(())
}

fn set_links(m: &mut Machine, id: u64, links: Vec<Link>) {
    let Observations { all, watchers, .. } = state(m);
    let Some(observation) = all.get_mut(&id) else {
        return;
    };
    for link in std::mem::replace(&mut observation.links, links.clone()) {
        watchers.remove(&(link, id));
    }
    watchers.extend(links.into_iter().map(|link| (link, id)));
}

fn forget(m: &mut Machine, id: u64) -> Result<()> {
    set_links(m, id, Vec::new());
    state(m)
        .all
        .remove(&id)
        .map_or(Ok(()), |observation| release_all(m, &observation.pending))
}

fn notifying_setter(
    m: &mut Machine,
    (subclass, key): (Class, &str),
    boxable: &Boxable,
    this: Id,
    setter: Sel,
) -> Result<()> {
    let (mut places, mut bytes) = (Places::default(), vec![0; boxable.shape.size() as usize]);
    let [_, _, place] =
        [Shape::POINTER, Shape::POINTER, boxable.shape].map(|shape| places.next(shape));
    m.read_place(place, boxable.shape, &mut bytes)?;
    let (key, class) = (new_string(m, key)?, subclass.superclass(m)?);
    let original = runtime_call(m, "class_getMethodImplementation", (class, setter))?;
    changing(m, this, key, |m| {
        boxable.set(m, original, this, setter, &bytes)
    })
}

fn notifies_automatically(m: &mut Machine, object: Id, key: Id) -> Result<bool> {
    let class: Class = send(m, object, "class", ())?;
    send(m, class, "automaticallyNotifiesObserversForKey:", (key,))
}

fn intercept(m: &mut Machine, object: Id, key: &str) -> Result<()> {
    let is_cluster_member = [&b"__"[..], b"NSConstant"]
        .iter()
        .any(|prefix| concrete_name(m, object).is_ok_and(|name| name.starts_with(prefix)));
    if is_cluster_member || object.is_tagged() || object.is_class(m)? {
        return Ok(());
    }
    let subclass = notifying_subclass(m, object.class(m)?)?;
    runtime_call::<Class>(m, "object_setClass", (object, subclass))?;
    let name = new_string(m, key)?;
    if notifies_automatically(m, object, name)?
        && let Some((setter, boxable)) = find_accessor(m, subclass, &setter_names(key), true)?
        && subclass.own_method(m, setter)?.is_none()
        && let Some(method) = subclass.method(m, setter)?
    {
        let key = key.to_owned();
        add_method(
            m,
            subclass,
            setter,
            method.types(m)?,
            move |m: &mut Machine, this: Id, setter: Sel| {
                notifying_setter(m, (subclass, &key), &boxable, this, setter)
            },
        )?;
    }
    Ok(())
}

fn find_links(m: &mut Machine, object: Id, path: &str, links: &mut Vec<Link>) -> Result<()> {
    m.check_host_stack()?;
    if object.is_nil() {
        return Ok(());
    }
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    let (link, name) = ((object, key.to_owned()), new_string(m, key)?);
    if !links.contains(&link) {
        links.push(link);
        intercept(m, object, key)?;
        let class: Class = send(m, object, "class", ())?;
        let affecting = send(m, class, "keyPathsForValuesAffectingValueForKey:", (name,))?;
        for path in set_items(m, affecting)? {
            string_value(m, path).and_then(|path| find_links(m, object, &path, links))?;
        }
    }
    match rest {
        "" => Ok(()),
        _ => send(m, object, "valueForKey:", (name,))
            .and_then(|next| find_links(m, next, rest, links)),
    }
}

fn relink(m: &mut Machine, id: u64, observation: &Observation) -> Result<()> {
    let mut links = Vec::new();
    find_links(m, observation.object, &observation.path, &mut links)
        .map(|()| set_links(m, id, links))
}

/// Nil unless the observer asked for this value.
fn value(m: &mut Machine, observation: &Observation, option: u64) -> Result<Id> {
    if observation.options & option == 0 {
        return Ok(Id::NIL);
    }
    let path = new_string(m, &observation.path)?;
    send(m, observation.object, "valueForKeyPath:", (path,)).and_then(|value| or_null(m, value))
}

fn notify(m: &mut Machine, observation: &Observation, details: &[(&str, Id)]) -> Result<()> {
    let mut change = vec![(
        new_string(m, "kind")?,
        new_number(m, Number::Int(KIND_SETTING))?,
    )];
    for &(key, value) in details.iter().filter(|(_, value)| !value.is_nil()) {
        change.push((new_string(m, key)?, value));
    }
    let arguments = (
        new_string(m, &observation.path)?,
        observation.object,
        new_dictionary(m, &change)?,
        observation.context,
    );
    send(
        m,
        observation.observer,
        "observeValueForKeyPath:ofObject:change:context:",
        arguments,
    )
}

fn will_change(m: &mut Machine, this: Id, key: Id) -> Result<()> {
    let key = string_value(m, key)?;
    for id in watchers(m, (this, key)) {
        let Some(observation) = state(m).all.get(&id).cloned() else {
            continue;
        };
        let old = value(m, &observation, OLD).and_then(|old| objc::retain(m, old))?;
        state(m)
            .all
            .get_mut(&id)
            .into_iter()
            .for_each(|observation| observation.pending.push(old));
        if observation.options & PRIOR != 0 {
            let yes = new_number(m, Number::Bool(true))?;
            notify(
                m,
                &observation,
                &[("old", old), ("notificationIsPrior", yes)],
            )?;
        }
    }
    Ok(())
}

fn did_change(m: &mut Machine, this: Id, key: Id) -> Result<()> {
    let key = string_value(m, key)?;
    for id in watchers(m, (this, key)) {
        let begun = state(m)
            .all
            .get_mut(&id)
            .and_then(|observation| Some((observation.pending.pop()?, observation.clone())));
        let Some((old, observation)) = begun else {
            continue;
        };
        relink(m, id, &observation)?;
        let new = value(m, &observation, NEW)?;
        notify(m, &observation, &[("new", new), ("old", old)])?;
        objc::release(m, old)?;
    }
    Ok(())
}

/// Runs `change` between the two notifications, if the key is observed.
pub fn changing(
    m: &mut Machine,
    this: Id,
    key: Id,
    change: impl FnOnce(&mut Machine) -> Result<()>,
) -> Result<()> {
    let is_observed = m.state::<Observations>().is_some()
        && crate::frameworks::foundation::string::is_string(m, key)?
        && {
            let name = string_value(m, key)?;
            !watchers(m, (this, name)).is_empty() && notifies_automatically(m, this, key)?
        };
    if !is_observed {
        return change(m);
    }
    send::<()>(m, this, "willChangeValueForKey:", (key,))?;
    change(m)?;
    send(m, this, "didChangeValueForKey:", (key,))
}

fn add_observer(
    m: &mut Machine,
    object: Id,
    observer: Id,
    path: Id,
    options: u64,
    context: Ptr<()>,
) -> Result<()> {
    let observation = Observation {
        object,
        path: string_value(m, path)?,
        observer,
        options,
        context,
        links: Vec::new(),
        pending: Vec::new(),
    };
    let id = state(m).next;
    state(m).next += 1;
    state(m).all.insert(id, observation.clone());
    relink(m, id, &observation)?;
    if options & INITIAL == 0 {
        return Ok(());
    }
    value(m, &observation, NEW).and_then(|new| notify(m, &observation, &[("new", new)]))
}

fn remove_observer(
    m: &mut Machine,
    this: Id,
    observer: Id,
    path: Id,
    context: Option<Ptr<()>>,
) -> Result<()> {
    let path = string_value(m, path)?;
    for id in watchers(
        m,
        (this, path.split('.').next().unwrap_or_default().to_owned()),
    ) {
        if state(m).all.get(&id).is_some_and(|found| {
            (found.object, found.observer, &found.path) == (this, observer, &path)
                && context.is_none_or(|context| context == found.context)
        }) {
            return forget(m, id);
        }
    }
    let mut shown = |object: Id| {
        Ok::<_, Stop>(format!(
            "<{} {:#x}>",
            send::<Class>(m, object, "class", ())?
                .name(m)
                .unwrap_or_default(),
            object.0
        ))
    };
    let reason = format!(
        "Cannot remove an observer {} for the key path \"{path}\" from {} because it is not registered as an observer.",
        shown(observer)?,
        shown(this)?
    );
    Err(raise(m, "NSRangeException", reason))
}

/// What the class method named `prefix` and the key answers, if there is one.
fn ask<R: crate::machine::Passed>(
    m: &mut Machine,
    class: Class,
    prefix: &str,
    key: Id,
) -> Result<Option<R>> {
    let name = format!("{prefix}{}", capitalized(&string_value(m, key)?));
    find_method(m, class.metaclass(m)?, &[name])?
        .map(|(selector, _)| objc::send_selector(m, class.into(), selector, ()))
        .transpose()
}

fn describe(c: &mut ClassBuilder) {
    c.class_method(
        "automaticallyNotifiesObserversForKey:",
        |m: &mut Machine, class: Class, key: Id| {
            Ok(ask(m, class, "automaticallyNotifiesObserversOf", key)?.unwrap_or(true))
        },
    );
    c.class_method(
        "keyPathsForValuesAffectingValueForKey:",
        |m: &mut Machine, class: Class, key: Id| {
            ask(m, class, "keyPathsForValuesAffecting", key)?.map_or_else(|| new_set(m, &[]), Ok)
        },
    );
    c.method("addObserver:forKeyPath:options:context:", add_observer);
    c.method(
        "removeObserver:forKeyPath:",
        |m: &mut Machine, this: Id, observer: Id, path: Id| {
            remove_observer(m, this, observer, path, None)
        },
    );
    c.method(
        "removeObserver:forKeyPath:context:",
        |m: &mut Machine, this: Id, observer: Id, path: Id, context: Ptr<()>| {
            remove_observer(m, this, observer, path, Some(context))
        },
    );
    c.method("willChangeValueForKey:", will_change);
    c.method("didChangeValueForKey:", did_change);
    c.method("observeValueForKeyPath:ofObject:change:context:", |m: &mut Machine, this: Id, path: Id, _: Id, _: Id, _: Ptr<()>| -> Result<()> {
        let (class, path) = (this.class(m)?.name(m)?, string_value(m, path)?);
        let reason = format!("<{class}: {:#x}>: An -observeValueForKeyPath:ofObject:change:context: message was received but not handled.\nKey path: {path}", this.0);
        Err(raise(m, "NSInternalInconsistencyException", reason))
    });
}

pub fn exports(e: &mut Exports) {
    extend_class(e, "NSObject", describe);
    for (symbol, text) in [
        ("NSKeyValueChangeKindKey", "kind"),
        ("NSKeyValueChangeNewKey", "new"),
        ("NSKeyValueChangeOldKey", "old"),
        ("NSKeyValueChangeIndexesKey", "indexes"),
        (
            "NSKeyValueChangeNotificationIsPriorKey",
            "notificationIsPrior",
        ),
    ] {
        string_constant(e, symbol, text);
    }
}
