//! A parsed expression.

use super::c_types::WORD;
use super::operators::Operator;
use super::signature::Declaration;

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Nil,
    Bool(bool),
    Int(i128),
    Float(f64),
    CString(Vec<u8>),
    String(String),
    Data(Vec<u8>),
    Selector(String),
    Protocol(String),
    Boxed(Box<Expr>),
    Array(Vec<Expr>),
    Dictionary(Vec<(Expr, Expr)>),
    Struct(Vec<Expr>),
    /// A variable, a class or a constant.
    Name(String),
    AddressOf(String),
    /// Holds the type's encoding. A cast to a type that objemu does not know is left out.
    Cast(String, Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// `a ? b : c`.
    Choice(Box<[Expr; 3]>),
    /// `(a, b)`, or a block's statements. It has the value of the last.
    Sequence(Vec<Expr>),
    Block(Declaration, Box<Expr>),
    /// Arguments beyond the selector's colons are variadic.
    Send(Box<Expr>, String, Vec<Expr>),
    Member(Box<Expr>, String),
    Index(Box<Expr>, Box<Expr>),
    Function(String, Vec<Expr>),
    Assign(String, Box<Expr>),
}

/// In a stub, the function that it replaces, and the list of its arguments.
pub const ORIGINAL: &str = "original";
pub const ARGUMENTS: &str = "args";

impl Expr {
    pub fn is_computed(&self) -> bool {
        matches!(self, Self::Binary(..) | Self::Choice(_) | Self::Sequence(_))
    }

    pub fn is_name(&self, wanted: &str) -> bool {
        matches!(self, Self::Name(name) if name == wanted)
    }

    /// The encoding of the type that the expression has where nothing else decides it.
    pub fn natural_encoding(&self) -> String {
        match self {
            Self::Cast(encoding, _) => encoding,
            Self::Bool(_) => "B",
            Self::Int(value) if *value > i64::MAX.into() => "Q",
            Self::Int(_) => "q",
            Self::Binary(operator, ..) if operator.is_test() => "B",
            Self::Binary(_, left, right) => {
                let types = [left, right].map(|side| side.natural_encoding());
                (["d", "f"].into_iter())
                    .find(|float| types.iter().any(|it| it == float))
                    .unwrap_or("q")
            }
            Self::Choice(parts) => {
                let [first, second] = [&parts[1], &parts[2]].map(Self::natural_encoding);
                return if second == WORD { second } else { first };
            }
            Self::Sequence(steps) => {
                return steps.last().map_or("v".to_owned(), Self::natural_encoding);
            }
            Self::Function(name, _) if name == ORIGINAL => WORD,
            Self::Index(list, _) if list.is_name(ARGUMENTS) => WORD,
            Self::Float(_) => "d",
            Self::CString(_) => "*",
            Self::Selector(_) => ":",
            Self::Struct(members) => {
                let members: String = members.iter().map(Self::natural_encoding).collect();
                return format!("{{?={members}}}");
            }
            _ => "@",
        }
        .to_owned()
    }
}
