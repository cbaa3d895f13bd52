//! Text to an expression.

use super::c_types;
use super::literal::{Cursor, Result, is_word_start};
use super::operators::{self, Operator};
use super::signature::Declaration;
use super::syntax::Expr;
use crate::trace::printable;

const MAX_DEPTH: usize = 100;
/// How many characters an error shows on each side of its place.
const CONTEXT: usize = 60;

#[derive(Debug, Clone)]
pub struct SyntaxError {
    pub message: String,
    /// The line at fault, and under it a mark.
    pub excerpt: String,
}

impl SyntaxError {
    pub(super) fn new(text: &[char], position: usize, problem: String) -> Self {
        let (before, after) = text.split_at(position.min(text.len()));
        let before = before.rsplit(|&c| c == '\n').next().unwrap_or_default();
        let shown: String = before[before.len().saturating_sub(CONTEXT)..]
            .iter()
            .collect();
        let after: String = after
            .iter()
            .take(CONTEXT)
            .take_while(|c| !matches!(c, '\r' | '\n'))
            .collect();
        let shown = printable(&shown);
        let indent = " ".repeat(shown.chars().count());
        Self {
            message: format!("column {}: {problem}", before.len() + 1),
            excerpt: format!("\n  {shown}{}\n  {indent}^", printable(&after)),
        }
    }
}

/// One expression or assignment, with or without its semicolon.
pub fn parse(text: &str) -> Result<Expr> {
    let mut parser = Parser::new(text, None);
    let statement = parser.statement()?;
    parser.input.eat(';');
    match parser.input.peek() {
        None => Ok(statement),
        Some(_) => Err(parser.input.error("expected the end of the expression")),
    }
}

/// Whether the text fails only for want of what another line might bring.
pub fn is_unfinished(text: &str) -> bool {
    let mut parser = Parser::new(text, Some(Vec::new()));
    let failure = parser.statement().err();
    let is_in_quotes = failure
        .as_ref()
        .is_some_and(|it| it.message.contains("quote"));
    failure.is_some() && !is_in_quotes && parser.input.peek().is_none()
}

/// Whether [`parse`] would open a file of the host's. This opens none.
pub fn reads_a_file(text: &str) -> bool {
    !named_files(text).is_empty()
}

/// The paths that [`parse`] would open. This opens none.
pub fn named_files(text: &str) -> Vec<String> {
    let mut parser = Parser::new(text, Some(Vec::new()));
    let _ = parser.statement();
    parser.files.unwrap_or_default()
}

struct Parser {
    input: Cursor,
    depth: usize,
    /// When set, files are listed here instead of being read.
    files: Option<Vec<String>>,
}

impl Parser {
    fn new(text: &str, files: Option<Vec<String>>) -> Self {
        let input = Cursor::new(text);
        Self {
            input,
            depth: 0,
            files,
        }
    }

    fn statement(&mut self) -> Result<Expr> {
        let start = self.input.position;
        let (mut words, stars) = self.input.type_words();
        if let Some(name) = (words.pop()).filter(|_| !self.input.is_at("==") && self.input.eat('='))
        {
            let value = with_cast(c_types::encoding(&words, stars), self.expression()?);
            return Ok(Expr::Assign(name, Box::new(value)));
        }
        self.input.position = start;
        match self.expression()? {
            Expr::Member(object, name) if self.input.eat('=') => {
                let mut letters = name.chars();
                let first: String = letters
                    .by_ref()
                    .take(1)
                    .flat_map(char::to_uppercase)
                    .collect();
                let setter = format!("set{first}{}:", letters.as_str());
                Ok(Expr::Send(object, setter, vec![self.expression()?]))
            }
            other => Ok(other),
        }
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        match self.depth > MAX_DEPTH {
            true => Err(self
                .input
                .error(format!("more than {MAX_DEPTH} levels of nesting"))),
            false => Ok(()),
        }
    }

    fn expression(&mut self) -> Result<Expr> {
        let depth = self.depth;
        let mut value = self.binary(0)?;
        if self.input.eat('?') {
            self.deepen()?;
            let yes = self.expression()?;
            self.input.expect(':')?;
            value = Expr::Choice(Box::new([value, yes, self.expression()?]));
        }
        self.depth = depth;
        Ok(value)
    }

    /// Takes the operators that bind more tightly than `level`.
    fn binary(&mut self, level: u8) -> Result<Expr> {
        let mut value = self.operand()?;
        while let Some(operator) = (operators::ALL.into_iter())
            .find(|it| self.input.is_at(it.spelling))
            .filter(|it| it.level > level)
        {
            self.input.position += operator.spelling.len();
            self.deepen()?;
            let right = self.binary(operator.level)?;
            value = Expr::Binary(operator, Box::new(value), Box::new(right));
        }
        Ok(value)
    }

