//! What a trace can say. No event holds a time, and only an instruction holds addresses.

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub event: Event,
    pub depth: u32,
    pub thread: u32,
    /// Part of how objemu implements a system function, which may change with its version.
    #[serde(default, skip_serializing_if = "is_false")]
    pub internal: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CacheResult {
    Hit,
    Miss,
    Nil,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// An argument of a C function, or what the function wrote through one.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Parameter {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub value: String,
    /// Only a buffer has one, and its value is then hex.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
}

impl Parameter {
    pub fn named(mut self, name: Option<&str>) -> Self {
        self.name = name.map(str::to_owned);
        self
    }
}

impl From<String> for Parameter {
    fn from(value: String) -> Self {
        Self {
            name: None,
            value,
            length: None,
        }
    }
}

/// Of an NSError.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ErrorCode {
    pub domain: String,
    pub code: i64,
}

impl Display for ErrorCode {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} {}", self.domain, self.code)
    }
}

/// In every event, `class` with `meta` set stands for that class's metaclass, `imp` names an
/// implementation as `-[Cat(Black) sleep]`, and `object` names an instance as `Cat#1`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event {
    /// dyld mapped an image.
    Map {
        image: String,
    },
    Unmap {
        image: String,
    },
    /// A step of start-up or of reading images.
    Phase {
        name: String,
    },
    /// dyld calls an image's C or C++ initializer.
    Constructor {
        function: String,
    },
    Realize {
        class: String,
        superclass: Option<String>,
    },
    /// A superclass has grown, so the class's ivars move.
    Slide {
        class: String,
        from: u32,
        to: u32,
    },
    /// A category waits for its class to be realized.
    Park {
        class: String,
        meta: bool,
        category: String,
    },
    /// `categories` are in search order; `existing` says that the class was already realized.
    Attach {
        class: String,
        meta: bool,
        categories: Vec<String>,
        existing: bool,
    },
    /// A class or category is dropped, as its weak-linked superclass or class is missing.
    Ignore {
        name: String,
    },
    Load {
        class: String,
        imp: String,
    },
    Initialize {
        class: String,
        imp: Option<String>,
    },
    Send {
        /// Where the search begins; empty for nil.
        class: String,
        meta: bool,
        selector: String,
        cache: CacheResult,
        imp: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        object: Option<String>,
        #[serde(rename = "super", default, skip_serializing_if = "is_false")]
        is_super: bool,
        /// The class is objemu's, so what its cache holds may change with objemu's version.
        #[serde(default, skip_serializing_if = "is_false")]
        host: bool,
        /// What follows `self` and `_cmd`, when that was asked for and the method's types are known.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        args: Vec<String>,
    },
    /// The method that a send reached has returned a value.
    Return {
        class: String,
        meta: bool,
        selector: String,
        imp: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        object: Option<String>,
        value: String,
        /// What an `NSError **` received.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        error: Option<ErrorCode>,
    },
    /// A chosen C function is entered.
    Call {
        function: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        args: Vec<Parameter>,
    },
    /// It has returned a value, or has written through its arguments.
    Result {
        function: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        value: Option<String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        outputs: Vec<Parameter>,
    },
    /// One of a chosen function's instructions has run.
    Instruction {
        function: String,
        offset: u32,
        /// As a disassembler shows it.
        address: u64,
        instruction: String,
        effect: String,
    },
    /// One of the messenger's instructions, and the send that it serves.
    Asm {
        class: String,
        meta: bool,
        selector: String,
        imp: Option<String>,
        function: String,
        offset: u32,
        instruction: String,
        effect: String,
    },
    /// `_objc_msgSend_uncached` calls `lookUpImpOrForward`.
    Uncached {
        class: String,
        meta: bool,
        selector: String,
        flags: u32,
    },
    Fill {
        class: String,
        meta: bool,
        selector: String,
        imp: String,
        bucket: u32,
        /// Where the selector hashes to. It differs from `bucket` after a collision.
        #[serde(default)]
        home: u32,
        occupied: u32,
        capacity: u32,
        #[serde(default, skip_serializing_if = "is_false")]
        host: bool,
    },
    Grow {
        class: String,
        meta: bool,
        from: u32,
        to: u32,
        #[serde(default, skip_serializing_if = "is_false")]
        host: bool,
    },
    Flush {
        class: String,
        meta: bool,
        cause: String,
        #[serde(default, skip_serializing_if = "is_false")]
        host: bool,
    },
    /// A resolver was asked; `imp` is what the class has afterwards.
    Resolve {
        class: String,
        meta: bool,
        selector: String,
        imp: Option<String>,
    },
    /// A step of forwarding, such as `forwardInvocation:`.
    Forward {
        class: String,
        meta: bool,
        selector: String,
        step: String,
    },
    /// The guest changed a class through the runtime's API; `change` names the function.
    Modify {
        class: String,
        meta: bool,
        change: String,
        detail: String,
    },
    /// A step in an object's life that no send shows, such as `weak-clear`.
    Memory {
        step: String,
        object: String,
    },
    /// `step` is `throw`, `rethrow` or `catch`.
    Exception {
        step: String,
        exception: String,
    },
    /// `step` is `spawn` or `exit`.
    Thread {
        step: String,
        id: u32,
    },
    /// The guest sent an HTTP request.
    Request {
        method: String,
        url: String,
        /// The guest's own, and its cookies.
        headers: Vec<(String, String)>,
        /// Those that the device adds, which may change with objemu's version.
        device_headers: Vec<(String, String)>,
        /// Unzipped, if it is gzip.
        body: String,
        #[serde(rename = "base64", default, skip_serializing_if = "is_false")]
        is_base64: bool,
    },
}

