//! The characters of an expression: spaces, words, numbers, quoted text and bytes.

use std::io::Read;

use super::parse::SyntaxError;
use super::syntax::Expr;

const MAX_FILE_SIZE: u64 = 256 << 20;

pub type Result<T> = std::result::Result<T, SyntaxError>;

pub struct Cursor {
    pub text: Vec<char>,
    pub position: usize,
}

/// What a word processor made of a character, undone.
pub fn plain(c: char) -> char {
    match c {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '−' | '–' => '-',
        _ => c,
    }
}

pub fn is_word_start(c: char) -> bool {
    c.is_alphabetic() || c == '_' || c == '$'
}

impl Cursor {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.trim_end().chars().collect(),
            position: 0,
        }
    }

    pub fn error(&self, problem: impl Into<String>) -> SyntaxError {
        self.error_at(self.position, problem)
    }

    pub fn error_at(&self, position: usize, problem: impl Into<String>) -> SyntaxError {
        SyntaxError::new(&self.text, position, problem.into())
    }

    /// The next character, spaces included.
    pub fn adjacent(&self) -> Option<char> {
        self.text.get(self.position).copied()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> String {
        let start = self.position;
        while self.adjacent().is_some_and(&belongs) {
            self.position += 1;
        }
        self.text[start..self.position].iter().collect()
    }

    /// Skips spaces.
    pub fn peek(&mut self) -> Option<char> {
        self.take_while(|c| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        self.adjacent().map(plain)
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.position += usize::from(is_next);
        is_next
    }

    /// Whether these characters come next, with no space among them.
    pub fn is_at(&mut self, wanted: &str) -> bool {
        self.peek();
        let next = self.text[self.position..].iter().map(|&c| plain(c));
        next.take(wanted.len()).eq(wanted.chars())
    }

    /// Reads words and stars, as in a type or a declaration.
    pub fn type_words(&mut self) -> (Vec<String>, usize) {
        let (mut words, mut stars) = (Vec::new(), 0);
        loop {
            match self.word() {
                Some(word) => words.push(word),
                None if self.eat('*') => stars += 1,
                None => return (words, stars),
            }
        }
    }

    pub fn expect(&mut self, wanted: char) -> Result<()> {
        self.eat(wanted)
            .then_some(())
            .ok_or_else(|| self.error(format!("expected '{wanted}'")))
    }

    pub fn word(&mut self) -> Option<String> {
        let is_word = self.peek().is_some_and(is_word_start);
        is_word.then(|| self.take_while(|c| is_word_start(c) || c.is_ascii_digit()))
    }

    pub fn number(&mut self) -> Result<Expr> {
        let is_negative = self.eat('-');
        self.eat('+');
        self.peek();
        let start = self.position;
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '.';
        let mut text = self.take_while(is_part).to_ascii_lowercase();
        if let Some(sign @ ('+' | '-')) = self.adjacent().filter(|_| text.ends_with('e')) {
            self.position += 1;
            text = format!("{text}{sign}{}", self.take_while(is_part));
        }
        let digits = text.trim_end_matches(['u', 'l']);
        let integer = match digits.split_at_checked(2) {
            Some(("0x", digits)) => u64::from_str_radix(digits, 16),
            Some(("0b", digits)) => u64::from_str_radix(digits, 2),
            _ if digits.starts_with('0') => u64::from_str_radix(digits, 8),
            _ => digits.parse(),
        };
        let float = text.trim_end_matches(['f', 'F']).parse::<f64>().ok();
        match (
            integer.map(i128::from),
            float.filter(|_| text.contains(['.', 'e'])),
        ) {
            (Ok(value), _) => Ok(Expr::Int(if is_negative { -value } else { value })),
            (_, Some(value)) => Ok(Expr::Float(if is_negative { -value } else { value })),
            _ => Err(self.error_at(start, "expected a number of at most 64 bits")),
        }
    }

    /// Text between quotes. Straight quotes may hold curly ones.
    pub fn quoted(&mut self, quote: char) -> Result<Vec<u8>> {
        self.expect(quote)?;
        let start = self.position - 1;
        let is_curly = self.text[start] != quote;
        let mut bytes = Vec::new();
        loop {
            let c = self
                .adjacent()
                .ok_or_else(|| self.error_at(start, "this quote is not closed"))?;
            self.position += 1;
            match c {
                _ if c == quote || is_curly && plain(c) == quote => return Ok(bytes),
                '\\' => self.escape(&mut bytes)?,
                _ => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
    }

    pub fn string(&mut self) -> Result<String> {
        let start = self.position;
        String::from_utf8(self.quoted('"')?)
            .map_err(|_| self.error_at(start, "this string is not UTF-8"))
    }

    fn digits(&mut self, radix: u32, most: usize) -> Option<u32> {
        let rest = self.text.iter().skip(self.position);
        let digits: String = rest.take(most).take_while(|c| c.is_digit(radix)).collect();
        self.position += digits.len();
        u32::from_str_radix(&digits, radix).ok()
    }

    fn escape(&mut self, bytes: &mut Vec<u8>) -> Result<()> {
        let start = self.position - 1;
        let code = self.adjacent().unwrap_or(' ');
        self.position += usize::from(!code.is_digit(8));
        let byte = |value: u32| Some(vec![u8::try_from(value).ok()?]);
        let character = |value| Some(char::from_u32(value)?.to_string().into_bytes());
        let meant = match code {
            '0'..='7' => self.digits(8, 3).and_then(byte),
            'x' => self.digits(16, 2).and_then(byte),
            'u' => self.digits(16, 4).and_then(character),
            'U' => self.digits(16, 8).and_then(character),
            'e' => byte(27),
            '\\' | '?' => byte(code.into()),
            _ if matches!(plain(code), '"' | '\'') => character(code.into()),
            _ => "abtnvfr"
                .find(code)
                .and_then(|index| byte(7 + index as u32)),
        };
        bytes.extend(meant.ok_or_else(|| self.error_at(start, "unknown escape sequence"))?);
        Ok(())
    }

    /// `'a'`, or a code of several characters such as `'RIFF'`.
    pub fn character(&mut self) -> Result<Expr> {
        let start = self.position;
        let bytes = self.quoted('\'')?;
        if !(1..=4).contains(&bytes.len()) {
            return Err(self.error_at(start, "expected a character; a string is written @\"…\""));
        }
        Ok(Expr::Int(
            bytes
                .iter()
                .fold(0, |code, &byte| code << 8 | i128::from(byte)),
        ))
    }

    /// Pairs of hex digits, up to and including `end`.
    pub fn hex(&mut self, end: char) -> Result<Expr> {
        let mut bytes = Vec::new();
        while !self.eat(end) {
            if self.text[self.position..].starts_with(&['0', 'x']) {
                self.position += 2;
            }
            let start = self.position;
            match self.digits(16, 2) {
                Some(byte) if self.position == start + 2 => bytes.push(byte as u8),
                _ => {
                    return Err(self.error_at(start, format!("expected two hex digits or '{end}'")));
                }
            }
        }
        Ok(Expr::Data(bytes))
    }

    /// The contents of the host's file whose quoted path comes next.
    pub fn file(&mut self) -> Result<Expr> {
        let start = self.position;
        let (path, mut bytes) = (self.string()?, Vec::new());
        let read = std::fs::File::open(&path)
            .and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes));
        match read {
            Ok(size) if size as u64 <= MAX_FILE_SIZE => Ok(Expr::Data(bytes)),
            Ok(_) => Err(self.error_at(start, format!("{path} is larger than 256 MB"))),
            Err(error) => Err(self.error_at(start, format!("cannot read {path}: {error}"))),
        }
    }
}
