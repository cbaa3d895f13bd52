//! NSKeyedUnarchiver.

use std::rc::Rc;

use plist::{Dictionary, Value};
use rustc_hash::FxHashMap;

use super::{NULL, ROOT_KEY, VERSION, escaped_key, shared_table, supports_secure_coding};
use crate::dyld::{self, Exports};
use crate::foundation::array::new_mutable_array;
use crate::foundation::cluster::{self, construct, discard, misuse};
use crate::foundation::data::{data_bytes, new_data};
use crate::foundation::dictionary::new_mutable_dictionary;
use crate::foundation::failure::{format_error, reporting};
use crate::foundation::fields::{Field, dispose_fields, record_get, record_set};
use crate::foundation::number::Number;
use crate::foundation::property_list::{Mutability, number_of, parse, to_object, uid_of};
use crate::foundation::raise;
use crate::foundation::set::set_items;
use crate::foundation::string::{new_string, string_value};
use crate::machine::{Machine, Passed, Ptr, Result, Stop};
use crate::objc::{self, Class, ClassBuilder, Id, define_class, send};

const EXCEPTION: &str = "NSInvalidUnarchiveOperationException";
const READ_CORRUPT: i64 = 4864;
const VALUE_NOT_FOUND: i64 = 4865;
/// Keeps what has been decoded alive.
const DECODED: Field = Field(0);
const ERROR: Field = Field(1);
const CLASSES: Field = Field(2);
const SHARED_CLASSES: &str = "NSKeyedUnarchiver classes";
const PROPERTY_LIST_CLASSES: [&str; 3] = ["NSArray", "NSDictionary", "NSDate"];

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

#[derive(Clone, Default)]
struct Readers(FxHashMap<Id, Reader>);

fn reader(m: &mut Machine, this: Id) -> &mut Reader {
    m.state_mut::<Readers>().0.entry(this).or_default()
}

pub fn exports(e: &mut Exports) {
    define_class(e, "NSKeyedUnarchiver", Some("NSCoder"), |c| {
        describe_life(c);
        describe_shortcuts(c);
        describe_objects(c);
        describe_scalars(c);
    });
}

