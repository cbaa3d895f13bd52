//! A method that the fuzzer can send.

use super::shortfall::{Cause, Shortfall};
use super::want::Want;
use crate::encoding::{self, Signature, Type};
use crate::inspect::metadata;
use crate::machine::Shape;
use crate::objc::{is_in_family, result_is_owned};
use crate::trace::method_name;

/// Only the runtime may send these, or they upset the fuzzer's own reference counts.
const RESERVED: &[&str] = &[
    "_isDeallocating",
    "_tryRetain",
    "alloc",
    "allocWithZone:",
    "allowsWeakReference",
    "autorelease",
    "dealloc",
    "doesNotRecognizeSelector:",
    "finalize",
    "forwardInvocation:",
    "initialize",
    "load",
    "observeValueForKeyPath:ofObject:change:context:",
    "release",
    "resolveClassMethod:",
    "resolveInstanceMethod:",
    "retain",
    "retainWeakReference",
];
const MAX_VALUE_SIZE: u64 = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Class,
    /// Sent to the result of +alloc.
    Initializer,
    /// Its first parameter is the receiver.
    Instance,
    /// No method at all, but a C function.
    Function,
}

#[derive(Clone)]
pub struct Parameter {
    pub ty: Type,
    pub shape: Shape,
    pub want: Want,
    /// The part of the selector before it, or its name, in lower case.
    pub keyword: String,
    pub names_a_file: bool,
    /// For an object of no declared class, the one that its keyword suggests.
    pub likely_class: Option<String>,
}

#[derive(Clone)]
pub struct Method {
    /// As `-[Cat sleep]`.
    pub name: String,
    pub selector: String,
    /// A position in `Target::classes`.
    pub class: usize,
    pub role: Role,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub result_shape: Shape,
    pub returns_retained: bool,
    /// Encodings do not show `...`, but names such as `initWithFormat:` hint at it.
    pub may_be_variadic: bool,
    /// Of its code, if that is the image's.
    pub address: Option<u64>,
    /// It is inherited, by a class that has an `objc_direct` initializer of its own.
    pub skips_initializer: bool,
    /// It is -init, for a class that neither declares nor inherits an initializer of the images'.
    pub is_plain_initializer: bool,
}

/// Clang encodes a vector as nothing at all.
fn unreadable() -> Shortfall {
    Cause::Gap
        .because("it takes or returns a vector, or a type that its encoding does not describe")
}

fn shape(ty: &Type) -> Result<Shape, Shortfall> {
    match ty.size {
        ..=MAX_VALUE_SIZE => Shape::of(ty).ok_or_else(unreadable),
        size => {
            Err(Cause::Gap.because(format_args!("it takes or returns a value of {size} bytes")))
        }
    }
}

fn parameters(keywords: &[&str], types: Vec<Type>) -> Result<Vec<Parameter>, Shortfall> {
    let wants = Want::of_parameters(&Vec::from_iter(keywords.iter().copied().zip(&types)));
    let parameter = |((ty, want), keyword): ((Type, Want), &&str)| {
        let keyword = keyword.to_lowercase();
        let telling = keyword.replace("keypath", "").replace("profile", "");
        Ok(Parameter {
            shape: shape(&ty)?,
            ty,
            want,
            keyword,
            likely_class: None,
            names_a_file: ["path", "file", "url"]
                .iter()
                .any(|it| telling.contains(it)),
        })
    };
    types
        .into_iter()
        .zip(wants)
        .zip(keywords)
        .map(parameter)
        .collect()
}

pub fn is_spellable(name: &str) -> bool {
    !name.is_empty() && (name.chars()).all(|c| c.is_alphanumeric() || "_$:".contains(c))
}

/// The class and selector of `-[Cat sleep]`.
pub fn split_name(name: &str) -> (&str, &str) {
    let inside = name.get(2..).and_then(|it| it.strip_suffix(']'));
    inside
        .and_then(|it| it.rsplit_once(' '))
        .unwrap_or_default()
}

pub fn is_reserved(selector: &str) -> bool {
    RESERVED.contains(&selector) || selector.starts_with(".cxx_")
}