fn is_false(value: &bool) -> bool {
    !value
}

impl Event {
    pub const KINDS: &[&str] = &[
        "map",
        "unmap",
        "phase",
        "constructor",
        "realize",
        "slide",
        "park",
        "attach",
        "ignore",
        "load",
        "initialize",
        "send",
        "return",
        "call",
        "result",
        "instruction",
        "asm",
        "uncached",
        "fill",
        "grow",
        "flush",
        "resolve",
        "forward",
        "modify",
        "memory",
        "exception",
        "thread",
        "request",
    ];

    /// The value of `event` in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Map { .. } => "map",
            Self::Unmap { .. } => "unmap",
            Self::Phase { .. } => "phase",
            Self::Constructor { .. } => "constructor",
            Self::Realize { .. } => "realize",
            Self::Slide { .. } => "slide",
            Self::Park { .. } => "park",
            Self::Attach { .. } => "attach",
            Self::Ignore { .. } => "ignore",
            Self::Load { .. } => "load",
            Self::Initialize { .. } => "initialize",
            Self::Send { .. } => "send",
            Self::Return { .. } => "return",
            Self::Call { .. } => "call",
            Self::Result { .. } => "result",
            Self::Instruction { .. } => "instruction",
            Self::Asm { .. } => "asm",
            Self::Uncached { .. } => "uncached",
            Self::Fill { .. } => "fill",
            Self::Grow { .. } => "grow",
            Self::Flush { .. } => "flush",
            Self::Resolve { .. } => "resolve",
            Self::Forward { .. } => "forward",
            Self::Modify { .. } => "modify",
            Self::Memory { .. } => "memory",
            Self::Exception { .. } => "exception",
            Self::Thread { .. } => "thread",
            Self::Request { .. } => "request",
        }
    }

    /// The class that the event is about.
    pub fn class(&self) -> Option<&str> {
        match self {
            Self::Realize { class, .. }
            | Self::Slide { class, .. }
            | Self::Park { class, .. }
            | Self::Attach { class, .. }
            | Self::Grow { class, .. }
            | Self::Flush { class, .. }
            | Self::Modify { class, .. } => Some(class),
            Self::Memory { object, .. } => object.split('#').next(),
            _ => self.method().map(|(class, ..)| class),
        }
    }

    /// The class, side and selector that the event is about.
    pub fn method(&self) -> Option<(&str, bool, &str)> {
        match self {
            Self::Load { class, .. } => Some((class, true, "load")),
            Self::Initialize { class, .. } => Some((class, true, "initialize")),
            Self::Send {
                class,
                meta,
                selector,
                ..
            }
            | Self::Return {
                class,
                meta,
                selector,
                ..
            }
            | Self::Asm {
                class,
                meta,
                selector,
                ..
            }
            | Self::Uncached {
                class,
                meta,
                selector,
                ..
            }
            | Self::Fill {
                class,
                meta,
                selector,
                ..
            }
            | Self::Resolve {
                class,
                meta,
                selector,
                ..
            }
            | Self::Forward {
                class,
                meta,
                selector,
                ..
            } => Some((class, *meta, selector)),
            _ => None,
        }
    }

    pub fn imp(&self) -> Option<&str> {
        match self {
            Self::Load { imp, .. } | Self::Fill { imp, .. } => Some(imp),
            Self::Initialize { imp, .. }
            | Self::Send { imp, .. }
            | Self::Return { imp, .. }
            | Self::Asm { imp, .. }
            | Self::Resolve { imp, .. } => imp.as_deref(),
            _ => None,
        }
    }
}

/// `-[Cat sleep]` or `+[Cat alloc]`.
pub fn method_name(class: &str, meta: bool, selector: &str) -> String {
    format!("{}[{class} {selector}]", if meta { '+' } else { '-' })
}
