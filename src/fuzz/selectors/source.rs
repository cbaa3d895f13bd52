//! Writes an input as Objective-C.

use std::fmt::Write;

use super::input::{Input, Step};
use super::lending::{AMPLE, buffer_contents, length_of};
use super::method::{Role, is_spellable};
use super::target::Target;
use super::value::{Kind, Value};
use super::want::{Bound, Want};
use crate::encoding::{self, Type};
use crate::inspect::declare;

struct Source<'a> {
    target: &'a Target,
    input: &'a Input,
}

/// A statement for each step, and for each pause: a step's position, or one past the last for the
/// pause after the objects are released, and a number of seconds.
pub fn statements(target: &Target, input: &Input, pauses: &[(usize, u64)]) -> Vec<String> {
    let source = Source { target, input };
    let pause_after = |position: usize| {
        let (_, seconds) = pauses.iter().find(|&&(it, _)| it == position)?;
        Some(format!(
            "[[NSRunLoop mainRunLoop] runUntilDate:[NSDate dateWithTimeIntervalSinceNow:{seconds}]];"
        ))
    };
    let steps = input.steps.iter().enumerate();
    let lines = steps.flat_map(|(position, step)| {
        [source.statement(position, step)]
            .into_iter()
            .chain(pause_after(position))
    });
    match pause_after(input.steps.len()) {
        None => lines.collect(),
        Some(pause) => (["@autoreleasepool {".to_owned()].into_iter())
            .chain(lines.map(|line| format!("    {line}")))
            .chain(["}".to_owned(), pause])
            .collect(),
    }
}

impl Source<'_> {
    fn variable(&self, position: usize) -> String {
        let method = &self.target.methods[self.input.steps[position].method];
        let class = self.target.class_name(method.class);
        let last_word = class
            .rfind(char::is_uppercase)
            .map_or(class, |at| &class[at..]);
        let stem = if method.role == Role::Initializer {
            &last_word.to_lowercase()
        } else {
            "result"
        };
        format!("{stem}{}", position + 1)
    }

    fn statement(&self, position: usize, step: &Step) -> String {
        let method = &self.target.methods[step.method];
        let class = self.target.class_name(method.class);
        let mut arguments =
            method
                .parameters
                .iter()
                .zip(&step.arguments)
                .map(|(parameter, value)| match parameter.want {
                    Want::Length { of } => {
                        length_of(&step.arguments[of], &method.parameters[of].want).to_string()
                    }
                    _ => self.expression(value, &parameter.want, Some(&parameter.ty)),
                });
        let mut message = match method.role {
            Role::Function => format!(
                "{}({}",
                method.name,
                Vec::from_iter(&mut arguments).join(", ")
            ),
            Role::Class => format!("[{class}"),
            Role::Initializer => format!("[[{class} alloc]"),
            Role::Instance => format!("[{}", arguments.next().unwrap_or_default()),
        };
        let keywords = method.selector.split_inclusive(':');
        for keyword in keywords.filter(|_| method.role != Role::Function) {
            let _ = write!(
                message,
                " {keyword}{}",
                arguments.next().unwrap_or_default()
            );
        }
        message += if method.role == Role::Function {
            ");"
        } else if method.may_be_variadic {
            "]; // perhaps followed by `, nil`"
        } else {
            "];"
        };
        let is_used = self.input.steps.iter().any(|later| later.uses(position));
        let ty = if method.role == Role::Initializer {
            format!("{class} *")
        } else {
            "id ".to_owned()
        };
        let (name, times) = (self.variable(position), step.times);
        match (is_used || method.role == Role::Initializer, times) {
            (false, 1) => message,
            (true, 1) => format!("{ty}{name} = {message}"),
            (false, _) => format!("for (int i = 0; i < {times}; i++) {message}"),
            (true, _) => {
                format!("{ty}{name}; for (int i = 0; i < {times}; i++) {name} = {message}")
            }
        }
    }

    /// `ty` is given where the expression needs a cast or a compound literal.
    fn expression(&self, value: &Value, want: &Want, ty: Option<&Type>) -> String {
        match (value, want) {
            (Value::Nil, Want::Object(_) | Want::Block | Want::Class) => "nil".to_owned(),
            (Value::Nil | Value::Length, _) => "NULL".to_owned(),
            (&Value::Int(value), Want::Bool) => if value == 0 { "NO" } else { "YES" }.to_owned(),
            (&Value::Int(value), Want::Int { signed: true, .. }) if value < 0 => value.to_string(),
            (&Value::Int(value @ 0..=0xffff), _) => value.to_string(),
            (&Value::Int(value), _) => format!("{value:#x}"),
            (&Value::Float(value), _) => format!("{value:?}")
                .replace("NaN", "NAN")
                .replace("inf", "INFINITY"),
            (Value::Bytes(bytes), _) => buffer(buffer_contents(bytes, want), want),
            (Value::Text(text), _) => format!("@{}", text_literal(text)),
            (Value::File(_), Want::CString) => format!("{}.fileSystemRepresentation", file(value)),
            (Value::File(_), _) => file(value),
            (Value::List(values), Want::Struct(members)) => {
                let members = values
                    .iter()
                    .zip(members)
                    .map(|(value, (.., want))| self.expression(value, want, None));
                format!("{}{{{}}}", cast(ty), members.collect::<Vec<_>>().join(", "))
            }
            (Value::List(_), _) => "0".to_owned(),
            (Value::Pointer(inner), Want::Pointer(_, pointee)) => {
                let ty = ty.and_then(|ty| match &ty.kind {
                    encoding::Kind::Pointer(to) => Some(&**to),
                    _ => None,
                });
                let inner = self.expression(inner, pointee, None);
                match (ty.is_some_and(Type::is_object), inner.starts_with('{')) {
                    (true, _) => "&(__autoreleasing id){nil}".to_owned(),
                    (_, true) => format!("&{}{inner}", cast(ty)),
                    _ => format!("&{}{{{inner}}}", cast(ty)),
                }
            }
            (Value::Callback, Want::Block) => "(id)^{ return 0L; }".to_owned(),
            (Value::Callback | Value::Pointer(_), _) => {
                "/* a function that returns 0 */ callback".to_owned()
            }
            (Value::Class(name), _) => format!("NSClassFromString(@{})", text_literal(name)),
            (Value::Selector(name), _) => format!("NSSelectorFromString(@{})", text_literal(name)),
            (&Value::Result(position), _) => self.variable(position),
            (Value::Object(kind, contents), _) => self.object(*kind, contents),
        }
    }

    fn object(&self, kind: Kind, contents: &Value) -> String {
        let elements = contents
            .children()
            .iter()
            .filter(|_| contents.as_file().is_none());
        let elements: Vec<_> = elements
            .map(|it| self.expression(it, &Want::Object(None), None))
            .collect();
        let plain = self.expression(contents, kind.contents(), None);
        let object = match kind.immutable() {
            Kind::String => plain,
            Kind::Data => {
                let length = length_of(contents, kind.contents());
                format!("[NSData dataWithBytes:{plain} length:{length}]")
            }
            Kind::Integer | Kind::Real => format!("@({plain})"),
            Kind::Array => format!("@[{}]", elements.join(", ")),
            Kind::Dictionary => {
                let entries: Vec<_> = elements.chunks(2).map(|entry| entry.join(": ")).collect();
                format!("@{{{}}}", entries.join(", "))
            }
            Kind::Set => format!("[NSSet setWithArray:@[{}]]", elements.join(", ")),
            Kind::Url if contents.as_file().is_some() => format!("[NSURL fileURLWithPath:{plain}]"),
            Kind::Url => format!("[NSURL URLWithString:{plain}]"),
            Kind::Date => format!("[NSDate dateWithTimeIntervalSinceReferenceDate:{plain}]"),
            Kind::Error => {
                format!("[NSError errorWithDomain:@\"FuzzDomain\" code:{plain} userInfo:nil]")
            }
            Kind::Null => "[NSNull null]".to_owned(),
            _ => "[NSObject new]".to_owned(),
        };
        if kind.immutable() == kind {
            object
        } else {
            format!("[{object} mutableCopy]")
        }
    }
}

