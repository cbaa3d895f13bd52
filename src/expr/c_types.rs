//! The names that headers would give an expression: types, enumerators and inline functions.

use super::syntax::Expr;

/// A word of no known type: an object if it is one, and otherwise an integer.
pub const WORD: &str = "^?";
const RANGE: &str = "{_NSRange=QQ}";
const POINT: &str = "{CGPoint=dd}";
const SIZE: &str = "{CGSize=dd}";
const RECT: &str = "{CGRect={CGPoint=dd}{CGSize=dd}}";

/// The words of a type that say how its values are passed.
pub fn essence(words: &[String]) -> String {
    const QUALIFIERS: &[&str] = &[
        "const", "struct", "union", "volatile", "extern", "static", "inline", "restrict",
        "nullable", "nonnull",
    ];
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let is_idle = |word: &&str| match *word {
        "signed" => has(&["char", "short", "int", "long"]),
        "int" => has(&["short", "long"]),
        "_Bool" => false,
        _ if word.starts_with('_') => {
            !word.contains("int")
                && !word.starts_with("__CF")
                && !word.ends_with(char::is_uppercase)
        }
        _ => QUALIFIERS.contains(word),
    };
    let words = words.iter().map(String::as_str);
    Vec::from_iter(words.filter(|word| !is_idle(word))).join(" ")
}

/// The encoding of a type that is written as these words and this many stars.
pub fn encoding(words: &[String], stars: usize) -> Option<String> {
    let (base, stars) = match essence(words).as_str() {
        "char" if stars > 0 => ("*", stars - 1),
        "void" => ("v", stars),
        "auto" => (WORD, stars),
        "BOOL" | "bool" | "_Bool" | "Boolean" => ("B", stars),
        // Each row ends with the names that IDA and Ghidra use.
        "char" | "int8_t" | "__int8" => ("c", stars),
        "unsigned char" | "uint8_t" | "UInt8" | "Byte" | "u_char" | "u_int8_t"
        | "unsigned __int8" | "_BYTE" | "byte" | "uchar" | "undefined" | "undefined1" => {
            ("C", stars)
        }
        "short" | "int16_t" | "__int16" => ("s", stars),
        "unsigned short" | "uint16_t" | "unichar" | "UniChar" | "UInt16" | "u_int16_t"
        | "unsigned __int16" | "_WORD" | "ushort" | "undefined2" => ("S", stars),
        "int" | "signed" | "int32_t" | "SInt32" | "OSStatus" | "CCCryptorStatus" | "__int32" => {
            ("i", stars)
        }
        "unsigned" | "unsigned int" | "uint32_t" | "UInt32" | "u_int" | "u_int32_t" | "CC_LONG"
        | "CCOperation" | "CCAlgorithm" | "CCOptions" | "CCHmacAlgorithm" | "unsigned __int32"
        | "_DWORD" | "uint" | "undefined4" => ("I", stars),
        "long" | "long long" | "int64_t" | "SInt64" | "ptrdiff_t" | "NSInteger" | "ssize_t"
        | "time_t" | "off_t" | "intptr_t" | "CFIndex" | "__int64" | "longlong" => ("q", stars),
        "unsigned long" | "unsigned long long" | "uint64_t" | "UInt64" | "u_long" | "u_int64_t"
        | "NSUInteger" | "size_t" | "uintptr_t" | "unsigned __int64" | "_QWORD" | "ulong"
        | "ulonglong" | "undefined8" => ("Q", stars),
        "float" => ("f", stars),
        "double" | "CGFloat" | "NSTimeInterval" => ("d", stars),
        "id" | "instancetype" => ("@", stars),
        "Class" => ("#", stars),
        "SEL" => (":", stars),
        "NSRange" => (RANGE, stars),
        "CGPoint" | "NSPoint" => (POINT, stars),
        "CGSize" | "NSSize" => (SIZE, stars),
        "CGRect" | "NSRect" => (RECT, stars),
        name if name
            .strip_prefix("enum ")
            .is_some_and(|tag| !tag.contains(' ')) =>
        {
            ("i", stars)
        }
        name if name.starts_with("CF") && name.ends_with("Ref") => ("@", stars),
        name if name.ends_with("Ref") => ("v", stars + 1),
        name if stars > 0 && (name.ends_with("_t") || name.ends_with("_CTX") || name == "FILE") => {
            ("v", stars)
        }
        _ => ("@", stars.checked_sub(1)?),
    };
    Some("^".repeat(stars) + base)
}

pub fn keyword(name: &str) -> Option<Expr> {
    Some(Expr::Int(match name {
        "nil" | "Nil" | "NULL" | "nullptr" => return Some(Expr::Nil),
        "YES" | "true" => return Some(Expr::Bool(true)),
        "NO" | "false" => return Some(Expr::Bool(false)),
        "NSNotFound" | "NSIntegerMax" => i64::MAX.into(),
        "NSUIntegerMax" => u64::MAX.into(),
        "NSOrderedAscending" => -1,
        "NSOrderedSame" | "kNilOptions" => 0,
        "NSOrderedDescending" | "NSASCIIStringEncoding" | "NSCaseInsensitiveSearch" => 1,
        "NSLiteralSearch" => 2,
        "NSUTF8StringEncoding" | "NSBackwardsSearch" => 4,
        "NSISOLatin1StringEncoding" => 5,
        "NSAnchoredSearch" => 8,
        "NSUnicodeStringEncoding" | "NSUTF16StringEncoding" => 10,
        "NSNumericSearch" => 64,
        "NSRegularExpressionSearch" => 1024,
        _ => return None,
    }))
}

/// A call, or the struct that an inline function would make.
pub fn function(name: String, arguments: Vec<Expr>) -> Expr {
    let (encoding, value) = match (name.as_str(), &arguments[..]) {
        ("NSMakeRange", _) => (RANGE, Expr::Struct(arguments)),
        ("CGPointMake" | "NSMakePoint", _) => (POINT, Expr::Struct(arguments)),
        ("CGSizeMake" | "NSMakeSize", _) => (SIZE, Expr::Struct(arguments)),
        ("CGRectMake" | "NSMakeRect", _) => {
            let halves = arguments.chunks(2).map(|half| Expr::Struct(half.to_vec()));
            (RECT, Expr::Struct(halves.collect()))
        }
        ("NSClassFromString", _) => ("#", Expr::Function(name, arguments)),
        ("NSSelectorFromString", _) => (":", Expr::Function(name, arguments)),
        _ if name.starts_with("NSStringFrom") => ("@", Expr::Function(name, arguments)),
        _ => return Expr::Function(name, arguments),
    };
    Expr::Cast(encoding.to_owned(), Box::new(value))
}

/// How many parameters come before the `...` of a well-known variadic function.
pub fn fixed_parameters(function: &str) -> Option<usize> {
    match function {
        "printf" | "NSLog" => Some(1),
        "fprintf" | "sprintf" | "asprintf" | "sscanf" | "open" => Some(2),
        "snprintf" => Some(3),
        _ => None,
    }
}

/// The position of a member of a range, point, size or rectangle.
pub fn member_index(name: &str) -> Option<usize> {
    match name {
        "location" | "x" | "width" | "origin" => Some(0),
        "length" | "y" | "height" | "size" => Some(1),
        _ => None,
    }
}
