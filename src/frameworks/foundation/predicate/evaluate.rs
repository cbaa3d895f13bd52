//! Evaluates and prints a parsed predicate.

use super::parse::{Comparison, Expression, Predicate, Quantifier};
use crate::frameworks::foundation::array::{array_items, new_array, object_at};
use crate::frameworks::foundation::collection::description::text_of;
use crate::frameworks::foundation::collection::{all, are_equal, invalid_argument};
use crate::frameworks::foundation::dictionary::dictionary_get;
use crate::frameworks::foundation::null::null;
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::raise;
use crate::frameworks::foundation::range::NSRange;
use crate::frameworks::foundation::set::set_items;
use crate::frameworks::foundation::string::{is_string, new_string, string_value};
use crate::frameworks::support::objects::{class, is_kind_of};
use crate::machine::{Machine, Result};
use crate::objc::{Id, send};

const DIACRITIC_INSENSITIVE: u64 = 128;
const REGEX_CASE_INSENSITIVE: u64 = 1;
const REGEX_DOT_MATCHES_LINES: u64 = 8;

#[derive(Clone, Copy)]
pub struct Scope {
    pub object: Id,
    /// An array.
    pub arguments: Id,
    /// A dictionary.
    pub bindings: Id,
}

impl Scope {
    pub fn test(self, m: &mut Machine, predicate: &Predicate) -> Result<bool> {
        Ok(match predicate {
            Predicate::Constant(value) => *value,
            Predicate::Not(inner) => !self.test(m, inner)?,
            Predicate::And(parts) => all(m, &Vec::from_iter(parts), |m, part| self.test(m, part))?,
            Predicate::Or(parts) => {
                !all(
                    m,
                    &Vec::from_iter(parts),
                    |m, part| Ok(!self.test(m, part)?),
                )?
            }
            Predicate::Comparison(comparison) => {
                let (left, right) = (
                    self.value(m, &comparison.left)?,
                    self.value(m, &comparison.right)?,
                );
                let Some(quantifier) = comparison.quantifier else {
                    return compare(m, comparison, left, right);
                };
                let (items, is_all) = (set_items(m, left)?, quantifier == Quantifier::All);
                all(m, &items, |m, item| {
                    Ok(compare(m, comparison, item, right)? == is_all)
                })? == is_all
            }
        })
    }

    fn binding(self, m: &mut Machine, name: &str) -> Result<Id> {
        new_string(m, name).and_then(|name| dictionary_get(m, self.bindings, name))
    }

    fn value(self, m: &mut Machine, expression: &Expression) -> Result<Id> {
        m.check_host_stack()?;
        match expression {
            Expression::Nil => null(m),
            Expression::This => Ok(self.object),
            Expression::Number(number) => new_number(m, *number),
            Expression::Text(text) => new_string(m, text),
            Expression::Argument(index) => object_at(m, self.arguments, *index as u64),
            Expression::KeyPath(path) => new_string(m, path)
                .and_then(|path| send(m, self.object, "valueForKeyPath:", (path,))),
            Expression::KeyPathArgument(index) => object_at(m, self.arguments, *index as u64)
                .and_then(|path| send(m, self.object, "valueForKeyPath:", (path,))),
            Expression::Variable(name) => match self.binding(m, name)? {
                Id::NIL => Err(invalid_argument(
                    m,
                    format!("Can't get value for '{name}' in bindings"),
                )),
                value => Ok(value),
            },
            Expression::List(items) => {
                let items = items
                    .iter()
                    .map(|item| self.value(m, item))
                    .collect::<Result<Vec<_>>>()?;
                new_array(m, &items)
            }
            Expression::Arithmetic(left, sign, right) => {
                let mut operand = |side| {
                    self.value(m, side)
                        .and_then(|value| send::<f64>(m, value, "doubleValue", ()))
                };
                let (left, right) = (operand(left)?, operand(right)?);
                let result = match sign {
                    '+' => left + right,
                    '-' => left - right,
                    '*' => left * right,
                    _ => left / right,
                };
                new_number(m, Number::Double(result))
            }
        }
    }

    /// As `predicateFormat` gives it.
    pub fn show(self, m: &mut Machine, predicate: &Predicate) -> Result<String> {
        let mut part = |part: &Predicate| {
            self.show(m, part).map(|text| {
                if matches!(part, Predicate::And(_) | Predicate::Or(_)) {
                    format!("({text})")
                } else {
                    text
                }
            })
        };
        Ok(match predicate {
            Predicate::Constant(value) => format!("{value}PREDICATE").to_uppercase(),
            Predicate::Not(inner) => format!("NOT {}", part(inner)?),
            Predicate::And(parts) => parts
                .iter()
                .map(part)
                .collect::<Result<Vec<_>>>()?
                .join(" AND "),
            Predicate::Or(parts) => parts
                .iter()
                .map(part)
                .collect::<Result<Vec<_>>>()?
                .join(" OR "),
            Predicate::Comparison(Comparison {
                quantifier,
                left,
                operator,
                options,
                right,
            }) => {
                let quantifier = quantifier.map_or("", |quantifier| {
                    if quantifier == Quantifier::All {
                        "ALL "
                    } else {
                        "ANY "
                    }
                });
                let options = if options.is_empty() {
                    String::new()
                } else {
                    format!("[{options}]")
                };
                format!(
                    "{quantifier}{} {operator}{options} {}",
                    self.show_expression(m, left)?,
                    self.show_expression(m, right)?
                )
            }
        })
    }

