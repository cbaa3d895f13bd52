//! Decodes the graph of objects in a keyed archive.

mod methods;

use std::rc::Rc;

use plist::{Dictionary, Value};
use rustc_hash::FxHashMap;

use super::{NULL, shared_table, supports_secure_coding};
use crate::dyld;
use crate::frameworks::foundation::inquiries::{note_allowed_classes, note_missing_field};
use crate::frameworks::foundation::property_list::{Mutability, to_object, uid_of};
use crate::frameworks::foundation::raise;
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::frameworks::support::delegate::{ask, responds, tell};
use crate::frameworks::support::failure::format_error;
use crate::frameworks::support::objects;
use crate::frameworks::support::text::{new_strings, record_get};
use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, Class, Id, send};

pub use methods::exports;

pub const EXCEPTION: &str = "NSInvalidUnarchiveOperationException";
pub const READ_CORRUPT: i64 = 4864;
pub const PROPERTY_LIST_CLASSES: [&str; 3] = ["NSArray", "NSDictionary", "NSDate"];

objc::state!(
    struct Unarchiver {
        /// Keeps what has been decoded alive.
        #[strong]
        decoded: Id,
        #[strong]
        error: Id,
        #[strong]
        classes: Id,
        /// Not retained.
        delegate: Id,
        #[host]
        reader: Reader,
    }
);

const SHARED_CLASSES: &str = "NSKeyedUnarchiver classes";

#[derive(Clone, Default)]
struct Reader {
    objects: Rc<[Value]>,
    top: Rc<Dictionary>,
    decoded: FxHashMap<usize, Id>,
    /// The index of each object that is being decoded, and how many unkeyed values it has read.
    open: Vec<(usize, u64)>,
    top_unkeyed_count: u64,
    allowed: Vec<Id>,
    is_secure: bool,
    /// Rather than raise.
    sets_error: bool,
}

impl Reader {
    fn container(&self) -> Option<&Dictionary> {
        match self.open.last() {
            Some(&(index, _)) => self.objects.get(index)?.as_dictionary(),
            None => Some(&self.top),
        }
    }
}

fn reader(m: &mut Machine, this: Id) -> &mut Reader {
    Unarchiver::reader.get_mut(m, this)
}

/// The value in the object that is being decoded; none once decoding has failed.
pub fn get(m: &mut Machine, this: Id, key: &str) -> Result<Option<Value>> {
    if !objects::is_kind_of(m, this, "NSKeyedUnarchiver")? {
        return Err(Stop::unimplemented(
            "decoding Foundation's values with a coder other than NSKeyedUnarchiver",
        ));
    }
    if m.logs_comparisons()
        && let Some(fields) = reader(m, this).container()
        && !fields.contains_key(key)
    {
        let keys = Vec::from_iter(fields.keys().cloned());
        note_missing_field(m, &keys, key);
    }
    let is_sound = Unarchiver::error.get(m, this)?.is_nil();
    Ok(reader(m, this)
        .container()
        .filter(|_| is_sound)
        .and_then(|container| container.get(key))
        .cloned())
}

fn fail_with_error(m: &mut Machine, this: Id, error: Id) -> Result<()> {
    if !reader(m, this).sets_error {
        let user_info = send(m, error, "userInfo", ())?;
        let reason = record_get(m, user_info, "NSDebugDescription")
            .and_then(|text| string_value(m, text))?;
        return Err(raise(m, EXCEPTION, reason));
    }
    match Unarchiver::error.get(m, this)? {
        Id::NIL => Unarchiver::error.set(m, this, error),
        _ => Ok(()),
    }
}

/// Raises, or notes the error and gives nil or zero.
pub fn fail<T: Default>(m: &mut Machine, this: Id, problem: &str) -> Result<T> {
    let error = format_error(m, READ_CORRUPT, problem)?;
    fail_with_error(m, this, error).map(|()| T::default())
}

/// Says what a reference back to the object being decoded is to give. With nil it is decoded anew.
pub fn note_identity(m: &mut Machine, this: Id, object: Id) {
    let reader = reader(m, this);
    match reader.open.last() {
        Some(&(index, _)) if object.is_nil() => reader.decoded.remove(&index),
        Some(&(index, _)) => reader.decoded.insert(index, object),
        None => None,
    };
}

