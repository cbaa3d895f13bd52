//! What holds for any text that is read as a call expression.

use super::parse::{parse, reads_a_file};
use super::syntax::Expr;
use crate::trace::printable;

pub const SEEDS: &[&str] = &[
    r#"[[Shop new] priceOf:@"t\x41é\u00e9\n" count:-0x1fUL | 'RIFF' :&error];"#,
    r#"cats = @{@"a": @[@1.5e-1f, @YES, nil], @(010): <00ff 1A>}["k"].first"#,
    r#"cat.name = [NSString stringWithFormat:@“%d”, hex("0x00"), @selector(a:b:), {1, .5}]"#,
    "NSString *s = f((const char **)p, CGRectMake(1, 2, 3, 4), (Cat *)@protocol(Pet))",
    "args[0] == 1 && !x ? original(2) * -y >> 1 : (f(), ^BOOL(id a, int) { g(a); return a < 3; })",
];

pub fn check(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    if reads_a_file(&text) {
        return false;
    }
    let expression = match parse(&text) {
        Ok(expression) => expression,
        Err(error) => {
            assert!(error.message.starts_with("column "));
            let lines: Vec<_> = error.excerpt.split('\n').collect();
            assert!(matches!(lines[..], ["", line, mark]
                if printable(line) == line && mark.trim() == "^"));
            return false;
        }
    };
    let pasted = parse(&format!("\u{feff} {text}\r\n"));
    assert_eq!(pasted.ok().as_ref(), Some(&expression));
    if let Some(written) = write(&expression) {
        match parse(&written) {
            Ok(again) => assert_eq!(again, expression, "{written}"),
            // Its parentheses may add levels.
            Err(error) => assert!(error.message.ends_with("levels of nesting"), "{written}"),
        }
    }
    true
}

/// `None` for what does not keep its spelling: a cast, a block, and a setter's capital outside ASCII.
fn write(expression: &Expr) -> Option<String> {
    let list = |items: &[Expr]| {
        Some(
            items
                .iter()
                .map(write)
                .collect::<Option<Vec<_>>>()?
                .join(", "),
        )
    };
    let quoted = |bytes: &[u8]| {
        let escapes: String = bytes.iter().map(|byte| format!("\\x{byte:02x}")).collect();
        format!("\"{escapes}\"")
    };
    let operand = |inner: &Expr| match inner {
        Expr::Binary(..) | Expr::Choice(_) | Expr::Int(_) | Expr::Float(_) => {
            Some(format!("({})", write(inner)?))
        }
        _ => write(inner),
    };
    Some(match expression {
        Expr::Nil => "nil".to_owned(),
        Expr::Bool(value) => value.to_string(),
        Expr::Int(value) => value.to_string(),
        Expr::Float(value) => format!("{value:?}").replace("inf", "1e999"),
        Expr::CString(bytes) => quoted(bytes),
        Expr::String(text) => format!("@{}", quoted(text.as_bytes())),
        Expr::Data(bytes) => format!("<{}>", hex::encode(bytes)),
        Expr::Selector(name) => format!("@selector({name})"),
        Expr::Protocol(name) => format!("@protocol({name})"),
        Expr::Boxed(inner) => format!("@({})", write(inner)?),
        Expr::Array(items) => format!("@[{}]", list(items)?),
        Expr::Dictionary(entries) => {
            let entry =
                |(key, value): &(_, _)| Some(format!("{}: {},", write(key)?, write(value)?));
            format!(
                "@{{{}}}",
                entries.iter().map(entry).collect::<Option<String>>()?
            )
        }
        Expr::Struct(members) => format!("{{{}}}", list(members)?),
        Expr::Name(name) => name.clone(),
        Expr::AddressOf(name) => format!("&{name}"),
        Expr::Cast(..) | Expr::Block(..) => return None,
        Expr::Binary(operator, left, right) => {
            format!(
                "{} {} {}",
                operand(left)?,
                operator.spelling,
                operand(right)?
            )
        }
        Expr::Choice(parts) => {
            let [test, yes, no] = &**parts;
            format!("{} ? {} : {}", operand(test)?, operand(yes)?, operand(no)?)
        }
        Expr::Sequence(steps) => format!("({})", list(steps)?),
        Expr::Send(_, selector, _) if !selector.is_ascii() => return None,
        Expr::Send(receiver, selector, arguments) => {
            let (fixed, variadic) = arguments.split_at(selector.matches(':').count());
            let mut text = format!("[{}", write(receiver)?);
            for (index, keyword) in selector.split_inclusive(':').enumerate() {
                let argument = fixed.get(index).map_or(Some(String::new()), write)?;
                text += &format!(" {keyword}{argument}");
            }
            let comma = if variadic.is_empty() { "" } else { ", " };
            format!("{text}{comma}{}]", list(variadic)?)
        }
        Expr::Member(object, name) => format!("{}.{name}", operand(object)?),
        Expr::Index(object, index) => format!("{}[{}]", operand(object)?, write(index)?),
        Expr::Function(name, arguments) => format!("{name}({})", list(arguments)?),
        Expr::Assign(name, value) => format!("{name} = {}", write(value)?),
    })
}