    /// `!x`, `~x` and `-x`, as what they amount to.
    fn unary(&mut self) -> Result<Option<Expr>> {
        let start = self.input.position;
        let (spelling, left) = match self.input.peek() {
            Some('!') => ("==", 0),
            Some('~') => ("^", -1),
            Some('-') => ("-", 0),
            _ => return Ok(None),
        };
        self.input.position += 1;
        if spelling == "-" && matches!(self.input.peek(), Some('0'..='9' | '.' | '+')) {
            self.input.position = start;
            return Ok(None);
        }
        let (left, right) = (Box::new(Expr::Int(left)), Box::new(self.operand()?));
        Ok(Operator::spelled(spelling).map(|operator| Expr::Binary(operator, left, right)))
    }

    fn operand(&mut self) -> Result<Expr> {
        self.deepen()?;
        if let Some(value) = self.unary()? {
            return Ok(value);
        }
        if let Some(encoding) = self.cast() {
            return Ok(with_cast(encoding, self.operand()?));
        }
        let mut value = self.primary()?;
        loop {
            if self.input.adjacent() == Some('[') && self.input.eat('[') {
                value = Expr::Index(Box::new(value), Box::new(self.expression()?));
                self.input.expect(']')?;
            } else if self.input.eat('.') {
                value = Expr::Member(Box::new(value), self.name("a property's name")?);
            } else {
                return Ok(value);
            }
            self.deepen()?;
        }
    }

    /// Reads a cast if one comes next, and gives its encoding if the type is known.
    fn cast(&mut self) -> Option<Option<String>> {
        let start = self.input.position;
        if self.input.eat('(') {
            let (words, stars) = self.input.type_words();
            let encoding = c_types::encoding(&words, stars);
            let is_type =
                |word: &String| word.starts_with(char::is_uppercase) || word.ends_with("_t");
            let is_operand =
                |c: char| is_word_start(c) || c.is_ascii_digit() || "@[{(<\"'&-!~".contains(c);
            if (encoding.is_some() || words.iter().any(is_type))
                && self.input.eat(')')
                && self.input.peek().is_some_and(is_operand)
            {
                return Some(encoding);
            }
        }
        self.input.position = start;
        None
    }

    fn name(&mut self, what: &str) -> Result<String> {
        self.input
            .word()
            .ok_or_else(|| self.input.error(format!("expected {what}")))
    }

    /// Items between commas, up to and including `end`.
    fn list<T>(&mut self, end: char, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.input.eat(end) {
            items.push(item(self)?);
            if !self.input.eat(',') && self.input.peek() != Some(end) {
                return Err(self.input.error(format!("expected ',' or '{end}'")));
            }
        }
        Ok(items)
    }

    fn primary(&mut self) -> Result<Expr> {
        if let Some(name) = self.input.word() {
            return self.named(name);
        }
        match self.input.peek() {
            Some('"') => self.input.quoted('"').map(Expr::CString),
            Some('\'') => self.input.character(),
            Some('0'..='9' | '-' | '+' | '.') => self.input.number(),
            _ if self.input.eat('@') => self.object_literal(),
            _ if self.input.eat('[') => self.message(),
            _ if self.input.eat('<') => self.input.hex('>'),
            _ if self.input.eat('{') => self.list('}', Self::expression).map(Expr::Struct),
            _ if self.input.eat('&') => self.name("a variable's name").map(Expr::AddressOf),
            _ if self.input.eat('(') => self.parenthesis(),
            _ if self.input.eat('^') => self.block(),
            _ => Err(self.input.error("expected an expression")),
        }
    }

    /// What follows `(`.
    fn parenthesis(&mut self) -> Result<Expr> {
        let mut steps = vec![self.expression()?];
        while self.input.eat(',') {
            steps.push(self.expression()?);
        }
        self.input.expect(')')?;
        Ok(<[Expr; 1]>::try_from(steps).map_or_else(Expr::Sequence, |[only]| only))
    }

    /// What follows `^`.
    fn block(&mut self) -> Result<Expr> {
        let (result, mut declaration) = Declaration::of_block(&mut self.input)?;
        self.input.expect('{')?;
        let (mut steps, mut returned) = (Vec::new(), None);
        while returned.is_none() && self.input.peek() != Some('}') {
            let start = self.input.position;
            if self.input.word().is_some_and(|word| word == "return") {
                returned = Some(match self.input.peek() {
                    Some(';' | '}') => Expr::Sequence(Vec::new()),
                    _ => self.expression()?,
                });
            } else {
                self.input.position = start;
                steps.push(self.statement()?);
            }
            if self.input.peek() != Some('}') {
                self.input.expect(';')?;
            }
        }
        self.input.expect('}')?;
        steps.push(returned.unwrap_or(Expr::Sequence(Vec::new())));
        let body = Expr::Sequence(steps);
        declaration.result = result.unwrap_or_else(|| body.natural_encoding());
        Ok(Expr::Block(declaration, Box::new(body)))
    }

