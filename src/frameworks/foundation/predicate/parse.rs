//! The predicate format language.

use crate::frameworks::foundation::number::Number;

const MAX_DEPTH: usize = 200;

pub enum Predicate {
    Constant(bool),
    Not(Box<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
    Comparison(Comparison),
}

pub struct Comparison {
    pub quantifier: Option<Quantifier>,
    pub left: Expression,
    /// One of the second column of [`OPERATORS`].
    pub operator: &'static str,
    /// The letters in brackets, in lower case.
    pub options: String,
    pub right: Expression,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quantifier {
    Any,
    All,
}

pub enum Expression {
    Nil,
    This,
    Number(Number),
    Text(String),
    KeyPath(String),
    Variable(String),
    /// An index into the arguments.
    Argument(usize),
    KeyPathArgument(usize),
    List(Vec<Self>),
    Arithmetic(Box<Self>, char, Box<Self>),
}

/// Each spelling, longest first, with the usual one.
const OPERATORS: [(&str, &str); 17] = [
    ("==", "=="),
    ("!=", "!="),
    ("<>", "!="),
    ("<=", "<="),
    ("=<", "<="),
    (">=", ">="),
    ("=>", ">="),
    ("=", "=="),
    ("<", "<"),
    (">", ">"),
    ("BETWEEN", "BETWEEN"),
    ("IN", "IN"),
    ("CONTAINS", "CONTAINS"),
    ("BEGINSWITH", "BEGINSWITH"),
    ("ENDSWITH", "ENDSWITH"),
    ("LIKE", "LIKE"),
    ("MATCHES", "MATCHES"),
];

#[derive(Debug)]
pub enum Error {
    Syntax,
    Unimplemented(String),
}

type Result<T> = std::result::Result<T, Error>;

struct Parser<'a> {
    rest: &'a str,
    arguments: Vec<u8>,
    depth: usize,
}

/// The predicate, and the type encoding of each argument that it takes.
pub fn parse(format: &str) -> Result<(Predicate, Vec<u8>)> {
    let mut parser = Parser {
        rest: format,
        arguments: Vec::new(),
        depth: 0,
    };
    let predicate = parser.disjunction()?;
    parser
        .rest
        .trim()
        .is_empty()
        .then_some((predicate, parser.arguments))
        .ok_or(Error::Syntax)
}

fn is_in_path(c: char) -> bool {
    c.is_alphanumeric() || "_.@#".contains(c)
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        let Some((head, tail)) = self.rest.trim_start().split_at_checked(token.len()) else {
            return false;
        };
        let is_match = head.eq_ignore_ascii_case(token)
            && !(token.ends_with(is_in_path) && tail.starts_with(is_in_path));
        if is_match {
            self.rest = tail;
        }
        is_match
    }

