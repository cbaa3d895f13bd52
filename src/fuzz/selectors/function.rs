//! `--function`: a C function of an image's, with the types of its prototype.

use std::collections::BTreeSet;

use super::method::Method;
use super::target::Target;
use crate::dyld::c_name;
use crate::encoding::Type;
use crate::expr::{c_type_encoding, did_you_mean};
use crate::inspect::Catalog;
use crate::macho::{Export, Image};

pub const HARNESS: &str = "LLVMFuzzerTestOneInput";
const USUAL_PARAMETERS: &str = "const uint8_t *data, size_t size";
const TYPE_WORDS: &[&str] = &[
    "char", "double", "float", "int", "long", "short", "signed", "unsigned", "void",
];
/// Words that say nothing about how a value is passed.
const IDLE_WORDS: &[&str] = &[
    "const", "volatile", "restrict", "extern", "static", "inline", "nullable", "nonnull", "struct",
    "union",
];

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
    let prototype = prototype.replace("extern \"C\"", "");
    let prototype = prototype.trim().trim_end_matches(';').trim_end();
    let (head, list) = match prototype.split_once('(') {
        Some((head, rest)) => (head, rest.strip_suffix(')').ok_or("it must end with `)`")?),
        None => (prototype, USUAL_PARAMETERS),
    };
    let (mut words, stars) = words_and_stars(head)?;
    let name = words.pop().ok_or("it has no name")?;
    let result = match words.iter().all(|it| is_idle(it)) {
        true => "v".to_owned(),
        false => encoding(&words, stars, target)?,
    };
    let mut declarations = split_parameters(list);
    let is_variadic = declarations.pop_if(|last| *last == "...").is_some();
    if matches!(declarations[..], [""] | ["void"]) {
        declarations.clear();
    }
    let (mut keywords, mut types) = (Vec::new(), Vec::new());
    for declaration in declarations {
        let (keyword, encoding) = parameter(declaration, target)?;
        keywords.push(keyword);
        types.push(Type::parse(encoding).map_err(|error| error.to_string())?);
    }
    let result = Type::parse(result).map_err(|error| error.to_string())?;
    let (name, address) = look_up(&name, catalog)?;
    let keywords = Vec::from_iter(keywords.iter().map(String::as_str));
    let mut function = Method::function(name, class, address, &keywords, types, result)
        .map_err(|shortfall| shortfall.reason)?;
    function.may_be_variadic = is_variadic;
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

/// At the commas that no parentheses enclose.
fn split_parameters(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = list.split(|c| {
        depth += i32::from(c == '(' || c == '<') - i32::from(c == ')' || c == '>');
        c == ',' && depth == 0
    });
    parts.map(str::trim).collect()
}

fn is_idle(word: &str) -> bool {
    let is_annotation = word.starts_with('_') && word != "_Bool" && !word.starts_with("__CF");
    IDLE_WORDS.contains(&word) || is_annotation
}

/// An array parameter is a pointer, and protocols and generic arguments do not matter.
fn words_and_stars(text: &str) -> Result<(Vec<String>, usize), String> {
    let (mut plain, mut depth) = (String::new(), 0);
    for c in text.chars() {
        match c {
            '<' | '[' => {
                plain.push(if c == '[' && depth == 0 { '*' } else { ' ' });
                depth += 1;
            }
            '>' | ']' => depth -= 1,
            _ if depth > 0 => {}
            '*' | '_' | '$' => plain.push(c),
            _ if c.is_alphanumeric() || c.is_whitespace() => plain.push(c),
            _ => return Err(format!("`{}` is no C declaration", text.trim())),
        }
    }
    let words = plain.split(|c: char| c == '*' || c.is_whitespace());
    let words = words.filter(|it| !it.is_empty()).map(str::to_owned);
    Ok((words.collect(), plain.matches('*').count()))
}

/// Gives its name and its type's encoding.
fn parameter(declaration: &str, target: &Target) -> Result<(String, String), String> {
    if let Some((_, rest)) = declaration.split_once('(') {
        let is_block = rest.trim_start().starts_with('^');
        return Ok((String::new(), if is_block { "@?" } else { "^?" }.to_owned()));
    }
    let (mut words, stars) = words_and_stars(declaration)?;
    let telling = words
        .iter()
        .filter(|it| !is_idle(it) && *it != "enum")
        .count();
    let name = words.pop_if(|last| telling > 1 && !TYPE_WORDS.contains(&last.as_str()));
    let mut name = name.unwrap_or_default();
    if stars == 0 && name.len() <= 2 && words.iter().any(|it| it == "size_t") {
        name = "size".to_owned();
    }
    Ok((name, encoding(&words, stars, target)?))
}

fn encoding(all_words: &[String], stars: usize, target: &Target) -> Result<String, String> {
    let has = |word: &str| all_words.iter().any(|it| it == word);
    let is_needless = |word: &str| is_idle(word) || word == "int" && (has("long") || has("short"));
    let words = Vec::from_iter(all_words.iter().filter(|it| !is_needless(it)).cloned());
    let name = words.join(" ");
    let known = match name.as_str() {
        _ if has("enum") => "int",
        "_Bool" | "Boolean" => "bool",
        "signed" | "SInt32" => "int",
        "signed char" => "int8_t",
        "UInt8" | "Byte" | "u_char" | "u_int8_t" => "uint8_t",
        "UInt16" | "UniChar" | "u_int16_t" => "uint16_t",
        "UInt32" | "uint" | "u_int" | "u_int32_t" => "uint32_t",
        "UInt64" | "uintptr_t" | "u_long" | "u_int64_t" => "uint64_t",
        "CFIndex" | "SInt64" | "off_t" | "intptr_t" | "ptrdiff_t" => "int64_t",
        "CFTypeRef" | "CFPropertyListRef" => "id",
        other => other,
    };
    let known = Vec::from_iter(known.split(' ').map(str::to_owned));
    let pointers = |stars: usize| "^".repeat(stars);
    if let Some(stem) = known.concat().strip_suffix("Ref") {
        // Of these the fuzzer makes only what Foundation bridges.
        return Ok(format!("{}^{{__{stem}=}}", pointers(stars)));
    }
    if c_type_encoding(&known, 0).is_some() {
        let constness = if has("const") && stars > 0 { "r" } else { "" };
        return Ok(constness.to_owned() + &c_type_encoding(&known, stars).unwrap_or_default());
    }
    let is_class = name.starts_with("NS") || target.all_classes.contains(&name);
    match stars {
        _ if words.len() != 1 => Err(format!("`{}` is no type", all_words.join(" "))),
        0 => Err(format!(
            "the type {name} is unknown; write what it stands for, such as int"
        )),
        _ if is_class => Ok(format!("{}@\"{name}\"", pointers(stars - 1))),
        _ => Ok(format!("{}{{{name}=}}", pointers(stars))),
    }
}
