//! The subclass that an object belongs to while it is observed, whose mutators notify.

use super::changes::{Change, announce, changing, notifies_automatically};
use super::{Observations, forget_object, has_watchers, state, watched};
use crate::frameworks::foundation::collection::cluster::concrete_name;
use crate::frameworks::foundation::key_value::boxing::Boxable;
use crate::frameworks::foundation::key_value::mutators::{MUTATORS, Mutator};
use crate::frameworks::foundation::key_value::{find_accessor, find_method, runtime_call};
use crate::frameworks::foundation::string::new_string;
use crate::machine::abi::Places;
use crate::machine::{CStr, HostFunction, Machine, Result, Shape, Stop};
use crate::objc::{self, Class, Id, Sel, send};

const DICTIONARY: &str = "__NSDictionaryM";

fn add_method<S>(
    m: &mut Machine,
    class: Class,
    selector: Sel,
    types: CStr,
    function: impl HostFunction<S>,
) -> Result<()> {
    let imp = m.add_function(
        format!("-[{} {}]", class.name(m)?, selector.name(m)?),
        function,
    )?;
    runtime_call::<bool>(m, "class_addMethod", (class, selector, imp, types)).map(drop)
}

fn add_named<S>(
    m: &mut Machine,
    class: Class,
    name: &str,
    types: &[u8],
    function: impl HostFunction<S>,
) -> Result<()> {
    let (selector, types) = (objc::selector(m, name)?, m.static_c_str(types)?);
    add_method(m, class, selector, types, function)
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

    // It asks the original class, and so passes over any `-class` of that.
    add_named(m, subclass, "class", b"#16@0:8", move |m: &mut Machine| {
        send::<Class>(m, class, "class", ())
    })?;
    add_named(
        m,
        subclass,
        "dealloc",
        b"v16@0:8",
        move |m: &mut Machine, this: Id| {
            // The object's own `dealloc` may still remove its observers.
            objc::send_super::<()>(m, this, subclass, "dealloc", ())?;
            forget_object(m, this)
        },
    )?;
    add_named(m, subclass, "_isKVOA", b"B16@0:8", |_: &mut Machine| {
        Ok(true)
    })?;
    if class.name(m)? == DICTIONARY {
        intercept_entries(m, subclass)?;
    }
    state(m)
        .subclasses
        .extend([(class, subclass), (subclass, subclass)]);
    Ok(subclass)
}

/// The class that the object has when it is not observed.
pub fn original_class(m: &Machine, object: Id) -> Result<Class> {
    let class = object.class(m)?;
    match m
        .state::<Observations>()
        .and_then(|state| state.subclasses.get(&class))
    {
        Some(&subclass) if subclass == class => class.superclass(m),
        _ => Ok(class),
    }
}

/// A class that the program has put in place meanwhile stays.
pub fn restore(m: &mut Machine, object: Id) -> Result<()> {
    let original = original_class(m, object)?;
    if original != object.class(m)? {
        runtime_call::<Class>(m, "object_setClass", (object, original))?;
    }
    Ok(())
}

/// Whether a dictionary's primitive methods notify.
pub fn notifies_of_entries(m: &Machine, dictionary: Id) -> Result<bool> {
    let original = original_class(m, dictionary)?;
    Ok(original != dictionary.class(m)? && original.name(m)? == DICTIONARY)
}

fn intercept_entries(m: &mut Machine, subclass: Class) -> Result<()> {
    const SET: &str = "setObject:forKey:";
    const REMOVE: &str = "removeObjectForKey:";
    const CLEAR: &str = "removeAllObjects";
    add_named(
        m,
        subclass,
        SET,
        b"v32@0:8@16@24",
        move |m: &mut Machine, this: Id, _: Sel, value: Id, key: Id| {
            let set =
                |m: &mut Machine| objc::send_super::<()>(m, this, subclass, SET, (value, key));
            match value {
                Id::NIL => set(m),
                _ => changing(m, this, key, Change::Setting, set),
            }
        },
    )?;
    add_named(
        m,
        subclass,
        REMOVE,
        b"v24@0:8@16",
        move |m: &mut Machine, this: Id, _: Sel, key: Id| {
            changing(m, this, key, Change::Setting, |m| {
                objc::send_super(m, this, subclass, REMOVE, (key,))
            })
        },
    )?;
    add_named(
        m,
        subclass,
        CLEAR,
        b"v16@0:8",
        move |m: &mut Machine, this: Id| {
            for key in watched(m, this)
                .map(|entry| entry.0.to_owned())
                .collect::<Vec<_>>()
            {
                let key = new_string(m, &key)?;
                if !send::<Id>(m, this, "objectForKey:", (key,))?.is_nil() {
                    send::<()>(m, this, REMOVE, (key,))?;
                }
            }
            objc::send_super::<()>(m, this, subclass, CLEAR, ())
        },
    )
}

