//! A generated program, as data. Any part may be removed: an operation on what does not exist is skipped.

use std::fmt::{self, Display, Formatter};

use crate::objc::Release;

/// The selectors that the runtime itself sends. They are numbered first.
pub const SPECIAL_SELECTORS: [&str; 4] = [
    "load",
    "initialize",
    "resolveInstanceMethod:",
    "resolveClassMethod:",
];
pub const MAX_SELECTORS: u8 = 44;
pub const MAX_CLASSES: u8 = 12;
pub const OBJECTS: u8 = 6;
pub const PLAIN_IMPS: u8 = 48;
pub const SCRIPTS: u8 = 6;

/// A process to run cases in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Target {
    pub release: Release,
    /// The name and the `PLATFORM_` number.
    pub platform: (&'static str, u32),
    pub pac: bool,
}

#[derive(Debug, Clone)]
pub struct Case {
    /// An index into the list of targets.
    pub target: usize,
    /// The low bits of each selector's address, which decide what collides.
    pub placements: Vec<u16>,
    pub scripts: Vec<Vec<Op>>,
    pub ops: Vec<Op>,
}

/// 0 is NSObject.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClassId(pub u8);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SelId(pub u8);

#[derive(Debug, Clone, Copy)]
pub struct Side {
    pub class: ClassId,
    pub is_meta: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Receiver {
    Object(u8),
    Class(Side),
}

/// What a method does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Body {
    /// Returns its number, mixed with its arguments.
    Plain(u8),
    /// Runs more operations.
    Script(u8),
    /// A resolver that adds the method that is asked for.
    Adder,
}

pub type MethodList = Vec<(Side, SelId, Body)>;

#[derive(Debug, Clone)]
pub enum Definition {
    /// With no superclass, a root.
    Class(ClassId, Option<ClassId>, MethodList),
    Category(ClassId, MethodList),
}

#[derive(Debug, Clone)]
pub struct Image {
    pub has_relative_lists: bool,
    pub definitions: Vec<Definition>,
}

#[derive(Debug, Clone)]
pub enum Op {
    /// One `dlopen`: an image, then those that it depends on.
    Open(Vec<Image>),
    AllocatePair(ClassId, Option<ClassId>),
    SetSuperclass(ClassId, ClassId),
    /// Makes the object if need be, and otherwise changes its isa.
    SetClass(u8, ClassId),
    Send(Receiver, SelId),
    SendSuper(Receiver, SelId),
    AddMethod(Side, SelId, Body),
    ReplaceMethod(Side, SelId, Body),
    SetImplementation(Side, SelId, Body),
    /// Changes the last of this selector's methods in `class_copyMethodList`.
    SetShadowed(Side, SelId, Body),
    Exchange([(Side, SelId); 2]),
    Responds(Side, SelId),
    GetImplementation(Side, SelId),
    Flush(Option<Side>),
}

impl SelId {
    pub const LOAD: Self = Self(0);
    pub const FIRST_PLAIN: u8 = SPECIAL_SELECTORS.len() as u8;
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let pac = if self.pac { " with --pac" } else { "" };
        write!(f, "objc4-{} on {}{pac}", self.release, self.platform.0)
    }
}

impl Display for ClassId {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.0 {
            0 => f.write_str("NSObject"),
            number => write!(f, "C{number}"),
        }
    }
}

impl Display for SelId {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match SPECIAL_SELECTORS.get(usize::from(self.0)) {
            Some(name) => f.write_str(name),
            None => write!(f, "s{}", self.0),
        }
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.is_meta {
            true => write!(f, "object_getClass({})", self.class),
            false => self.class.fmt(f),
        }
    }
}

impl Display for Receiver {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Object(number) => write!(f, "o{number}"),
            Self::Class(side) => side.fmt(f),
        }
    }
}

impl Display for Body {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Plain(number) => write!(f, "imp{number}"),
            Self::Script(number) => write!(f, "script{number}"),
            Self::Adder => f.write_str("addWantedMethod"),
        }
    }
}

fn or_nil(value: Option<impl Display>) -> String {
    value.map_or("Nil".to_owned(), |value| value.to_string())
}

impl Display for Definition {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (Self::Class(class, _, methods) | Self::Category(class, methods)) = self;
        write!(f, "@implementation {class}")?;
        match self {
            Self::Class(_, Some(superclass), _) => write!(f, " : {superclass}")?,
            Self::Class(..) => {}
            Self::Category(..) => f.write_str(" (Category)")?,
        }
        for (side, selector, body) in methods {
            let sign = if side.is_meta { '+' } else { '-' };
            write!(f, "  {sign}{selector} = {body}")?;
        }
        f.write_str("  @end")
    }
}

impl Display for Op {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let method = |side, selector| format!("class_getInstanceMethod({side}, {selector})");
        f.write_str(&match self {
            Self::Open(images) => {
                let describe = |image: &Image| {
                    let lines = image.definitions.iter().map(|each| format!("\n    {each}"));
                    let style = ["", " with relative lists"][usize::from(image.has_relative_lists)];
                    format!("an image{style} {{{}\n  }}", String::from_iter(lines))
                };
                let images: Vec<_> = images.iter().map(describe).collect();
                format!("dlopen {}", images.join(", which links "))
            }
            Self::AllocatePair(class, above) => {
                format!("{class} = objc_allocateClassPair({})", or_nil(*above))
            }
            Self::SetSuperclass(class, above) => format!("class_setSuperclass({class}, {above})"),
            Self::SetClass(object, class) => {
                format!("o{object} is made a {class}")
            }
            Self::Send(receiver, selector) => format!("[{receiver} {selector}]"),
            Self::SendSuper(receiver, selector) => format!("[super {selector}] in {receiver}"),
            Self::AddMethod(side, selector, body) => {
                format!("class_addMethod({side}, {selector}, {body})")
            }
            Self::ReplaceMethod(side, selector, body) => {
                format!("class_replaceMethod({side}, {selector}, {body})")
            }
            Self::SetImplementation(side, selector, body) => {
                format!(
                    "method_setImplementation({}, {body})",
                    method(side, selector)
                )
            }
            Self::SetShadowed(side, selector, body) => format!(
                "method_setImplementation(last {selector} of class_copyMethodList({side}), {body})"
            ),
            Self::Exchange([a, b]) => format!(
                "method_exchangeImplementations({}, {})",
                method(&a.0, &a.1),
                method(&b.0, &b.1)
            ),
            Self::Responds(side, selector) => {
                format!("class_respondsToSelector({side}, {selector})")
            }
            Self::GetImplementation(side, selector) => {
                format!("class_getMethodImplementation({side}, {selector})")
            }
            Self::Flush(side) => format!("_objc_flush_caches({})", or_nil(*side)),
        })
    }
}

impl Display for Case {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let scripts = (self.scripts.iter().enumerate())
            .filter(|(_, ops)| !ops.is_empty())
            .map(|(number, ops)| (format!("script{number}"), ops));
        for (name, ops) in scripts.chain([("main".to_owned(), &self.ops)]) {
            writeln!(f, "{name}:")?;
            ops.iter().try_for_each(|op| writeln!(f, "  {op}"))?;
        }
        Ok(())
    }
}
