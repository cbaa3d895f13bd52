//! Turns type encodings back into declarations.

use super::metadata::{Ivar, Method, Property};
use crate::encoding::{Aggregate, Kind, Qualifiers, Signature, Slot, Type};

const QUALIFIERS: [(Qualifiers, &str); 8] = [
    (Qualifiers::ONEWAY, "oneway "),
    (Qualifiers::IN, "in "),
    (Qualifiers::INOUT, "inout "),
    (Qualifiers::OUT, "out "),
    (Qualifiers::BYCOPY, "bycopy "),
    (Qualifiers::BYREF, "byref "),
    (Qualifiers::CONST, "const "),
    (Qualifiers::ATOMIC, "_Atomic "),
];

pub fn method(method: &Method) -> String {
    let sign = if method.is_meta { '+' } else { '-' };
    let colons = method.name.matches(':').count();
    let signature = Signature::parse(&method.types).ok();
    let Some(signature) = signature.filter(|signature| signature.arguments.len() == colons + 2)
    else {
        return format!("{sign} {}; // encoded as {}", method.name, method.types);
    };
    let mut arguments = signature.arguments[2..].iter().zip(1..);
    let parts: Vec<_> = (method.name.split_inclusive(':'))
        .map(|part| match arguments.next() {
            Some((argument, number)) => format!("{part}({})arg{number}", declare(&argument.ty, "")),
            None => part.to_owned(),
        })
        .collect();
    format!(
        "{sign} ({}){};",
        declare(&signature.result.ty, ""),
        parts.join(" ")
    )
}

pub fn property(property: &Property) -> String {
    // A C++ type can hold commas, so the parser says where it ends.
    let attributes = property.attributes.strip_prefix('T').unwrap_or(",");
    let (declared, length) = match Type::parse_prefix(attributes) {
        Ok((ty, length)) => (declare(&ty, &property.name), length),
        Err(_) => (format!("/* unknown type */ {}", property.name), 0),
    };
    let mut words = Vec::from_iter(property.is_meta.then(|| "class".to_owned()));
    let rest = attributes.get(length..).unwrap_or_default();
    words.extend(rest.split(',').skip(1).filter_map(|attribute| {
        Some(match attribute.split_at_checked(1)? {
            ("N", _) => "nonatomic".to_owned(),
            ("R", _) => "readonly".to_owned(),
            ("C", _) => "copy".to_owned(),
            ("&", _) => "strong".to_owned(),
            ("W", _) => "weak".to_owned(),
            ("G", getter) => format!("getter={getter}"),
            ("S", setter) => format!("setter={setter}"),
            _ => return None,
        })
    }));
    match words.is_empty() {
        true => format!("@property {declared};"),
        false => format!("@property ({}) {declared};", words.join(", ")),
    }
}

pub fn ivar(ivar: &Ivar) -> String {
    let declared = match Type::parse(&ivar.types) {
        Ok(ty) => declare(&ty, &ivar.name),
        Err(_) => format!("/* {} bytes */ {}", ivar.size, ivar.name),
    };
    match ivar.offset {
        Some(offset) => format!("{declared}; // +{offset}"),
        None => format!("{declared};"),
    }
}

/// C wraps a type around what it declares, which may be nothing.
pub fn declare(ty: &Type, name: &str) -> String {
    let plain = |base: &str| format!("{base} {name}").trim_end().to_owned();
    let declared = match &ty.kind {
        Kind::Void => plain("void"),
        Kind::Bool => plain("BOOL"),
        Kind::Integer { signed } => {
            let sign = if *signed { "" } else { "unsigned " };
            let base = match ty.size {
                1 => "char",
                2 => "short",
                4 => "int",
                8 => "long",
                _ => "__int128",
            };
            format!("{sign}{}", plain(base))
        }
        Kind::Float => plain(if ty.size == 4 { "float" } else { "double" }),
        Kind::CString => format!("char *{name}"),
        Kind::Object { class, protocols } => {
            let protocols = match protocols.is_empty() {
                true => String::new(),
                false => format!("<{}>", protocols.join(", ")),
            };
            match class {
                Some(class) => format!("{class}{protocols} *{name}"),
                None => plain(&format!("id{protocols}")),
            }
        }
        Kind::Block(None) => plain("id /* block */"),
        Kind::Block(Some(signature)) => {
            // The first argument is the block itself.
            let parameters = parameters(signature.arguments.get(1..).unwrap_or_default());
            declare(&signature.result.ty, &format!("(^{name})({parameters})"))
        }
        Kind::Class => plain("Class"),
        Kind::Selector => plain("SEL"),
        Kind::Pointer(target) => match target.kind {
            Kind::Array { .. } => declare(target, &format!("(*{name})")),
            Kind::Unknown => format!("void (*{name})()"),
            _ => declare(target, &format!("*{name}")),
        },
        Kind::Array { length, element } => declare(element, &format!("{name}[{length}]")),
        Kind::Struct(fields) => plain(&aggregate("struct", fields)),
        Kind::Union(fields) => plain(&aggregate("union", fields)),
        Kind::BitField { bits } => format!("{} : {bits}", plain("unsigned int")),
        Kind::Complex(part) => format!("_Complex {}", declare(part, name)),
        Kind::Unknown => plain("/* unknown type */"),
    };
    let qualifiers = QUALIFIERS
        .iter()
        .filter(|(flag, _)| ty.qualifiers.contains(*flag));
    qualifiers
        .map(|(_, word)| *word)
        .chain([&*declared])
        .collect()
}

fn parameters(slots: &[Slot]) -> String {
    let types: Vec<_> = slots.iter().map(|slot| declare(&slot.ty, "")).collect();
    match types.is_empty() {
        true => "void".to_owned(),
        false => types.join(", "),
    }
}

fn aggregate(keyword: &str, Aggregate { name, fields }: &Aggregate) -> String {
    if let Some(name) = name {
        return format!("{keyword} {name}");
    }
    let fields = fields
        .iter()
        .map(|field| declare(&field.ty, field.name.as_deref().unwrap_or_default()) + "; ");
    format!("{keyword} {{ {}}}", fields.collect::<String>())
}
