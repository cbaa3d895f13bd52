//! Results as `objemu call` prints them.

use serde_json::{Value as Json, json};

use super::blocks::{self, BlockCall};
use super::convert::{Copying, to_value};
use super::datum::{Datum, Family, family};
use super::eval::Evaluator;
use super::syntax::Expr;
use super::value::Value;
use crate::frameworks::foundation::data::{data_bytes, hex};
use crate::frameworks::foundation::main_loop;
use crate::frameworks::foundation::string::string_value;
use crate::machine::{CStr, Machine, Result};
use crate::objc::{self, Class, Id, Sel};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Style {
    #[default]
    Text,
    Json,
}

/// A value in the style that has been set: a string, or an object with its `type` and `value`.
pub type Shown = Json;

pub struct Printed {
    pub result: Shown,
    /// The variables that were passed by address, and are not nil.
    pub written: Vec<(String, Shown)>,
}

pub fn set_style(m: &mut Machine, style: Style) {
    *m.state_mut() = style;
}

/// The caller provides an autorelease pool.
pub fn evaluate_and_show(m: &mut Machine, expression: &Expr) -> Result<Printed> {
    let mut evaluator = Evaluator::default();
    let result = evaluator.evaluate(m, expression)?;
    let written =
        (evaluator.written.into_iter()).filter(|(_, it)| !matches!(it, Datum::Object(Id::NIL)));
    Ok(Printed {
        result: show(m, &result)?,
        written: (written.map(|(name, value)| Ok((name, show(m, &value)?))))
            .collect::<Result<_>>()?,
    })
}

/// What `objemu call` writes to standard output, and each line that it writes to standard error.
pub fn evaluate_and_print(m: &mut Machine, expression: &Expr) -> Result<(String, Vec<String>)> {
    let printed = evaluate_and_show(m, expression)?;
    if blocks::awaits_block_calls(m) {
        main_loop::settle(m)?;
    }
    let calls = blocks::take_block_calls(m);
    let lines = [printed.text().to_owned()].into_iter();
    let lines: Vec<_> = lines.chain(calls.iter().map(BlockCall::line)).collect();
    Ok((lines.join("\n"), printed.written_lines()))
}

impl Printed {
    pub fn text(&self) -> &str {
        self.result.as_str().unwrap_or_default()
    }

    pub fn written_lines(&self) -> Vec<String> {
        self.written.iter().map(assignment).collect()
    }
}

pub(super) fn assignment((name, value): &(String, Shown)) -> String {
    format!("{name} = {}", value.as_str().unwrap_or_default())
}

pub(super) fn show(m: &mut Machine, value: &Datum) -> Result<Shown> {
    if m.state() != Some(&Style::Json) {
        return text(m, value).map(Json::String);
    }
    let value = to_value(m, value, Copying::Collections)?;
    let (kind, value) = typed_json(m, value)?;
    Ok(json!({"type": kind, "value": value}))
}

fn typed_json(m: &mut Machine, value: Value) -> Result<(&'static str, Json)> {
    let list = |m: &mut Machine, items: Vec<Value>| -> Result<Json> {
        items
            .into_iter()
            .map(|item| Ok(typed_json(m, item)?.1))
            .collect()
    };
    Ok(match value {
        Value::Void => ("void", Json::Null),
        Value::Nil | Value::Out(_) => ("nil", Json::Null),
        Value::Bool(value) => ("bool", value.into()),
        Value::Int(value) => {
            let number = serde_json::Number::from_i128(value);
            (
                "int",
                number.map_or_else(|| value.to_string().into(), Json::Number),
            )
        }
        Value::Float(value) if value.is_finite() => ("float", value.into()),
        Value::Float(value) => ("float", value.to_string().into()),
        Value::String(text) => ("string", text.into()),
        Value::Data(bytes) => ("data", hex(&bytes).into()),
        Value::Selector(name) => ("selector", name.into()),
        Value::Class(name) => ("class", name.into()),
        Value::Pointer(address) => ("pointer", format!("{address:#x}").into()),
        Value::Array(items) => ("array", list(m, items)?),
        Value::Struct(members) => ("struct", list(m, members)?),
        // JSON has only strings for keys.
        Value::Dictionary(entries)
            if entries
                .iter()
                .any(|(key, _)| !matches!(key, Value::String(_))) =>
        {
            let pairs = entries
                .into_iter()
                .map(|(key, value)| Value::Array(vec![key, value]));
            ("pairs", list(m, pairs.collect())?)
        }
        Value::Dictionary(entries) => {
            let mut members = serde_json::Map::new();
            for (key, value) in entries {
                if let Value::String(key) = key {
                    members.insert(key, typed_json(m, value)?.1);
                }
            }
            ("dictionary", members.into())
        }
        Value::Object(object) => {
            let object = object.id(m)?;
            let (class, description) = (object.class(m)?.name(m)?, describe(m, object)?);
            (
                "object",
                json!({"class": class, "description": description}),
            )
        }
    })
}

pub fn text(m: &mut Machine, value: &Datum) -> Result<String> {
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
