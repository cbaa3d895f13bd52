//! Objects to JSON text, laid out as Foundation does.

use super::MAX_DEPTH;
use crate::frameworks::foundation::array::array_items;
use crate::frameworks::foundation::collection::all;
use crate::frameworks::foundation::collection::sort::Comparator;
use crate::frameworks::foundation::dictionary::dictionary_entries;
use crate::frameworks::foundation::number::{Number, number_value};
use crate::frameworks::foundation::property_list::MAX_SIZE;
use crate::frameworks::foundation::string::{formatted, is_string, new_string, string_value};
use crate::frameworks::support::objects::is_kind_of;
use crate::machine::{Machine, Result, VaList};
use crate::objc::{self, Id, send};

const PRETTY: u64 = 1;
const SORTED_KEYS: u64 = 2;
const PLAIN_SLASHES: u64 = 8;

pub fn is_container(m: &mut Machine, object: Id) -> Result<bool> {
    Ok(is_kind_of(m, object, "NSArray")? || is_kind_of(m, object, "NSDictionary")?)
}

/// The text, or the reason why there is none.
pub fn text(
    m: &mut Machine,
    object: Id,
    options: u64,
) -> Result<std::result::Result<String, String>> {
    let mut writer = Writer {
        text: String::new(),
        options,
        problem: None,
    };
    writer.value(m, object, 0)?;
    Ok(writer.problem.map_or(Ok(writer.text), Err))
}

struct Writer {
    text: String,
    options: u64,
    /// The first one, after which nothing more is written.
    problem: Option<String>,
}

impl Writer {
    fn refuse(&mut self, problem: impl Into<String>) {
        self.problem.get_or_insert(problem.into());
    }

    fn value(&mut self, m: &mut Machine, object: Id, depth: usize) -> Result<()> {
        m.check_host_stack()?;
        if depth > MAX_DEPTH + 1 || self.text.len() > MAX_SIZE {
            self.refuse("Too large or too deeply nested in JSON write");
        } else if is_string(m, object)? {
            self.string(&string_value(m, object)?);
        } else if is_kind_of(m, object, "NSDecimalNumber")? {
            let digits = send(m, object, "description", ())?;
            match string_value(m, digits)?.as_str() {
                "NaN" => self.refuse("NaN number in JSON write"),
                digits => self.text += digits,
            }
        } else if is_kind_of(m, object, "NSNumber")? {
            let number = number_value(m, object)?;
            self.number(m, number)?;
        } else if is_kind_of(m, object, "NSNull")? {
            self.text += "null";
        } else if is_kind_of(m, object, "NSArray")? {
            let members = array_items(m, object)?.into_iter().map(|item| (None, item));
            self.container(m, ['[', ']'], members.collect(), depth)?;
        } else if is_kind_of(m, object, "NSDictionary")? {
            let members = self.members(m, object)?;
            self.container(m, ['{', '}'], members, depth)?;
        } else {
            self.refuse(format!(
                "Invalid type in JSON write ({})",
                object.class(m)?.name(m)?
            ));
        }
        Ok(())
    }

    fn members(&mut self, m: &mut Machine, dictionary: Id) -> Result<Vec<(Option<String>, Id)>> {
        let mut entries = dictionary_entries(m, dictionary)?;
        if !all(m, &entries, |m, (key, _)| is_string(m, key))? {
            self.refuse("Invalid (non-string) key in JSON dictionary");
            return Ok(Vec::new());
        }
        if self.options & SORTED_KEYS != 0 {
            let order = Comparator::Selector(objc::selector(m, "localizedStandardCompare:")?);
            order.sort_by_key(m, &mut entries, |(key, _)| key)?;
        }
        entries
            .into_iter()
            .map(|(key, item)| Ok((Some(string_value(m, key)?), item)))
            .collect()
    }

    fn container(
        &mut self,
        m: &mut Machine,
        [open, close]: [char; 2],
        members: Vec<(Option<String>, Id)>,
        depth: usize,
    ) -> Result<()> {
        self.text.push(open);
        if members.is_empty() {
            self.new_line(0);
        }
        for (index, (key, item)) in members.into_iter().enumerate() {
            if self.problem.is_some() {
                break;
            }
            self.text += if index == 0 { "" } else { "," };
            self.new_line(depth + 1);
            if let Some(key) = key {
                self.string(&key);
                self.text += if self.options & PRETTY == 0 {
                    ":"
                } else {
                    " : "
                };
            }
            self.value(m, item, depth + 1)?;
        }
        self.new_line(depth);
        self.text.push(close);
        Ok(())
    }

    fn new_line(&mut self, depth: usize) {
        if self.options & PRETTY != 0 {
            self.text.push('\n');
            self.text += &"  ".repeat(depth);
        }
    }

    fn string(&mut self, text: &str) {
        if !(text.bytes()).any(|byte| matches!(byte, ..0x20 | b'"' | b'\\' | b'/')) {
            return self.text.extend(["\"", text, "\""]);
        }
        let quoted = serde_json::Value::from(text).to_string();
        self.text += &if self.options & PLAIN_SLASHES == 0 {
            quoted.replace('/', "\\/")
        } else {
            quoted
        };
    }

    fn number(&mut self, m: &mut Machine, number: Number) -> Result<()> {
        let real = number.as_f64();
        match (number, number.integer()) {
            (Number::Bool(flag), _) => self.text += &flag.to_string(),
            (_, Some(integer)) => self.text += itoa::Buffer::new().format(integer),
            _ if real.is_nan() => self.refuse("Invalid number value (NaN) in JSON write"),
            _ if real.is_infinite() => self.refuse("Invalid number value (infinite) in JSON write"),
            _ => {
                let format = new_string(m, "%.17g")?;
                let digits = m.with_stack_bytes(16, |m, argument| {
                    m.mem.write(argument, real)?;
                    formatted(m, format, VaList(argument))
                })?;
                self.text += &String::from_utf16_lossy(&digits);
            }
        }
        Ok(())
    }
}
