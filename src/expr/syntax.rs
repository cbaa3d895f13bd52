//! A parsed expression.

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
    Or(Box<Expr>, Box<Expr>),
    /// Arguments beyond the selector's colons are variadic.
    Send(Box<Expr>, String, Vec<Expr>),
    Member(Box<Expr>, String),
    Index(Box<Expr>, Box<Expr>),
    Function(String, Vec<Expr>),
    Assign(String, Box<Expr>),
}

impl Expr {
    /// The encoding of the type that the expression has where nothing else decides it.
    pub fn natural_encoding(&self) -> String {
        match self {
            Self::Cast(encoding, _) => encoding,
            Self::Bool(_) => "B",
            Self::Int(value) if *value > i64::MAX.into() => "Q",
            Self::Int(_) | Self::Or(..) => "q",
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
