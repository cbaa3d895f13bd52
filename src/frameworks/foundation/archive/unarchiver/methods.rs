//! NSKeyedUnarchiver's methods.

use std::rc::Rc;

use plist::Value;

use super::{
    PROPERTY_LIST_CLASSES, READ_CORRUPT, Reader, SHARED_CLASSES, Unarchiver, classes_named,
    decode_key, fail, fail_with_error, get, next_key, reader,
};
use crate::dyld::Exports;
use crate::frameworks::foundation::archive::coder::{ONE_CLASS, SET_OF_CLASSES, decode_flat};
use crate::frameworks::foundation::archive::{
    ROOT_KEY, SYSTEM_VERSION, VERSION, escaped_key, shared_table,
};
use crate::frameworks::foundation::array::new_mutable_array;
use crate::frameworks::foundation::data::{data_bytes, new_data};
use crate::frameworks::foundation::dictionary::new_mutable_dictionary;
use crate::frameworks::foundation::number::Number;
use crate::frameworks::foundation::property_list::{number_of, parse};
use crate::frameworks::foundation::set::{new_set, set_items};
use crate::frameworks::foundation::string::{new_string, string_value};
use crate::frameworks::support::delegate::tell;
use crate::frameworks::support::failure::{format_error, reporting};
use crate::frameworks::support::objects::{self, construct, discard, misuse};
use crate::frameworks::support::text::{record_get, record_set};
use crate::machine::{Machine, Passed, Ptr, Result};
use crate::objc::inquiries::{Syntax, note_parse};
use crate::objc::{self, Class, ClassBuilder, Id, define_class, send};

const VALUE_NOT_FOUND: i64 = 4865;

pub fn exports(e: &mut Exports) {
    define_class(e, "NSKeyedUnarchiver", Some("NSCoder"), |c| {
        describe_life(c);
        describe_shortcuts(c);
        describe_objects(c);
        describe_scalars(c);
    });
}

fn initialize(m: &mut Machine, this: Id, data: Id, is_secure: bool, out: Ptr<Id>) -> Result<Id> {
    let bytes = data_bytes(m, data)?;
    note_parse(m, Syntax::Archive, &bytes);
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
    Unarchiver::decoded.set(m, this, decoded)?;
    Unarchiver::classes.set(m, this, classes).map(|()| this)
}