/// Writes the file, and gives its path.
fn file(value: &Value) -> String {
    let (name, bytes) = value.as_file().unwrap_or_default();
    format!(
        "({{ NSString *path = [NSTemporaryDirectory() stringByAppendingPathComponent:@{}]; \
         [[NSData dataWithBytes:{} length:{}] writeToFile:path atomically:NO]; path; }})",
        text_literal(&name),
        bytes_literal(bytes),
        bytes.len()
    )
}

/// A type's name comes from the guest, and must not be able to add code.
fn cast(ty: Option<&Type>) -> String {
    let name = ty.map(|ty| declare(ty, ""));
    let is_plain = |name: &String| {
        name.split([' ', '*'])
            .all(|word| word.is_empty() || is_spellable(word))
    };
    name.filter(is_plain)
        .map(|name| format!("({name})"))
        .unwrap_or_default()
}

fn buffer(bytes: &[u8], want: &Want) -> String {
    let literal = bytes_literal(bytes);
    match want {
        Want::Buffer {
            bound: Bound::Unknown,
            ..
        } => {
            format!(
                "(void *)(char[{}]){{{literal}}}",
                AMPLE.max(bytes.len() as u64 + 8)
            )
        }
        Want::Buffer { .. } => format!("(void *)(char[{}]){{{literal}}}", bytes.len().max(1)),
        _ => literal,
    }
}

/// Octal escapes, unlike hexadecimal ones, end after three digits.
fn push_escaped(literal: &mut String, byte: u8) {
    let _ = match byte {
        b'"' | b'\\' => write!(literal, "\\{}", byte as char),
        b'?' if literal.ends_with('?') => write!(literal, "\\?"),
        b' '..=b'~' => write!(literal, "{}", byte as char),
        _ => write!(literal, "\\{byte:03o}"),
    };
}

fn bytes_literal(bytes: &[u8]) -> String {
    let mut literal = "\"".to_owned();
    bytes
        .iter()
        .for_each(|&byte| push_escaped(&mut literal, byte));
    literal + "\""
}

fn text_literal(text: &str) -> String {
    let mut literal = "\"".to_owned();
    for c in text.chars() {
        match u32::from(c) {
            // C has no universal names for these.
            ..0xa0 => c
                .encode_utf8(&mut [0; 4])
                .bytes()
                .for_each(|it| push_escaped(&mut literal, it)),
            code @ ..=0xffff => literal += &format!("\\u{code:04x}"),
            code => literal += &format!("\\U{code:08x}"),
        }
    }
    literal + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_hold_nothing_that_a_compiler_or_terminal_would_act_on() {
        assert_eq!(
            bytes_literal(b"a\"\\\x001??/\x1b"),
            r#""a\"\\\0001?\?/\033""#
        );
        assert_eq!(text_literal("é\n😀"), r#""\u00e9\012\U0001f600""#);
    }
}