/// The object that a value refers to. `key` names it in errors.
pub fn decode(m: &mut Machine, this: Id, reference: &Value, key: &str) -> Result<Id> {
    m.check_host_stack()?;
    let objects = reader(m, this).objects.clone();
    let found =
        uid_of(reference).and_then(|index| Some((index as usize, objects.get(index as usize)?)));
    let Some((index, value)) = found else {
        return fail(m, this, &format!("value for key ({key}) is not an object"));
    };
    if value.as_string() == Some(NULL) || !Unarchiver::error.get(m, this)?.is_nil() {
        return Ok(Id::NIL);
    }
    let class = match value {
        Value::Dictionary(entries) => match checked_class(m, this, entries, key)? {
            Class::NIL => return Ok(Id::NIL),
            class => Some(class),
        },
        Value::Array(_) | Value::Uid(_) => {
            return fail(m, this, &format!("value for key ({key}) is not an object"));
        }
        _ => None,
    };
    if let Some(&object) = reader(m, this).decoded.get(&index) {
        return Ok(object);
    }
    let object = match class {
        Some(class) => instantiate(m, this, class, index)?,
        None => to_object(m, value, Mutability::None)?,
    };
    let object = offer_to_delegate(m, this, object)?;
    reader(m, this).decoded.insert(index, object);
    if !object.is_nil() {
        send::<()>(
            m,
            Unarchiver::decoded.get(m, this)?,
            "addObject:",
            (object,),
        )?;
    }
    Ok(object)
}

/// What the delegate puts in the place of a decoded object.
fn offer_to_delegate(m: &mut Machine, this: Id, object: Id) -> Result<Id> {
    const DID_DECODE: &str = "unarchiver:didDecodeObject:";
    let delegate = Unarchiver::delegate.get(m, this)?;
    if !responds(m, delegate, DID_DECODE)? {
        return Ok(object);
    }
    // The method consumes its argument, and gives its result retained.
    let owned = objc::retain(m, object)?;
    let chosen: Id = send(m, delegate, DID_DECODE, (this, owned))?;
    if chosen.is_nil() {
        return Ok(object);
    }
    if chosen != object {
        tell(
            m,
            delegate,
            "unarchiver:willReplaceObject:withObject:",
            (this, object, chosen),
        )?;
    }
    objc::autorelease(m, chosen)
}

/// The key of the next value that was encoded without one.
pub fn next_key(m: &mut Machine, this: Id) -> String {
    let reader = reader(m, this);
    let count = reader
        .open
        .last_mut()
        .map_or(&mut reader.top_unkeyed_count, |open| &mut open.1);
    *count += 1;
    format!("${}", *count - 1)
}

fn instantiate(m: &mut Machine, this: Id, class: Class, index: usize) -> Result<Id> {
    if reader(m, this)
        .open
        .iter()
        .filter(|open| open.0 == index)
        .count()
        > 1
    {
        return fail(m, this, "an immutable object contains itself");
    }
    let object: Id = send(m, class, "alloc", ())?;
    reader(m, this).open.push((index, 0));
    note_identity(m, this, object);
    let outcome = send::<Id>(m, object, "initWithCoder:", (this,));
    note_identity(m, this, Id::NIL);
    reader(m, this).open.pop();
    let object = send(m, outcome?, "awakeAfterUsingCoder:", (this,))?;
    objc::autorelease(m, object)
}

fn class_record<'a>(objects: &'a [Value], entries: &Dictionary) -> Option<&'a Dictionary> {
    objects
        .get(uid_of(entries.get("$class")?)? as usize)?
        .as_dictionary()
}

fn class_name<'a>(objects: &'a [Value], entries: &Dictionary) -> Option<&'a str> {
    class_record(objects, entries)?
        .get("$classname")?
        .as_string()
}

/// Whether the object being decoded was archived as one of Foundation's mutable classes.
pub fn is_mutable(m: &mut Machine, this: Id) -> bool {
    let reader = &*reader(m, this);
    let name = reader
        .container()
        .and_then(|entries| class_name(&reader.objects, entries));
    name.is_some_and(|name| name.starts_with("NSMutable"))
}