fn describe_life(c: &mut ClassBuilder) {
    c.state::<Unarchiver>();
    c.method(
        "initForReadingFromData:error:",
        |m: &mut Machine, this, data, out| initialize(m, this, data, true, out),
    );
    c.method("initForReadingWithData:", |m: &mut Machine, this, data| {
        initialize(m, this, data, false, Ptr::NULL)
    });
    c.method("finishDecoding", |m: &mut Machine, this: Id| {
        let delegate = Unarchiver::delegate.get(m, this)?;
        tell(m, delegate, "unarchiverWillFinish:", (this,))?;
        reader(m, this).top = Rc::default();
        tell(m, delegate, "unarchiverDidFinish:", (this,))
    });
    c.property("delegate", Unarchiver::delegate);
    c.method("systemVersion", |_: &mut Machine, _: Id| Ok(SYSTEM_VERSION));
    c.method(
        "allowedClasses",
        |m: &mut Machine, this: Id| match &reader(m, this).allowed.clone()[..] {
            [] => Ok(Id::NIL),
            classes => new_set(m, classes),
        },
    );
    c.method(
        "classForClassName:",
        |m: &mut Machine, this: Id, name: Id| {
            string_value(m, name)
                .and_then(|name| record_get(m, Unarchiver::classes.get(m, this)?, &name))
        },
    );
    c.class_method(
        "classForClassName:",
        |m: &mut Machine, _: Class, name: Id| {
            let (table, name) = (shared_table(m, SHARED_CLASSES)?, string_value(m, name)?);
            record_get(m, table, &name)
        },
    );
    c.property("error", Unarchiver::error);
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
            string_value(m, name).and_then(|name| {
                record_set(m, Unarchiver::classes.get(m, this)?, &name, class.into())
            })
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

fn decode_top_level(
    m: &mut Machine,
    this: Id,
    key: &str,
    classes: Option<Vec<Id>>,
    out: Ptr<Id>,
) -> Result<Id> {
    at_top_level(m, this, key, out, |m| decode_key(m, this, key, classes))
}

/// Turns any failure or exception into an error.
fn at_top_level(
    m: &mut Machine,
    this: Id,
    key: &str,
    out: Ptr<Id>,
    decode: impl FnOnce(&mut Machine) -> Result<Id>,
) -> Result<Id> {
    let policy = std::mem::replace(&mut reader(m, this).sets_error, true);
    let outcome = objc::catch_exception(m, decode)?;
    reader(m, this).sets_error = policy;
    let error = match (outcome, Unarchiver::error.get(m, this)?) {
        (Ok(Id::NIL), Id::NIL) => {
            format_error(m, VALUE_NOT_FOUND, &format!("requested key: '{key}'"))?
        }
        (Ok(object), Id::NIL) => return Ok(object),
        (Err(exception), Id::NIL) => {
            let reason =
                send(m, exception, "description", ()).and_then(|text| string_value(m, text))?;
            format_error(m, READ_CORRUPT, &reason)?
        }
        (_, error) => crate::frameworks::foundation::collection::retain_autorelease(m, error)?,
    };
    Unarchiver::error.set(m, this, Id::NIL)?;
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
            note_parse(m, Syntax::Archive, &[]);
            return Ok(Id::NIL);
        }
        let this = construct(m, class, "initForReadingWithData:", (data,))?;
        decode_key(m, this, ROOT_KEY, None)
    }
    c.class_method("unarchiveObjectWithData:", unchecked);
    c.class_method(
        "unarchiveObjectWithFile:",
        |m: &mut Machine, class: Class, path: Id| {
            let data = objects::class(m, "NSData")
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
    for (array, dictionary, classes) in [
        (
            "unarchivedArrayOfObjectsOfClass:fromData:error:",
            "unarchivedDictionaryWithKeysOfClass:objectsOfClass:fromData:error:",
            ONE_CLASS,
        ),
        (
            "unarchivedArrayOfObjectsOfClasses:fromData:error:",
            "unarchivedDictionaryWithKeysOfClasses:objectsOfClasses:fromData:error:",
            SET_OF_CLASSES,
        ),
    ] {
        c.class_method(
            array,
            move |m: &mut Machine, class, values: Id, data, out| {
                classes(m, values)
                    .and_then(|values| unarchived_flat(m, class, data, None, values, out))
            },
        );
        c.class_method(
            dictionary,
            move |m: &mut Machine, class, keys: Id, values: Id, data, out| {
                let (keys, values) = (classes(m, keys)?, classes(m, values)?);
                unarchived_flat(m, class, data, Some(keys), values, out)
            },
        );
    }
}

fn unarchived_flat(
    m: &mut Machine,
    class: Class,
    data: Id,
    keys: Option<Vec<Id>>,
    values: Vec<Id>,
    out: Ptr<Id>,
) -> Result<Id> {
    let key = new_string(m, ROOT_KEY)?;
    match construct(m, class, "initForReadingFromData:error:", (data, out))? {
        Id::NIL => Ok(Id::NIL),
        this => at_top_level(m, this, ROOT_KEY, out, |m| {
            decode_flat(m, this, keys, values, key)
        }),
    }
}

fn describe_objects(c: &mut ClassBuilder) {
    let forms = [
        (
            "decodeObjectOfClass:forKey:",
            "decodeTopLevelObjectOfClass:forKey:error:",
            ONE_CLASS,
        ),
        (
            "decodeObjectOfClasses:forKey:",
            "decodeTopLevelObjectOfClasses:forKey:error:",
            SET_OF_CLASSES,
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
    for selector in ["decodeObject", "decodeDataObject"] {
        c.method(selector, |m: &mut Machine, this: Id| {
            let key = next_key(m, this);
            decode_key(m, this, &key, None)
        });
    }
    c.method("decodePropertyList", |m: &mut Machine, this: Id| {
        let (key, classes) = (next_key(m, this), classes_named(m, &PROPERTY_LIST_CLASSES)?);
        decode_key(m, this, &key, Some(classes))
    });
    c.method(
        "decodeTopLevelObjectAndReturnError:",
        |m: &mut Machine, this: Id, out| {
            let key = next_key(m, this);
            decode_top_level(m, this, &key, None, out)
        },
    );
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
}
