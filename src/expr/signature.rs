//! C declarations of functions and blocks, as headers and decompilers write them.

use super::c_types;
use super::literal::{self, Cursor};
use crate::machine::abi::ARGUMENT_REGISTERS;
use crate::machine::{Result, Stop};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Declaration {
    /// Empty if it has none.
    pub name: String,
    /// An encoding, as are the parameters' types.
    pub result: String,
    /// Each name, which may be empty, and type.
    pub parameters: Vec<(String, String)>,
    pub is_variadic: bool,
}

/// How a declaration's types are encoded.
#[derive(Clone, Copy)]
pub struct Dialect<'a> {
    /// It is given a type's words, and the number of its stars.
    pub encode: &'a dyn Fn(&[String], usize) -> Option<String>,
    pub function_pointer: &'a str,
}

const OF_EXPRESSIONS: Dialect = Dialect {
    encode: &c_types::encoding,
    function_pointer: "^v",
};

/// The encoding of a C signature, and whether more arguments may follow. An encoding stays as it is.
pub fn types_of(signature: &str) -> Result<(String, bool)> {
    if !signature.contains('(') || signature.contains('=') {
        return Ok((signature.trim().to_owned(), true));
    }
    let declaration = Declaration::parse(signature)
        .map_err(|error| Stop::usage(format!("the signature '{signature}': {}", error.message)))?;
    Ok((declaration.encoding(), declaration.is_variadic))
}

/// A type with or without a name after it.
fn declarator(
    input: &mut Cursor,
    Dialect { encode, .. }: Dialect,
) -> literal::Result<(String, String)> {
    input.peek();
    let start = input.position;
    let (words, mut stars) = input.type_words();
    // Whether the last word stands after a star or another word, and so may be a name.
    let ends_in_word = input.text[..input.position]
        .iter()
        .rfind(|c| !c.is_whitespace())
        != Some(&'*');
    if input.eat('<') {
        skip_to(input, '<', '>')?;
        let (mut after, more_stars) = input.type_words();
        stars += more_stars;
        let name = after.pop().filter(|word| !word.starts_with('_'));
        let any_object = || "^".repeat(stars.saturating_sub(1)) + "@";
        return Ok((
            name.unwrap_or_default(),
            encode(&words, stars).unwrap_or_else(any_object),
        ));
    }
    if input.eat('[') {
        skip_to(input, '[', ']')?;
        stars += 1;
    }
    let whole = encode(&words, stars).filter(|_| stars == 0 || !ends_in_word || words.len() < 2);
    let named = words.split_last().filter(|(_, ty)| !ty.is_empty());
    let named = named.and_then(|(name, ty)| Some((name.clone(), encode(ty, stars)?)));
    // `int _x` is a type and a name, though `_x` could be a qualifier.
    let is_underscored = words
        .last()
        .is_some_and(|it| it.starts_with('_') && !it.contains("int"));
    let found = match whole.map(|ty| (String::new(), ty)) {
        Some(whole) if !is_underscored || named.is_none() => Some(whole),
        _ => named,
    };
    found.ok_or_else(|| match words.first() {
        None => input.error_at(start, "expected a type"),
        Some(_) => input.error_at(
            start,
            format!(
                "the type of '{}' is not known; write it as int, long, void * or the like",
                words.join(" ")
            ),
        ),
    })
}

/// Goes past the `close` that matches an `open` just read.
fn skip_to(input: &mut Cursor, open: char, close: char) -> literal::Result<()> {
    let mut depth = 1usize;
    while depth > 0 {
        match input.peek() {
            None => return input.expect(close),
            Some(c) => depth = depth + usize::from(c == open) - usize::from(c == close),
        }
        input.position += 1;
    }
    Ok(())
}

impl Declaration {
    /// For a function of which nothing is known: every register may hold an argument.
    pub fn of_words(result: &str, word: &str) -> Self {
        Self {
            result: result.to_owned(),
            parameters: vec![(String::new(), word.to_owned()); ARGUMENT_REGISTERS],
            ..Self::default()
        }
    }

    /// `int add(int a, const char *b)`. The names may be left out.
    pub fn parse(text: &str) -> literal::Result<Self> {
        Self::parse_in(text, OF_EXPRESSIONS)
    }

    pub fn parse_in(text: &str, dialect: Dialect) -> literal::Result<Self> {
        let input = &mut Cursor::new(text);
        let (name, result) = declarator(input, dialect)?;
        input.expect('(')?;
        if input.eat('^') || input.eat('*') {
            skip_to(input, '(', ')')?;
            input.expect('(')?;
        }
        let declaration = Self {
            name,
            result,
            ..Self::parameters(input, dialect)?
        };
        input.eat(';');
        match input.peek() {
            None => Ok(declaration),
            Some(_) => Err(input.error("expected the end of the signature")),
        }
    }

    /// What comes between a block's `^` and its body. The result's type is there only if it is written.
    pub fn of_block(input: &mut Cursor) -> literal::Result<(Option<String>, Self)> {
        let has_result = !matches!(input.peek(), Some('(' | '{'));
        let result = has_result
            .then(|| declarator(input, OF_EXPRESSIONS))
            .transpose()?;
        let declaration = input
            .eat('(')
            .then(|| Self::parameters(input, OF_EXPRESSIONS))
            .transpose()?;
        Ok((result.map(|(_, ty)| ty), declaration.unwrap_or_default()))
    }

    /// What follows `(`.
    fn parameters(input: &mut Cursor, dialect: Dialect) -> literal::Result<Self> {
        let mut declaration = Self::default();
        while !input.eat(')') {
            if input.is_at("...") {
                input.position += 3;
                declaration.is_variadic = true;
                return input.expect(')').map(|()| declaration);
            }
            let is_const = input.is_at("const");
            let (mut name, mut ty) = declarator(input, dialect)?;
            if input.eat('(') {
                ty = if input.eat('^') {
                    "@?"
                } else {
                    dialect.function_pointer
                }
                .to_owned();
                name = input.type_words().0.pop().unwrap_or_default();
                skip_to(input, '(', ')')?;
                input.expect('(')?;
                skip_to(input, '(', ')')?;
            } else if ty == "*" && !is_const {
                // It may be a buffer with no text in it yet.
                ty = "^c".to_owned();
            }
            if ty != "v" {
                declaration.parameters.push((name, ty));
            }
            if !input.eat(',') && input.peek() != Some(')') {
                return Err(input.error("expected ',' or ')'"));
            }
        }
        Ok(declaration)
    }

    /// The offsets keep each type from being read as a part of the one before.
    pub fn encoding(&self) -> String {
        self.encoding_after("")
    }

    /// A block's first parameter is itself.
    pub fn block_encoding(&self) -> String {
        self.encoding_after("@?0")
    }

    fn encoding_after(&self, hidden: &str) -> String {
        let offsets = (if hidden.is_empty() { 0 } else { 8 }..).step_by(8);
        let parameters = self.parameters.iter().zip(offsets);
        let list: String = parameters
            .map(|((_, ty), offset): (_, usize)| format!("{ty}{offset}"))
            .collect();
        let size = 8 * (self.parameters.len() + usize::from(!hidden.is_empty()));
        format!("{}{size}{hidden}{list}", self.result)
    }
}
