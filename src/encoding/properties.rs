//! What holds for any text that is read as a type encoding.

use super::{Kind, Signature, Type};

pub const SEEDS: &[&str] = &[
    "Vv32@0:8@?<v@?i>16[4i]24",
    r#"{?="a"@"b"@"Cat<Pet><Shy>""c"b3"d"(U="f"jf"s"[9c])}"#,
    "{CGRect={CGPoint=dd}{CGSize=dd}}40@+0#-8r^{Opaque}16A*24",
    "{function<void (int)>=^vT^?b33B[2{V=}]}",
];

pub fn check(text: &[u8]) -> bool {
    let (ty, length) = match Type::parse_prefix(text) {
        Ok(parsed) => parsed,
        Err(error) => {
            assert!(error.position <= text.len() && Signature::parse(text).is_err());
            return false;
        }
    };
    // Only a vector, which has no code, needs the byte that follows it.
    let alone = &text[..text.len().min(length + 1)];
    assert_eq!(Type::parse(alone).as_ref(), Ok(&ty));
    assert!(check_layout(&ty) <= 2 * text.len());
    let Ok(signature) = Signature::parse(text) else {
        return false;
    };
    assert_eq!(
        (signature.result.ty, signature.result.span),
        (ty, 0..length)
    );
    let mut end = length;
    for slot in &signature.arguments {
        assert!(end <= slot.span.start);
        end = slot.span.end;
        let (again, length) = Type::parse_prefix(&text[slot.span.start..]).unwrap();
        assert_eq!(length, slot.span.len());
        // An array decays, and a block's signature holds positions in the text.
        let may_differ =
            matches!(again.kind, Kind::Array { .. }) || text[slot.span.clone()].contains(&b'<');
        assert!(again == slot.ty || may_differ);
        check_layout(&slot.ty);
    }
    true
}

/// Gives the number of types that it is made of.
fn check_layout(ty: &Type) -> usize {
    assert!(ty.alignment.is_power_of_two() && ty.size.is_multiple_of(ty.alignment));
    if let Some((size, count)) = ty.uniform_floats() {
        assert_eq!(size * count, ty.size - ty.size % size);
    }
    let parts: Vec<&Type> = match &ty.kind {
        Kind::Pointer(part) | Kind::Complex(part) => vec![part],
        Kind::Array { length, element } => {
            assert_eq!(ty.size, length * element.size);
            vec![element]
        }
        Kind::Struct(aggregate) | Kind::Union(aggregate) => {
            let mut end = 0;
            for field in &aggregate.fields {
                if !matches!(field.ty.kind, Kind::BitField { .. }) {
                    assert!(field.offset.is_multiple_of(field.ty.alignment));
                    match ty.kind {
                        Kind::Union(_) => assert_eq!(field.offset, 0),
                        _ => assert!(field.offset >= end),
                    }
                    end = field.offset + field.ty.size;
                }
                assert!(end.max(field.offset) <= ty.size);
            }
            aggregate.fields.iter().map(|field| &field.ty).collect()
        }
        Kind::Block(Some(signature)) => {
            let slots = signature.arguments.iter().chain([&signature.result]);
            slots.map(|slot| &slot.ty).collect()
        }
        _ => Vec::new(),
    };
    1 + parts.into_iter().map(check_layout).sum::<usize>()
}