fn notifying_setter(
    m: &mut Machine,
    (subclass, key): (Class, &str),
    boxable: &Boxable,
    this: Id,
    setter: Sel,
) -> Result<()> {
    let (mut places, mut bytes) = (Places::default(), boxable.room());
    let [_, _, place] =
        [Shape::POINTER, Shape::POINTER, boxable.shape].map(|shape| places.next(shape));
    m.read_place(place, boxable.shape, &mut bytes)?;
    let original = objc::implementation_or_forward(m, subclass.superclass(m)?, setter)?;
    let set = |m: &mut Machine| boxable.set(m, original.0, this, setter, &bytes);
    // The class was asked whether it notifies of this key before the setter was replaced.
    match has_watchers(m, this, key) {
        true => new_string(m, key).and_then(|key| announce(m, this, key, Change::Setting, set)),
        false => set(m),
    }
}

/// The types of a method that the subclass inherits and has yet to override.
fn inherited_types(m: &mut Machine, subclass: Class, selector: Sel) -> Result<Option<CStr>> {
    match subclass.method(m, selector)? {
        Some(method) if subclass.own_method(m, selector)?.is_none() => method.types(m).map(Some),
        _ => Ok(None),
    }
}

fn intercept_mutator(m: &mut Machine, subclass: Class, key: &str, mutator: Mutator) -> Result<()> {
    let Some((selector, _)) = find_method(m, subclass, mutator.name(key))? else {
        return Ok(());
    };
    let Some(types) = inherited_types(m, subclass, selector)? else {
        return Ok(());
    };
    let key = key.to_owned();
    add_method(
        m,
        subclass,
        selector,
        types,
        move |m: &mut Machine, this: Id, _: Sel, first: u64, second: u64| {
            let (name, change) = (new_string(m, &key)?, mutator.change(m, [first, second])?);
            let class = subclass.superclass(m)?;
            changing(m, this, name, change, |m| {
                mutator.call(m, this, class, &key, [first, second])
            })
        },
    )
}

pub fn intercept(m: &mut Machine, object: Id, key: &str) -> Result<()> {
    let name = concrete_name(m, object)?;
    let is_cluster_member = name.starts_with(b"__") || name.starts_with(b"NSConstant");
    if is_cluster_member && name != DICTIONARY.as_bytes()
        || object.is_tagged()
        || object.is_class(m)?
    {
        return Ok(());
    }
    let subclass = notifying_subclass(m, object.class(m)?)?;
    runtime_call::<Class>(m, "object_setClass", (object, subclass))?;
    if state(m)
        .intercepted
        .insert((subclass, key.into()))
        .is_some()
    {
        return Ok(());
    }
    let name = new_string(m, key)?;
    if notifies_of_entries(m, object)? || !notifies_automatically(m, object, name)? {
        return Ok(());
    }
    if let Some(accessor) = find_accessor(m, subclass, key, true)?
        && let Some(types) = inherited_types(m, subclass, accessor.selector)?
    {
        let key = key.to_owned();
        add_method(
            m,
            subclass,
            accessor.selector,
            types,
            move |m: &mut Machine, this: Id, setter: Sel| {
                notifying_setter(m, (subclass, &key), &accessor.boxable, this, setter)
            },
        )?;
    }
    let may_resolve = objc::has_resolver(m, subclass)?;
    for mutator in MUTATORS {
        // Few keys have any, and a search that fails is slow.
        if may_resolve || objc::find_selector(m, mutator.name(key).as_bytes()).is_some() {
            intercept_mutator(m, subclass, key, mutator)?;
        }
    }
    Ok(())
}