    fn show_expression(self, m: &mut Machine, expression: &Expression) -> Result<String> {
        Ok(match expression {
            Expression::This => "SELF".to_owned(),
            Expression::KeyPath(path) => path.clone(),
            Expression::KeyPathArgument(index) => {
                object_at(m, self.arguments, *index as u64).and_then(|path| text_of(m, path))?
            }
            Expression::Variable(name) if self.binding(m, name)?.is_nil() => format!("${name}"),
            Expression::List(items) => format!(
                "{{{}}}",
                items
                    .iter()
                    .map(|item| self.show_expression(m, item))
                    .collect::<Result<Vec<_>>>()?
                    .join(", ")
            ),
            Expression::Arithmetic(left, sign, right) => format!(
                "({} {sign} {})",
                self.show_expression(m, left)?,
                self.show_expression(m, right)?
            ),
            _ => self
                .value(m, expression)
                .and_then(|value| show_value(m, value))?,
        })
    }
}

fn show_value(m: &mut Machine, value: Id) -> Result<String> {
    m.check_host_stack()?;
    Ok(if value == null(m)? {
        "nil".to_owned()
    } else if is_string(m, value)? {
        format!(
            "\"{}\"",
            string_value(m, value)?
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
        )
    } else if is_kind_of(m, value, "NSArray")? || is_kind_of(m, value, "NSSet")? {
        format!(
            "{{{}}}",
            set_items(m, value)?
                .into_iter()
                .map(|item| show_value(m, item))
                .collect::<Result<Vec<_>>>()?
                .join(", ")
        )
    } else {
        text_of(m, value)?
    })
}

fn folded(m: &mut Machine, string: Id, options: &str) -> Result<String> {
    let string = if options.contains('d') {
        send(
            m,
            string,
            "stringByFoldingWithOptions:locale:",
            (DIACRITIC_INSENSITIVE, Id::NIL),
        )?
    } else {
        string
    };
    string_value(m, string).map(|text| {
        if options.contains('c') {
            text.to_lowercase()
        } else {
            text
        }
    })
}

fn equal(m: &mut Machine, left: Id, right: Id, options: &str) -> Result<bool> {
    match !options.is_empty() && is_string(m, left)? && is_string(m, right)? {
        true => Ok(folded(m, left, options)? == folded(m, right, options)?),
        false => are_equal(m, left, right),
    }
}

fn order(m: &mut Machine, left: Id, right: Id, options: &str) -> Result<i64> {
    match !options.is_empty() && is_string(m, left)? && is_string(m, right)? {
        true => Ok(folded(m, left, options)?.cmp(&folded(m, right, options)?) as i64),
        false => send(m, left, "compare:", (right,)),
    }
}

fn matches(m: &mut Machine, text: Id, pattern: Id, options: &str) -> Result<bool> {
    // Lowering the pattern would change its escapes.
    let kept = options.replace('c', "");
    let (text, pattern) = (folded(m, text, &kept)?, folded(m, pattern, &kept)?);
    let flags = REGEX_DOT_MATCHES_LINES
        | if options.contains('c') {
            REGEX_CASE_INSENSITIVE
        } else {
            0
        };
    let (class, whole) = (
        class(m, "NSRegularExpression")?,
        new_string(m, &format!("\\A(?:{pattern})\\z"))?,
    );
    let regex: Id = send(
        m,
        class,
        "regularExpressionWithPattern:options:error:",
        (whole, flags, 0u64),
    )?;
    if regex.is_nil() {
        return Err(raise(
            m,
            "NSInternalInconsistencyException",
            format!("Can't do regex matching, reason: Can't open pattern {pattern}"),
        ));
    }
    let (range, text) = (
        NSRange::from(0..text.encode_utf16().count()),
        new_string(m, &text)?,
    );
    Ok(!send::<Id>(
        m,
        regex,
        "firstMatchInString:options:range:",
        (text, 0u64, range),
    )?
    .is_nil())
}

fn compare(m: &mut Machine, comparison: &Comparison, left: Id, right: Id) -> Result<bool> {
    let (options, null) = (comparison.options.as_str(), null(m)?);
    let [left, right] = [left, right].map(|value| if value.is_nil() { null } else { value });
    let (left, operator, right) = if comparison.operator == "IN" {
        (right, "CONTAINS", left)
    } else {
        (left, comparison.operator, right)
    };
    Ok(match operator {
        "==" | "!=" => equal(m, left, right, options)? == (operator == "=="),
        "CONTAINS" if left != null && !is_string(m, left)? => {
            let items = set_items(m, left)?;
            !all(m, &items, |m, item| Ok(!equal(m, right, item, options)?))?
        }
        _ if left == null || right == null => false,
        "<" => order(m, left, right, options)? < 0,
        "<=" => order(m, left, right, options)? <= 0,
        ">" => order(m, left, right, options)? > 0,
        ">=" => order(m, left, right, options)? >= 0,
        "BETWEEN" => match array_items(m, right)?[..] {
            [low, high] => {
                order(m, left, low, options)? >= 0 && order(m, left, high, options)? <= 0
            }
            _ => {
                return Err(invalid_argument(
                    m,
                    "The right hand side for a BETWEEN operator must be an array of two elements",
                ));
            }
        },
        _ if !is_string(m, left)? || !is_string(m, right)? => {
            let (left, right) = (text_of(m, left)?, text_of(m, right)?);
            return Err(invalid_argument(
                m,
                format!(
                    "Can't do a substring operation with something that isn't a string (lhs = {left} rhs = {right})"
                ),
            ));
        }
        "MATCHES" => matches(m, left, right, options)?,
        _ => {
            let (text, part) = (folded(m, left, options)?, folded(m, right, options)?);
            match operator {
                "LIKE" => wildmatch::WildMatch::new(&part).matches(&text),
                _ if part.is_empty() => false,
                "BEGINSWITH" => text.starts_with(&part),
                "ENDSWITH" => text.ends_with(&part),
                _ => text.contains(&part),
            }
        }
    })
}
