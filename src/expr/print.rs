//! Results as `objemu call` prints them.

use super::datum::{Datum, Family, family};
use super::eval::Evaluator;
use super::syntax::Expr;
use crate::frameworks::foundation::data::{data_bytes, hex};
use crate::frameworks::foundation::string::string_value;
use crate::machine::{CStr, Machine, Result};
use crate::objc::{self, Class, Id, Sel};

pub struct Printed {
    pub result: String,
    /// `name = value` for each variable that was passed by address and is not nil.
    pub written: Vec<String>,
}

/// The caller provides an autorelease pool.
pub fn evaluate_and_print(m: &mut Machine, expression: &Expr) -> Result<Printed> {
    let mut evaluator = Evaluator::default();
    let result = evaluator.evaluate(m, expression)?;
    let written = evaluator
        .written
        .iter()
        .filter(|(_, value)| !matches!(value, Datum::Object(Id::NIL)));
    Ok(Printed {
        result: text(m, &result)?,
        written: written
            .map(|(name, value)| Ok(format!("{name} = {}", text(m, value)?)))
            .collect::<Result<_>>()?,
    })
}

fn text(m: &mut Machine, value: &Datum) -> Result<String> {
    m.check_host_stack()?;
    Ok(match value {
        Datum::Void => "void".to_owned(),
        Datum::Bool(value) => u8::from(*value).to_string(),
        Datum::Int(value) => value.to_string(),
        Datum::Single(value) => value.to_string(),
        Datum::Double(value) => value.to_string(),
        Datum::Object(Id::NIL)
        | Datum::Selector(Sel::NIL)
        | Datum::CString(CStr::NULL)
        | Datum::Pointer(0) => "nil".to_owned(),
        Datum::Object(object) => describe(m, *object)?,
        Datum::Selector(selector) => selector.name(m)?,
        Datum::CString(string) => string.text(m)?,
        Datum::Pointer(address) => format!("{address:#x}"),
        Datum::Struct(members) => {
            let members = members.iter().map(|member| text(m, member));
            format!("{{{}}}", members.collect::<Result<Vec<_>>>()?.join(", "))
        }
    })
}

fn describe(m: &mut Machine, object: Id) -> Result<String> {
    if object.is_class(m)? {
        return Class(object.0).name(m);
    }
    let string = match family(m, object)? {
        Some(Family::Data) => return Ok(hex(&data_bytes(m, object)?)),
        Some(Family::String) => object,
        _ => objc::send(m, object, "description", ())?,
    };
    if string.is_nil() {
        Ok("(null)".to_owned())
    } else {
        string_value(m, string)
    }
}