impl Method {
    /// `hints` is an extended encoding, which names the classes of arguments.
    pub fn new(
        class_name: &str,
        class: usize,
        method: &metadata::Method,
        hints: Option<&str>,
    ) -> Result<Self, Shortfall> {
        Self::from_encoding(
            class_name,
            class,
            method.is_meta,
            &method.name,
            &method.types,
            hints,
        )
    }

    /// `guess` is given a keyword.
    pub fn guess_classes<'a>(&mut self, guess: impl Fn(&str) -> Option<&'a str>) {
        let passed = (self.parameters.iter_mut()).skip(usize::from(self.role == Role::Instance));
        for (parameter, keyword) in passed.zip(self.selector.split(':')) {
            if parameter.want == Want::Object(None) {
                parameter.likely_class = guess(keyword).map(str::to_owned);
            }
        }
    }

    pub fn function(
        name: &str,
        class: usize,
        address: u64,
        keywords: &[&str],
        types: Vec<Type>,
        result: Type,
    ) -> Result<Self, Shortfall> {
        Ok(Self {
            name: name.to_owned(),
            selector: name.to_owned(),
            class,
            role: Role::Function,
            parameters: parameters(keywords, types)?,
            result_shape: shape(&result)?,
            result,
            // If it does, its result leaks, which does no harm.
            returns_retained: false,
            may_be_variadic: false,
            address: Some(address),
            skips_initializer: false,
            is_plain_initializer: false,
        })
    }

    pub fn plain_initializer(class_name: &str, class: usize) -> Option<Self> {
        Some(Self {
            is_plain_initializer: true,
            ..Self::from_encoding(class_name, class, false, "init", "@@:", None).ok()?
        })
    }

    pub fn inherited_by(&self, class_name: &str, class: usize) -> Self {
        Self {
            name: method_name(class_name, false, &self.selector),
            class,
            ..self.clone()
        }
    }

    /// Refuses a method that the fuzzer must not or cannot send.
    fn from_encoding(
        class_name: &str,
        class: usize,
        is_meta: bool,
        selector: &str,
        types: &str,
        hints: Option<&str>,
    ) -> Result<Self, Shortfall> {
        if is_reserved(selector) {
            return Err(Cause::Usage.because("only the runtime may send it"));
        }
        if !is_spellable(selector) {
            return Err(Cause::Gap.because("no source could spell its selector"));
        }
        let signature = Signature::parse(types).map_err(|_| unreadable())?;
        let mut types: Vec<_> = (signature.arguments.into_iter().skip(2).map(|it| it.ty)).collect();
        if types.len() != selector.matches(':').count() {
            return Err(unreadable());
        }
        let hints = hints.and_then(|hints| Signature::parse(hints).ok());
        let hinted = hints.into_iter().flat_map(|it| it.arguments).skip(2);
        for (ty, hint) in types.iter_mut().zip(hinted) {
            if ty.is_object() && hint.ty.is_object() {
                *ty = hint.ty;
            }
        }
        let result = signature.result.ty;
        let role = match is_meta {
            true => Role::Class,
            false if is_in_family(selector, "init") && result.is_object() => Role::Initializer,
            false => Role::Instance,
        };
        let mut keywords: Vec<_> = selector.split(':').take(types.len()).collect();
        let last_keyword = keywords.last().copied().unwrap_or_default();
        if role == Role::Instance {
            let mut receiver = Type::parse("@").map_err(|_| unreadable())?;
            receiver.kind = encoding::Kind::Object {
                class: Some(class_name.to_owned()),
                protocols: Vec::new(),
            };
            types.insert(0, receiver);
            keywords.insert(0, "");
        }
        Ok(Self {
            name: method_name(class_name, is_meta, selector),
            selector: selector.to_owned(),
            class,
            role,
            parameters: parameters(&keywords, types)?,
            result_shape: shape(&result)?,
            returns_retained: result.is_object() && result_is_owned(selector, is_meta),
            result,
            may_be_variadic: ["ormat", "Objects", "Keys"]
                .iter()
                .any(|it| last_keyword.ends_with(it)),
            address: None,
            skips_initializer: false,
            is_plain_initializer: false,
        })
    }
}
