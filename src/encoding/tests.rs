use super::*;

#[test]
fn layouts_are_those_of_arm64() {
    for (text, size, alignment) in [
        ("l", 4, 4),
        ("D", 8, 8),
        ("r^{Opaque}", 8, 8),
        ("{A=cdc}", 24, 8),
        ("{A=c[3s]}", 8, 2),
        ("(U=i[9c])", 12, 4),
        ("{Bits=b1b31b1c}", 8, 4),
        ("jf", 8, 4),
        ("{function<void (int)>=^vT}", 32, 16),
    ] {
        let (ty, length) = Type::parse_prefix(text).unwrap();
        assert_eq!(
            (ty.size, ty.alignment, length),
            (size, alignment, text.len()),
            "{text}"
        );
    }
}

#[test]
fn class_names_are_told_from_field_names() {
    let Kind::Struct(found) = Type::parse(r#"{?="a"@"b"@"Cat<Pet><Shy>""c"i}"#)
        .unwrap()
        .kind
    else {
        panic!("not a struct");
    };
    let names: Vec<_> = found
        .fields
        .iter()
        .map(|field| field.name.as_deref())
        .collect();
    assert_eq!(names, [Some("a"), Some("b"), Some("c")]);
    let protocols = vec!["Pet".into(), "Shy".into()];
    assert_eq!(
        found.fields[1].ty.kind,
        Kind::Object {
            class: Some("Cat".into()),
            protocols
        }
    );
}

#[test]
fn signatures_have_offsets_blocks_and_decayed_arrays() {
    let text = "Vv32@0:8@?<v@?i>16[4i]24";
    let found = Signature::parse(text).unwrap();
    assert_eq!(found.result.ty.qualifiers, Qualifiers::ONEWAY);
    assert_eq!(&text[found.arguments[2].span.clone()], "@?<v@?i>");
    assert_eq!(
        (found.arguments[3].offset, found.arguments[3].ty.size),
        (Some(24), 8)
    );
}

#[test]
fn limits_are_errors() {
    for text in [
        "",
        "{A=i",
        "[99999999999[99999999999q]]",
        "b65",
        "{A=i]}",
        &"^".repeat(1000),
    ] {
        assert!(Type::parse(text).is_err(), "{text}");
    }
}

#[test]
fn a_stray_byte_in_a_list_is_refused_at_once() {
    for text in ["{A=i1}", "{A=i]}", "@?<v]>"] {
        let error = Type::parse(text).unwrap_err();
        assert_eq!((error.problem, error.position), ("an unknown type code", 4));
    }
}
