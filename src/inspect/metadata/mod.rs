//! What an image's Objective-C sections say, as plain data. It comes from the file alone.
//!
//! Lists keep the file's order. Names are the file's own text, so escape them before showing them.

mod read;
mod swift;
mod view;

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("its Objective-C metadata is corrupt ({0}); build or download it again")]
pub struct Error(String);

#[derive(Debug, Clone, Default, Serialize)]
pub struct Metadata {
    pub classes: Vec<Class>,
    pub categories: Vec<Category>,
    pub protocols: Vec<Protocol>,
    /// The offsets of the classes that are searched for +load, in order.
    #[serde(skip)]
    pub non_lazy_classes: Vec<u64>,
    /// The same for categories.
    #[serde(skip)]
    pub non_lazy_categories: Vec<u64>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Class {
    /// Demangled.
    pub name: String,
    /// The name in the file, where that differs.
    pub mangled_name: Option<String>,
    pub superclass: Option<String>,
    #[serde(rename = "swift")]
    pub is_swift: bool,
    /// From the mach header.
    pub offset: u64,
    /// As compiled. The runtime slides ivars when a superclass has grown.
    pub instance_size: u32,
    pub ivars: Vec<Ivar>,
    #[serde(flatten)]
    pub members: Members,
}

#[derive(Debug, Clone, Serialize)]
pub struct Category {
    pub name: String,
    /// `None` for a Swift class that is made at run time.
    pub class: Option<String>,
    /// From the mach header.
    pub offset: u64,
    #[serde(flatten)]
    pub members: Members,
}

#[derive(Debug, Clone, Serialize)]
pub struct Protocol {
    pub name: String,
    #[serde(flatten)]
    pub members: Members,
}

/// What classes, categories and protocols all declare.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Members {
    pub protocols: Vec<String>,
    pub properties: Vec<Property>,
    pub methods: Vec<Method>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Method {
    /// The selector.
    pub name: String,
    #[serde(rename = "meta")]
    pub is_meta: bool,
    /// Its type encoding; in a protocol, the extended one if there is one.
    pub types: String,
    /// Of its code, from the mach header.
    pub offset: Option<u64>,
    #[serde(rename = "optional")]
    pub is_optional: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Property {
    pub name: String,
    #[serde(rename = "meta")]
    pub is_meta: bool,
    /// As `property_getAttributes` gives them.
    pub attributes: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct Ivar {
    pub name: String,
    /// Empty for most Swift fields.
    pub types: String,
    /// In the instance. `None` for an anonymous bit-field.
    pub offset: Option<u32>,
    pub size: u32,
}

impl Members {
    /// The selectors of the class methods, or of the instance methods.
    pub fn selectors(&self, is_meta: bool) -> impl Iterator<Item = &str> {
        let methods = self.methods.iter();
        methods
            .filter(move |method| method.is_meta == is_meta)
            .map(|method| method.name.as_str())
    }
}

impl Category {
    /// As in traces: `Cat(White)`.
    pub fn owner(&self) -> String {
        format!("{}({})", self.class.as_deref().unwrap_or("?"), self.name)
    }
}
