//! `--function`: a C function of an image's, with the types of its prototype.

use std::collections::BTreeSet;

use super::method::Method;
use super::target::Target;
use crate::dyld::c_name;
use crate::encoding::Type;
use crate::expr::{Declaration, Dialect, c_type_encoding, c_type_essence, did_you_mean};
use crate::inspect::Catalog;
use crate::macho::{Export, Image};

pub const HARNESS: &str = "LLVMFuzzerTestOneInput";
/// What follows the `(` of a function that is only named.
const USUAL_PARAMETERS: &str = "const uint8_t *data, size_t size)";

/// The name and offset of each function that the image exports or has a symbol for.
pub fn functions_of(file: &Image) -> impl Iterator<Item = (&str, u64)> {
    let exports = file
        .exports
        .iter()
        .filter_map(|(name, export)| match export {
            &Export::Offset { offset, .. } => Some((name, offset)),
            _ => None,
        });
    let symbols = file.symbols.iter().map(|it| (&it.name, it.offset));
    let text = file.section("__text");
    let text = text.map_or(0..0, |it| it.offset..it.offset + it.size);
    let functions = (exports.chain(symbols))
        .filter(move |(name, offset)| name.starts_with('_') && text.contains(offset));
    functions.map(|(name, offset)| (c_name(name), offset))
}

/// `prototype` is a name, `NAME(PARAMETERS)` or `RESULT NAME(PARAMETERS)`. `class` is the position
/// of the class that stands for none.
pub fn find(
    prototype: &str,
    catalog: &Catalog,
    target: &Target,
    class: usize,
) -> Result<Method, String> {
    let declaration = declaration(prototype, target)?;
    let parse = |encoding: &str| Type::parse(encoding).map_err(|error| error.to_string());
    let (mut keywords, mut types) = (Vec::new(), Vec::new());
    for (name, encoding) in &declaration.parameters {
        // As in `(const void *p, size_t n)`.
        keywords.push(if encoding == "Q" && name.len() <= 2 {
            "size"
        } else {
            name
        });
        types.push(parse(encoding)?);
    }
    let result = parse(&declaration.result)?;
    let (name, address) = look_up(&declaration.name, catalog)?;
    let mut function = Method::function(name, class, address, &keywords, types, result)
        .map_err(|shortfall| shortfall.reason)?;
    function.may_be_variadic = declaration.is_variadic;
    Ok(function)
}

/// Gives its name in C, and its address.
fn look_up<'a>(name: &str, catalog: &'a Catalog) -> Result<(&'a str, u64), String> {
    let all = || {
        catalog.entries.iter().flat_map(|entry| {
            let functions = functions_of(&entry.image.file);
            functions.map(|(name, offset)| (name, entry.image.base + offset))
        })
    };
    // As `nm` spells it, a name has one more underscore.
    let mut spellings = [name].into_iter().chain(name.strip_prefix('_'));
    let found = spellings.find_map(|name| all().find(|&(other, _)| other == name));
    found.ok_or_else(|| {
        let names = BTreeSet::from_iter(all().map(|(name, _)| name.to_owned()));
        format!(
            "the image has no function {name}{}",
            did_you_mean(name, names)
        )
    })
}

fn declaration(prototype: &str, target: &Target) -> Result<Declaration, String> {
    let text = prototype.replace("extern \"C\"", "");
    let text = text.trim().trim_end_matches(';');
    let (head, list) = text.split_once('(').unwrap_or((text, USUAL_PARAMETERS));
    if head.trim().is_empty() {
        return Err("it has no name".to_owned());
    }
    let has_result = head.trim().contains([' ', '\t', '\n', '*']);
    let result = if has_result { "" } else { "void " };
    let dialect = Dialect {
        encode: &|words, stars| encoding(words, stars, target),
        function_pointer: "^?",
    };
    Declaration::parse_in(&format!("{result}{head}({list}"), dialect).map_err(|error| error.message)
}

/// Unlike an expression, the fuzzer needs to know an object's class, and what it may write to.
fn encoding(words: &[String], stars: usize, target: &Target) -> Option<String> {
    let (name, pointers) = (c_type_essence(words), |stars: usize| "^".repeat(stars));
    if name.is_empty() || name.contains(' ') && c_type_encoding(words, 0).is_none() {
        return None;
    }
    let is_any_object = ["CFTypeRef", "CFPropertyListRef"].contains(&name.as_str());
    if let Some(stem) = name.strip_suffix("Ref").filter(|_| !is_any_object) {
        // Of these the fuzzer makes only what Foundation bridges.
        return Some(format!("{}^{{__{stem}=}}", pointers(stars)));
    }
    if c_type_encoding(words, 0).is_some() {
        let is_const = stars > 0 && words.iter().any(|word| word == "const");
        return Some(if is_const { "r" } else { "" }.to_owned() + &c_type_encoding(words, stars)?);
    }
    let outer_stars = stars.checked_sub(1)?;
    Some(
        match name.starts_with("NS") || target.all_classes.contains(&name) {
            true => format!("{}@\"{name}\"", pointers(outer_stars)),
            false => format!("{}{{{name}=}}", pointers(stars)),
        },
    )
}
