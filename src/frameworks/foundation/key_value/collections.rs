//! Key-value coding on collections, with the `@` operators.

use super::observing::{Change, changing, notifies_of_entries};
use super::{label, or_null, value_for_key, value_for_path};
use crate::dyld::Exports;
use crate::frameworks::foundation::array::new_array;
use crate::frameworks::foundation::collection::{count, invalid_argument};
use crate::frameworks::foundation::dictionary::dictionary_get;
use crate::frameworks::foundation::null::null;
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::ordered_set::new_ordered_set;
use crate::frameworks::foundation::set::{new_set, set_items};
use crate::frameworks::foundation::string::{is_string, new_string, string_value};
use crate::frameworks::support::objects::{self, is_kind_of};
use crate::machine::{Machine, Result};
use crate::objc::{ClassBuilder, Id, extend_class, send};

type Make = fn(&mut Machine, &[Id]) -> Result<Id>;

/// What follows the `@` of a key that has one.
fn operator(m: &mut Machine, key: Id) -> Result<Option<String>> {
    Ok(if is_string(m, key)? {
        string_value(m, key)?.strip_prefix('@').map(str::to_owned)
    } else {
        None
    })
}

/// An `@` key is one of the collection's own.
fn own_value(m: &mut Machine, this: Id, key: Id) -> Result<Option<Id>> {
    operator(m, key)?
        .map(|name| new_string(m, &name).and_then(|name| value_for_key(m, this, name)))
        .transpose()
}

fn values(m: &mut Machine, this: Id, selector: &str, key: Id) -> Result<Vec<Id>> {
    set_items(m, this)?
        .into_iter()
        .map(|object| send(m, object, selector, (key,)))
        .collect()
}

fn decimal(m: &mut Machine, value: Id) -> Result<Id> {
    let class = objects::class(m, "NSDecimalNumber")?;
    if is_kind_of(m, value, "NSNumber")? {
        return Ok(value);
    } else if is_string(m, value)? {
        return send(m, class, "decimalNumberWithString:", (value,));
    }
    let number: f64 = send(m, value, "doubleValue", ())?;
    send(m, class, "numberWithDouble:", (number,))
}

fn sum(m: &mut Machine, values: &[Id]) -> Result<Id> {
    let class = objects::class(m, "NSDecimalNumber")?;
    let zero: Id = send(m, class, "zero", ())?;
    values.iter().try_fold(zero, |sum, &value| {
        decimal(m, value).and_then(|value| send(m, sum, "decimalNumberByAdding:", (value,)))
    })
}

/// `beaten` is how the best so far compares with a better one.
fn extreme(m: &mut Machine, values: &[Id], beaten: i64) -> Result<Id> {
    values.iter().try_fold(Id::NIL, |best, &value| {
        Ok(
            if best.is_nil() || send::<i64>(m, best, "compare:", (value,))? == beaten {
                value
            } else {
                best
            },
        )
    })
}

fn operate(m: &mut Machine, this: Id, path: Id, make: Make) -> Result<Id> {
    let operation = operator(m, path)?.unwrap_or_default();
    let Some((name, rest)) = operation.split_once('.') else {
        return value_for_path(m, this, path);
    };
    let (rest, null, count) = (new_string(m, rest)?, null(m)?, count(m, this)?);
    if name == "count" {
        return new_number(m, Number::Unsigned(count));
    }
    let mut values = values(m, this, "valueForKeyPath:", rest)?;
    values.retain(|&value| !value.is_nil() && (value != null || name.ends_with("Objects")));
    if name.ends_with("OfArrays") || name.ends_with("OfSets") {
        values = values
            .into_iter()
            .map(|inner| set_items(m, inner))
            .collect::<Result<Vec<_>>>()?
            .concat();
    }
    match name {
        "sum" => sum(m, &values),
        "avg" if count == 0 => Ok(Id::NIL),
        "avg" => {
            let (sum, count) = (sum(m, &values)?, new_number(m, Number::Unsigned(count))?);
            send(m, sum, "decimalNumberByDividingBy:", (count,))
        }
        "max" => extreme(m, &values, -1),
        "min" => extreme(m, &values, 1),
        "unionOfObjects" | "unionOfArrays" | "unionOfSets" => make(m, &values),
        "distinctUnionOfObjects" | "distinctUnionOfArrays" | "distinctUnionOfSets" => {
            let distinct = new_set(m, &values).and_then(|set| set_items(m, set))?;
            make(m, &distinct)
        }
        _ => {
            let label = label(m, this, "valueForKeyPath:")?;
            Err(invalid_argument(
                m,
                format!("{label}: this class does not implement the {name} operation."),
            ))
        }
    }
}

/// An array has NSNull where a set leaves nil out.
fn describe(c: &mut ClassBuilder, make: Make, keeps_nil: bool) {
    c.method("valueForKey:", move |m: &mut Machine, this: Id, key: Id| {
        if let Some(value) = own_value(m, this, key)? {
            return Ok(value);
        }
        let kept = values(m, this, "valueForKey:", key)?
            .into_iter()
            .filter(|value| keeps_nil || !value.is_nil());
        let values = kept
            .map(|value| or_null(m, value))
            .collect::<Result<Vec<_>>>()?;
        make(m, &values)
    });
    c.method(
        "valueForKeyPath:",
        move |m: &mut Machine, this: Id, path: Id| operate(m, this, path, make),
    );
    c.method(
        "setValue:forKey:",
        |m: &mut Machine, this: Id, value: Id, key: Id| {
            set_items(m, this)?
                .into_iter()
                .try_for_each(|object| send::<()>(m, object, "setValue:forKey:", (value, key)))
        },
    );
}

pub fn exports(e: &mut Exports) {
    extend_class(e, "NSArray", |c| describe(c, new_array, true));
    extend_class(e, "NSSet", |c| describe(c, new_set, false));
    extend_class(e, "NSOrderedSet", |c| describe(c, new_ordered_set, false));
    extend_class(e, "NSNull", |c| {
        c.method("valueForKey:", |_: &mut Machine, this: Id, _: Id| Ok(this))
    });
    extend_class(e, "NSDictionary", |c| {
        c.method("valueForKey:", |m: &mut Machine, this: Id, key: Id| {
            own_value(m, this, key)?.map_or_else(|| dictionary_get(m, this, key), Ok)
        });
    });
    extend_class(e, "NSMutableDictionary", |c| {
        c.method(
            "setValue:forKey:",
            |m: &mut Machine, this: Id, value: Id, key: Id| {
                let store = |m: &mut Machine| match value {
                    Id::NIL => send(m, this, "removeObjectForKey:", (key,)),
                    _ => send(m, this, "setObject:forKey:", (value, key)),
                };
                match notifies_of_entries(m, this)? {
                    true => store(m),
                    false => changing(m, this, key, Change::Setting, store),
                }
            },
        );
    });
}
