//! What the system's C functions take and give, as their headers declare it.
//!
//! `scripts/tabulate-sdk` writes `prototypes.tsv`. A line holds a name, the result's type encoding,
//! `NAME,RULE,ENCODING` for each parameter, and `...` if there may be more.
//!
//! | rule | the parameter points at |
//! |---|---|
//! | `<LENGTH` | Bytes that are read. |
//! | `"LENGTH` | The same, which are likely to be text. |
//! | `>LENGTH` | Bytes that are written. |
//! | `>text` | A C string that is written. |
//! | `stream` | A `z_stream`, with its input and its output. |
//!
//! A length is one of these, or two with `x` between for their product. N is a parameter's position.
//!
//! | length | |
//! |---|---|
//! | `16`, `=` | That many, or the result. |
//! | `$N`, `*N` | The argument, or the integer that it points at. |
//! | `block$N`, `cryptor$N` | An IV for that `CCAlgorithm` or `CCCryptorRef`. |
//! | `hmac$N`, `context$N` | A code of that `CCHmacAlgorithm` or `CCHmacContext`. |

use crate::encoding::Type;

const TABLE: &str = include_str!("prototypes.tsv");
const MORE: &str = "...";

pub struct Prototype {
    pub result: Type,
    pub parameters: Vec<Declared>,
    pub is_variadic: bool,
}

pub struct Declared {
    pub name: Option<&'static str>,
    pub rule: Rule,
    pub ty: Type,
}

/// With its length, where it has one.
#[derive(Clone, Copy)]
pub enum Rule {
    ByType,
    ReadsBytes(&'static str),
    ReadsText(&'static str),
    WritesBytes(&'static str),
    WritesText,
    Stream,
}

fn line_of(name: &str) -> Option<&'static str> {
    let key = format!("\n{name}\t");
    let start = match TABLE.starts_with(&key[1..]) {
        true => 0,
        false => memchr::memmem::find(TABLE.as_bytes(), key.as_bytes())? + 1,
    };
    TABLE[start..].lines().next()
}

/// The encodings of a system function's result and then its parameters, and whether it is variadic.
/// A `char *` that is not a whole C string is given as a pointer.
pub fn system_function_types(name: &str) -> Option<(Vec<&'static str>, bool)> {
    let line = line_of(name)?;
    let cells = line.split('\t').skip(1).filter(|cell| *cell != MORE);
    let encoding = |cell: &'static str| match Vec::from_iter(cell.splitn(3, ','))[..] {
        [_, rule, "*"] if !rule.is_empty() => "^c",
        [_, _, encoding] => encoding,
        _ => cell,
    };
    Some((cells.map(encoding).collect(), line.ends_with(MORE)))
}

impl Prototype {
    pub fn of(name: &str) -> Option<Self> {
        Self::parse(line_of(name)?)
    }

    fn parse(line: &'static str) -> Option<Self> {
        let mut cells = line.split('\t').skip(1).filter(|cell| *cell != MORE);
        Some(Self {
            result: Type::parse(cells.next()?).ok()?,
            parameters: cells.map(Declared::parse).collect::<Option<_>>()?,
            is_variadic: line.ends_with(MORE),
        })
    }
}

impl Declared {
    fn parse(cell: &'static str) -> Option<Self> {
        let mut fields = cell.splitn(3, ',');
        let name = fields.next().filter(|name| !name.is_empty());
        let rule = match fields.next()? {
            "" => Rule::ByType,
            "stream" => Rule::Stream,
            ">text" => Rule::WritesText,
            rule => match rule.split_at_checked(1)? {
                (">", length) => Rule::WritesBytes(length),
                ("<", length) => Rule::ReadsBytes(length),
                (_, length) => Rule::ReadsText(length),
            },
        };
        let ty = Type::parse(fields.next()?).ok()?;
        Some(Self { name, rule, ty })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_found_and_parsed() {
        for name in TABLE.lines().filter_map(|line| line.split('\t').next()) {
            assert!(Prototype::of(name).is_some(), "{name}");
        }
    }
}