fn class_named(m: &mut Machine, this: Id, name: &str) -> Result<Class> {
    for table in [
        Unarchiver::classes.get(m, this)?,
        shared_table(m, SHARED_CLASSES)?,
    ] {
        match record_get(m, table, name)? {
            Id::NIL => {}
            class => return Ok(Class(class.0)),
        }
    }
    let (find, name) = (
        dyld::system_symbol(m, "NSClassFromString")?,
        new_string(m, name)?,
    );
    let class: Class = m.call(find, (name,))?;
    send(m, class, "classForKeyedUnarchiver", ())
}

/// Nil, after failing, for a class that is unknown or that secure coding forbids.
fn checked_class(m: &mut Machine, this: Id, entries: &Dictionary, key: &str) -> Result<Class> {
    let objects = reader(m, this).objects.clone();
    let Some(name) = class_name(&objects, entries) else {
        return fail(m, this, "missing class information for object");
    };
    let mut class = class_named(m, this, name)?;
    if class.is_nil() {
        let lineage =
            class_record(&objects, entries).and_then(|record| record.get("$classes")?.as_array());
        let lineage = new_strings(
            m,
            lineage.into_iter().flatten().filter_map(Value::as_string),
        )?;
        let (delegate, name) = (Unarchiver::delegate.get(m, this)?, new_string(m, name)?);
        let selector = "unarchiver:cannotDecodeObjectOfClassName:originalClasses:";
        class = ask(m, delegate, selector, (this, name, lineage))?.unwrap_or(Class::NIL);
    }
    if class.is_nil() {
        return fail(
            m,
            this,
            &format!(
                "*** -[NSKeyedUnarchiver decodeObjectForKey:]: cannot decode object of class ({name}) for key ({key}) because no class named \"{name}\" was found; the class needs to be defined in source code or linked in from a library (ensure the class is part of the correct target). If the class was renamed, use setClassName:forClass: to add a class translation mapping to NSKeyedUnarchiver"
            ),
        );
    }
    if !reader(m, this).is_secure {
        return Ok(class);
    }
    let mut names = Vec::new();
    let implied = [
        objects::class(m, "NSString")?.into(),
        objects::class(m, "NSData")?.into(),
    ];
    let allowed = reader(m, this).allowed.clone();
    for candidate in allowed.iter().chain(&implied) {
        if send(m, class, "isSubclassOfClass:", (*candidate,))? {
            return match supports_secure_coding(m, class)? {
                true => Ok(class),
                false => fail(
                    m,
                    this,
                    &format!(
                        "This decoder will only decode classes that adopt NSSecureCoding. Class '{name}' does not adopt it."
                    ),
                ),
            };
        }
        names.push(format!("'{}'", Class(candidate.0).name(m)?));
    }
    let names = names[..allowed.len()].join(", ");
    fail(
        m,
        this,
        &format!(
            "value for key '{key}' was of unexpected class '{name}'. Allowed classes are: {{({names})}}"
        ),
    )
}

/// With no classes given, those of the enclosing call hold.
pub fn decode_key(m: &mut Machine, this: Id, key: &str, classes: Option<Vec<Id>>) -> Result<Id> {
    note_allowed_classes(m, key, classes.as_deref());
    let Some(reference) = get(m, this, key)? else {
        return Ok(Id::NIL);
    };
    let outer = classes.map(|classes| std::mem::replace(&mut reader(m, this).allowed, classes));
    let object = decode(m, this, &reference, key);
    if let Some(outer) = outer {
        reader(m, this).allowed = outer;
    }
    object.inspect(|&object| objc::inquiries::note_value(m, key, object))
}

pub fn classes_named(m: &mut Machine, names: &[&'static str]) -> Result<Vec<Id>> {
    names
        .iter()
        .map(|name| objects::class(m, name).map(Id::from))
        .collect()
}

/// [`decode_key`], allowing these classes beside those of the enclosing call.
pub fn decode_also(m: &mut Machine, this: Id, key: &str, names: &[&'static str]) -> Result<Id> {
    if get(m, this, key)?.is_none() {
        return Ok(Id::NIL);
    }
    let mut classes = classes_named(m, names)?;
    classes.extend(&reader(m, this).allowed);
    decode_key(m, this, key, Some(classes))
}