    fn eat_any(&mut self, tokens: &[&str]) -> bool {
        tokens.iter().any(|token| self.eat(token))
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        self.eat(token).then_some(()).ok_or(Error::Syntax)
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self
            .rest
            .split_at(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()));
        taken
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(Error::Unimplemented(format!(
                "more than {MAX_DEPTH} levels"
            )));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    fn joined(
        &mut self,
        tokens: &[&str],
        part: fn(&mut Self) -> Result<Predicate>,
        join: fn(Vec<Predicate>) -> Predicate,
    ) -> Result<Predicate> {
        let mut parts = vec![part(self)?];
        while self.eat_any(tokens) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 {
            parts.remove(0)
        } else {
            join(parts)
        })
    }

    fn disjunction(&mut self) -> Result<Predicate> {
        self.joined(
            &["OR", "||"],
            |parser| parser.joined(&["AND", "&&"], Self::unary, Predicate::And),
            Predicate::Or,
        )
    }

    fn unary(&mut self) -> Result<Predicate> {
        if self.eat_any(&["NOT", "!"]) {
            return Ok(Predicate::Not(self.nested(Self::unary)?.into()));
        }
        for (word, value) in [("TRUEPREDICATE", true), ("FALSEPREDICATE", false)] {
            if self.eat(word) {
                return Ok(Predicate::Constant(value));
            }
        }
        // A bracket may open an expression or a predicate.
        let (start, argument_count) = (self.rest, self.arguments.len());
        match self.comparison() {
            Err(Error::Syntax) => self.rest = start,
            result => return result,
        }
        self.arguments.truncate(argument_count);
        self.expect("(")?;
        let inner = self.nested(Self::disjunction)?;
        self.expect(")").map(|()| inner)
    }

    fn comparison(&mut self) -> Result<Predicate> {
        let is_none = self.eat("NONE");
        let quantifier = if is_none || self.eat_any(&["ANY", "SOME"]) {
            Some(Quantifier::Any)
        } else {
            self.eat("ALL").then_some(Quantifier::All)
        };
        let left = self.sum()?;
        let (_, operator) = OPERATORS
            .into_iter()
            .find(|(spelling, _)| self.eat(spelling))
            .ok_or(Error::Syntax)?;
        let mut options = String::new();
        if self.eat("[") {
            options = self.take_while(|c| "cdnCDN".contains(c)).to_lowercase();
            self.expect("]")?;
        }
        let comparison = Predicate::Comparison(Comparison {
            quantifier,
            left,
            operator,
            options,
            right: self.sum()?,
        });
        Ok(if is_none {
            Predicate::Not(comparison.into())
        } else {
            comparison
        })
    }

    fn chain(
        &mut self,
        left: Expression,
        signs: [char; 2],
        operand: fn(&mut Self) -> Result<Expression>,
    ) -> Result<Expression> {
        let Some(sign) = signs.into_iter().find(|sign| self.eat(&sign.to_string())) else {
            return Ok(left);
        };
        let joined = Expression::Arithmetic(left.into(), sign, operand(self)?.into());
        self.nested(|parser| parser.chain(joined, signs, operand))
    }

    fn sum(&mut self) -> Result<Expression> {
        self.product()
            .and_then(|left| self.chain(left, ['+', '-'], Self::product))
    }

    fn product(&mut self) -> Result<Expression> {
        self.primary()
            .and_then(|left| self.chain(left, ['*', '/'], Self::primary))
    }

    fn primary(&mut self) -> Result<Expression> {
        self.rest = self.rest.trim_start();
        if self.eat("(") {
            let inner = self.nested(Self::sum)?;
            self.expect(")").map(|()| inner)
        } else if self.eat("{") {
            let mut items = Vec::new();
            while !self.eat("}") {
                if !items.is_empty() {
                    self.expect(",")?;
                }
                items.push(self.nested(Self::sum)?);
            }
            Ok(Expression::List(items))
        } else if let Some(quote) = ['"', '\'']
            .into_iter()
            .find(|&quote| self.rest.starts_with(quote))
        {
            self.text(quote)
        } else if self.eat("%") {
            self.argument()
        } else if self.eat("$") {
            Ok(Expression::Variable(
                self.take_while(|c| c.is_alphanumeric() || c == '_')
                    .to_owned(),
            ))
        } else if self
            .rest
            .starts_with(|c: char| c.is_ascii_digit() || c == '-')
        {
            let text = [
                if self.eat("-") { "-" } else { "" },
                self.take_while(is_in_path),
            ]
            .concat();
            text.parse()
                .map(Number::Int)
                .or_else(|_| text.parse().map(Number::Double))
                .map(Expression::Number)
                .map_err(|_| Error::Syntax)
        } else {
            self.word()
        }
    }

    fn word(&mut self) -> Result<Expression> {
        let word = self.take_while(is_in_path);
        Ok(match word.to_ascii_uppercase().as_str() {
            "" | "NOT" | "ANY" | "SOME" | "ALL" | "NONE" => return Err(Error::Syntax),
            _ if self.rest.starts_with(['(', '[', ':']) => {
                return Err(Error::Unimplemented(format!(
                    "a function or subscript ({word})"
                )));
            }
            "NIL" | "NULL" => Expression::Nil,
            "SELF" => Expression::This,
            "YES" | "TRUE" => Expression::Number(Number::Bool(true)),
            "NO" | "FALSE" => Expression::Number(Number::Bool(false)),
            upper => Expression::KeyPath(
                word.get(if upper.starts_with("SELF.") { 5 } else { 0 }..)
                    .unwrap_or(word)
                    .replace('#', ""),
            ),
        })
    }

    fn text(&mut self, quote: char) -> Result<Expression> {
        let (mut characters, mut text) = (self.rest[1..].chars(), String::new());
        loop {
            match characters.next().ok_or(Error::Syntax)? {
                '\\' => match characters.next().ok_or(Error::Syntax)? {
                    'n' => text.push('\n'),
                    't' => text.push('\t'),
                    escaped @ ('\\' | '"' | '\'') => text.push(escaped),
                    other => text.extend(['\\', other]),
                },
                end if end == quote => break,
                other => text.push(other),
            }
        }
        self.rest = characters.as_str();
        Ok(Expression::Text(text))
    }

    fn argument(&mut self) -> Result<Expression> {
        let is_long = self
            .take_while(|c| "lqzth".contains(c))
            .contains(['l', 'q', 'z', 't']);
        let (mut characters, index) = (self.rest.chars(), self.arguments.len());
        let conversion = characters.next().ok_or(Error::Syntax)?;
        self.rest = characters.as_str();
        self.arguments.push(match (conversion, is_long) {
            ('@' | 'K', _) => b'@',
            ('d' | 'i' | 'c', false) => b'i',
            ('d' | 'i', true) => b'q',
            ('u' | 'x' | 'o', false) => b'I',
            ('u' | 'x' | 'o', true) => b'Q',
            ('f' | 'e' | 'g', _) => b'd',
            ('s', _) => b'*',
            _ => return Err(Error::Syntax),
        });
        Ok(if conversion == 'K' {
            Expression::KeyPathArgument(index)
        } else {
            Expression::Argument(index)
        })
    }
}