    fn named(&mut self, name: String) -> Result<Expr> {
        if !self.input.eat('(') {
            return Ok(c_types::keyword(&name).unwrap_or(Expr::Name(name)));
        }
        if name != "hex" && name != "file" {
            return Ok(c_types::function(name, self.list(')', Self::expression)?));
        }
        self.input.eat('@');
        let data = match &mut self.files {
            _ if name == "hex" => self.input.expect('"').and_then(|()| self.input.hex('"'))?,
            None => self.input.file()?,
            Some(files) => {
                files.push(self.input.string()?);
                Expr::Data(Vec::new())
            }
        };
        self.input.expect(')').map(|()| data)
    }

    /// What follows `@`.
    fn object_literal(&mut self) -> Result<Expr> {
        let start = self.input.position;
        match self.input.word().as_deref() {
            Some(kind @ ("selector" | "protocol")) => {
                self.input.expect('(')?;
                let mut name = String::new();
                while name.is_empty() || !self.input.eat(')') {
                    name += &if self.input.eat(':') {
                        ":".to_owned()
                    } else {
                        self.name("a name")?
                    };
                }
                Ok(if kind == "selector" {
                    Expr::Selector(name)
                } else {
                    Expr::Protocol(name)
                })
            }
            Some(word) => match c_types::keyword(word) {
                Some(value @ Expr::Bool(_)) => Ok(Expr::Boxed(Box::new(value))),
                _ => Err(self.input.error_at(start, "expected a literal after '@'")),
            },
            None if self.input.peek() == Some('"') => self.input.string().map(Expr::String),
            None if self.input.eat('[') => self.list(']', Self::expression).map(Expr::Array),
            None if self.input.eat('{') => self.list('}', Self::entry).map(Expr::Dictionary),
            None => {
                self.deepen()?;
                Ok(Expr::Boxed(Box::new(self.primary()?)))
            }
        }
    }

    fn entry(&mut self) -> Result<(Expr, Expr)> {
        let key = self.expression()?;
        self.input.expect(':')?;
        Ok((key, self.expression()?))
    }

    /// What follows `[`.
    fn message(&mut self) -> Result<Expr> {
        let receiver = Box::new(self.expression()?);
        let (mut selector, mut arguments) = (self.name("a selector")?, Vec::new());
        while self.input.eat(':') {
            selector.push(':');
            arguments.push(self.expression()?);
            if let Some(keyword) = self.input.word() {
                if self.input.peek() != Some(':') {
                    return Err(self.input.error("expected ':'"));
                }
                selector += &keyword;
            }
        }
        while !arguments.is_empty() && self.input.eat(',') {
            arguments.push(self.expression()?);
        }
        self.input.expect(']')?;
        Ok(Expr::Send(receiver, selector, arguments))
    }
}

fn with_cast(encoding: Option<String>, value: Expr) -> Expr {
    match encoding {
        Some(encoding) => Expr::Cast(encoding, Box::new(value)),
        None => value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_text_parses_as_clean_text_does() {
        let pasted = parse("\u{feff} [ Cat\u{a0}name : @“Tom”\r\n age: −3 ] ;\r\n");
        assert_eq!(
            pasted.unwrap(),
            parse(r#"[Cat name:@"Tom" age:-3]"#).unwrap()
        );
    }

    #[test]
    fn literals_are_those_of_c() {
        assert_eq!(parse("0x1fUL").unwrap(), Expr::Int(31));
        assert_eq!(parse("010").unwrap(), Expr::Int(8));
        assert_eq!(parse("-1.5e-1f").unwrap(), Expr::Float(-0.15));
        assert_eq!(
            parse(r#"@"\t\x41\u00e9“""#).unwrap(),
            Expr::String("\tAé“".into())
        );
        assert_eq!(parse("<00ff 1A>").unwrap(), Expr::Data(vec![0, 255, 26]));
    }

    #[test]
    fn errors_point_at_their_column() {
        let error = parse("[Cat name:]").unwrap_err();
        assert_eq!(error.message, "column 11: expected an expression");
        assert_eq!(error.excerpt, "\n  [Cat name:]\n            ^");
        for deep in ["[", "@", "(id)", "a|", "a."] {
            assert!(
                parse(&deep.repeat(10_000))
                    .unwrap_err()
                    .message
                    .contains("nesting"),
                "{deep}"
            );
        }
    }
}