/// The value in the object that is being decoded; none once decoding has failed.
pub fn get(m: &mut Machine, this: Id, key: &str) -> Result<Option<Value>> {
    if !cluster::is_kind_of(m, this, "NSKeyedUnarchiver")? {
        return Err(Stop::unimplemented(
            "decoding Foundation's values with a coder other than NSKeyedUnarchiver",
        ));
    }
    let is_sound = ERROR.get(m, this)?.is_nil();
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
    match ERROR.get(m, this)? {
        Id::NIL => ERROR.set(m, this, error),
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
    if value.as_string() == Some(NULL) || !ERROR.get(m, this)?.is_nil() {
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
    reader(m, this).decoded.insert(index, object);
    if !object.is_nil() {
        send::<()>(m, DECODED.get(m, this)?, "addObject:", (object,))?;
    }
    Ok(object)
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

fn class_name<'a>(objects: &'a [Value], entries: &Dictionary) -> Option<&'a str> {
    let record = objects.get(uid_of(entries.get("$class")?)? as usize)?;
    record.as_dictionary()?.get("$classname")?.as_string()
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
    for table in [CLASSES.get(m, this)?, shared_table(m, SHARED_CLASSES)?] {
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
    let class = class_named(m, this, name)?;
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
        cluster::class(m, "NSString")?.into(),
        cluster::class(m, "NSData")?.into(),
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
    let Some(reference) = get(m, this, key)? else {
        return Ok(Id::NIL);
    };
    let outer = classes.map(|classes| std::mem::replace(&mut reader(m, this).allowed, classes));
    let object = decode(m, this, &reference, key);
    if let Some(outer) = outer {
        reader(m, this).allowed = outer;
    }
    object
}

pub fn classes_named(m: &mut Machine, names: &[&'static str]) -> Result<Vec<Id>> {
    names
        .iter()
        .map(|name| cluster::class(m, name).map(Id::from))
        .collect()
}

fn initialize(m: &mut Machine, this: Id, data: Id, is_secure: bool, out: Ptr<Id>) -> Result<Id> {
    let bytes = data_bytes(m, data)?;
    let root = reporting(m, Ptr::NULL, |m| {
        parse(m, &bytes).map(|(root, _)| root.into_dictionary())
    })?;
    let parts = root.and_then(|mut root| {
        (root.get("$version")?.as_unsigned_integer()? == VERSION).then_some(())?;
        Some((
            root.remove("$objects")?.into_array()?,
            root.remove("$top")?.into_dictionary()?,
        ))
    });
    let Some((objects, top)) = parts else {
        if !is_secure {
            return Err(misuse(
                m,
                "NSInvalidArgumentException",
                this,
                "initForReadingWithData:",
                "incomprehensible archive",
            ));
        }
        let error = format_error(
            m,
            READ_CORRUPT,
            "*** -[NSKeyedUnarchiver _initForReadingFromData:error:throwLegacyExceptions:]: incomprehensible archive",
        )?;
        out.write_unless_null(m, error)?;
        return discard(m, this);
    };
    *reader(m, this) = Reader {
        objects: objects.into(),
        top: top.into(),
        is_secure,
        sets_error: is_secure,
        ..Reader::default()
    };
    let (decoded, classes) = (new_mutable_array(m, &[])?, new_mutable_dictionary(m, &[])?);
    DECODED.set(m, this, decoded)?;
    CLASSES.set(m, this, classes).map(|()| this)
}

fn describe_life(c: &mut ClassBuilder) {
    c.storage::<[Id; 3]>();
    c.method("dealloc", |m: &mut Machine, this: Id| {
        m.state_mut::<Readers>().0.remove(&this);
        dispose_fields(m, this, 3)
    });
    c.method(
        "initForReadingFromData:error:",
        |m: &mut Machine, this, data, out| initialize(m, this, data, true, out),
    );
    c.method("initForReadingWithData:", |m: &mut Machine, this, data| {
        initialize(m, this, data, false, Ptr::NULL)
    });
    c.method("finishDecoding", |m: &mut Machine, this: Id| {
        reader(m, this).top = Rc::default();
        Ok(())
    });
    ERROR.describe_getter(c, "error");
    c.method("failWithError:", fail_with_error);
    c.method("allowsKeyedCoding", |_: &mut Machine, _: Id| Ok(true));
    c.method("requiresSecureCoding", |m: &mut Machine, this: Id| {
        Ok(reader(m, this).is_secure)
    });
    c.method(
        "setRequiresSecureCoding:",
        |m: &mut Machine, this: Id, is_secure: bool| {
            reader(m, this).is_secure = is_secure;
            Ok(())
        },
    );
    c.method("decodingFailurePolicy", |m: &mut Machine, this: Id| {
        Ok(i64::from(reader(m, this).sets_error))
    });
    c.method(
        "setDecodingFailurePolicy:",
        |m: &mut Machine, this: Id, policy: i64| {
            reader(m, this).sets_error = policy != 0;
            Ok(())
        },
    );
    c.method(
        "setClass:forClassName:",
        |m: &mut Machine, this: Id, class: Class, name: Id| {
            string_value(m, name)
                .and_then(|name| record_set(m, CLASSES.get(m, this)?, &name, class.into()))
        },
    );
    c.class_method(
        "setClass:forClassName:",
        |m: &mut Machine, _: Class, class: Class, name: Id| {
            let (table, name) = (shared_table(m, SHARED_CLASSES)?, string_value(m, name)?);
            record_set(m, table, &name, class.into())
        },
    );
}

/// Turns any failure or exception into an error.
fn decode_top_level(
    m: &mut Machine,
    this: Id,
    key: &str,
    classes: Option<Vec<Id>>,
    out: Ptr<Id>,
) -> Result<Id> {
    let policy = std::mem::replace(&mut reader(m, this).sets_error, true);
    let outcome = objc::catch_exception(m, |m| decode_key(m, this, key, classes))?;
    reader(m, this).sets_error = policy;
    let error = match (outcome, ERROR.get(m, this)?) {
        (Ok(Id::NIL), Id::NIL) => {
            format_error(m, VALUE_NOT_FOUND, &format!("requested key: '{key}'"))?
        }
        (Ok(object), Id::NIL) => return Ok(object),
        (Err(exception), Id::NIL) => {
            let reason =
                send(m, exception, "description", ()).and_then(|text| string_value(m, text))?;
            format_error(m, READ_CORRUPT, &reason)?
        }
        (_, error) => crate::foundation::collection::retain_autorelease(m, error)?,
    };
    ERROR.set(m, this, Id::NIL)?;
    out.write_unless_null(m, error).map(|()| Id::NIL)
}

/// With no classes, coding is not secure.
fn unarchived(
    m: &mut Machine,
    class: Class,
    data: Id,
    classes: Option<Vec<Id>>,
    out: Ptr<Id>,
) -> Result<Id> {
    match construct(m, class, "initForReadingFromData:error:", (data, out))? {
        Id::NIL => Ok(Id::NIL),
        this => {
            reader(m, this).is_secure = classes.is_some();
            decode_top_level(m, this, ROOT_KEY, classes, out)
        }
    }
}

fn describe_shortcuts(c: &mut ClassBuilder) {
    fn unchecked(m: &mut Machine, class: Class, data: Id) -> Result<Id> {
        if send::<u64>(m, data, "length", ())? == 0 {
            return Ok(Id::NIL);
        }
        let this = construct(m, class, "initForReadingWithData:", (data,))?;
        decode_key(m, this, ROOT_KEY, None)
    }
    c.class_method("unarchiveObjectWithData:", unchecked);
    c.class_method(
        "unarchiveObjectWithFile:",
        |m: &mut Machine, class: Class, path: Id| {
            let data = cluster::class(m, "NSData")
                .and_then(|data| send(m, data, "dataWithContentsOfFile:", (path,)))?;
            unchecked(m, class, data)
        },
    );
    c.class_method(
        "unarchiveTopLevelObjectWithData:error:",
        |m: &mut Machine, class, data, out| unarchived(m, class, data, None, out),
    );
    c.class_method(
        "unarchivedObjectOfClass:fromData:error:",
        |m: &mut Machine, class, wanted: Class, data, out| {
            unarchived(m, class, data, Some(vec![wanted.into()]), out)
        },
    );
    c.class_method(
        "unarchivedObjectOfClasses:fromData:error:",
        |m: &mut Machine, class, wanted: Id, data, out| {
            set_items(m, wanted).and_then(|wanted| unarchived(m, class, data, Some(wanted), out))
        },
    );
    c.class_method(
        "unarchivedArrayOfObjectsOfClass:fromData:error:",
        |m: &mut Machine, class, wanted: Class, data, out| {
            let array = cluster::class(m, "NSArray")?;
            unarchived(m, class, data, Some(vec![array.into(), wanted.into()]), out)
        },
    );
}

fn describe_objects(c: &mut ClassBuilder) {
    /// From the argument that names classes.
    type Allowed = fn(&mut Machine, Id) -> Result<Vec<Id>>;
    let forms: [(&str, &str, Allowed); 2] = [
        (
            "decodeObjectOfClass:forKey:",
            "decodeTopLevelObjectOfClass:forKey:error:",
            |_, class| Ok(vec![class]),
        ),
        (
            "decodeObjectOfClasses:forKey:",
            "decodeTopLevelObjectOfClasses:forKey:error:",
            set_items,
        ),
    ];
    for (plain, top_level, allowed) in forms {
        c.method(
            plain,
            move |m: &mut Machine, this: Id, classes: Id, key: Id| {
                let (classes, key) = (allowed(m, classes)?, escaped_key(m, key)?);
                decode_key(m, this, &key, Some(classes))
            },
        );
        c.method(
            top_level,
            move |m: &mut Machine, this: Id, classes: Id, key: Id, out| {
                let (classes, key) = (allowed(m, classes)?, escaped_key(m, key)?);
                decode_top_level(m, this, &key, Some(classes), out)
            },
        );
    }
    c.method(
        "decodeArrayOfObjectsOfClass:forKey:",
        |m: &mut Machine, this: Id, class: Class, key: Id| {
            let (array, key) = (cluster::class(m, "NSArray")?, escaped_key(m, key)?);
            decode_key(m, this, &key, Some(vec![array.into(), class.into()]))
        },
    );
    c.method(
        "decodePropertyListForKey:",
        |m: &mut Machine, this: Id, key: Id| {
            let (classes, key) = (
                classes_named(m, &PROPERTY_LIST_CLASSES)?,
                escaped_key(m, key)?,
            );
            decode_key(m, this, &key, Some(classes))
        },
    );
    c.method(
        "decodeObjectForKey:",
        |m: &mut Machine, this: Id, key: Id| {
            escaped_key(m, key).and_then(|key| decode_key(m, this, &key, None))
        },
    );
    c.method(
        "decodeTopLevelObjectForKey:error:",
        |m: &mut Machine, this: Id, key: Id, out| {
            escaped_key(m, key).and_then(|key| decode_top_level(m, this, &key, None, out))
        },
    );
    c.method("decodeObject", |m: &mut Machine, this: Id| {
        let reader = reader(m, this);
        let count = reader
            .open
            .last_mut()
            .map_or(&mut reader.top_unkeyed_count, |open| &mut open.1);
        let key = format!("${count}");
        *count += 1;
        decode_key(m, this, &key, None)
    });
}

/// Zero for a missing key.
fn describe_scalar<T: Passed + Default + 'static>(
    c: &mut ClassBuilder,
    selector: &'static str,
    convert: fn(Number) -> Option<T>,
) {
    c.method(selector, move |m: &mut Machine, this: Id, key: Id| {
        let key = escaped_key(m, key)?;
        match get(m, this, &key)?.map(|value| number_of(&value).and_then(convert)) {
            None => Ok(T::default()),
            Some(Some(value)) => Ok(value),
            Some(None) => fail(m, this, &format!("*** -[NSKeyedUnarchiver {selector}]: value for key ({key}) is not a number that fits")),
        }
    });
}

fn describe_scalars(c: &mut ClassBuilder) {
    describe_scalar(c, "decodeBoolForKey:", |number| {
        Some(number.integer()? != 0)
    });
    for selector in ["decodeIntForKey:", "decodeInt32ForKey:"] {
        describe_scalar(c, selector, |number| i32::try_from(number.integer()?).ok());
    }
    for selector in ["decodeIntegerForKey:", "decodeInt64ForKey:"] {
        describe_scalar(c, selector, |number| Some(number.integer()? as i64));
    }
    describe_scalar(c, "decodeFloatForKey:", |number| {
        Some(number.as_f64() as f32)
    });
    describe_scalar(c, "decodeDoubleForKey:", |number| Some(number.as_f64()));
    c.method(
        "containsValueForKey:",
        |m: &mut Machine, this: Id, key: Id| {
            let key = escaped_key(m, key)?;
            Ok(get(m, this, &key)?.is_some())
        },
    );
    c.method(
        "decodeBytesForKey:returnedLength:",
        |m: &mut Machine, this: Id, key: Id, length: Ptr<u64>| {
            let key = escaped_key(m, key)?;
            let bytes = get(m, this, &key)?.and_then(Value::into_data);
            length.write_unless_null(m, bytes.as_ref().map_or(0, |bytes| bytes.len() as u64))?;
            let data = bytes.map_or(Ok(Id::NIL), |bytes| new_data(m, &bytes))?;
            send::<Ptr<u8>>(m, data, "bytes", ())
        },
    );
    c.method(
        "decodeValueOfObjCType:at:size:",
        |_: &mut Machine, _: Id| -> Result<()> {
            Err(Stop::unimplemented(
                "-[NSKeyedUnarchiver decodeValueOfObjCType:at:size:]",
            ))
        },
    );
}
