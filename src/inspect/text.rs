//! Writes a summary as Objective-C interfaces.

use std::fmt::{Display, Formatter, Result};

use super::declaration;
use super::metadata::{Class, Members};
use super::summary::Summary;
use crate::trace::printable;

/// Every line passes through here, as any of them may hold the guest's text.
pub fn line(f: &mut Formatter, text: impl Display) -> Result {
    writeln!(f, "{}", printable(&text.to_string()))
}

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let (image, metadata) = (&self.image, self.metadata);
        line(
            f,
            format!(
                "// {}: {} {} for {} {}",
                image.name, image.architecture, image.kind, image.platform, image.minimum_os
            ),
        )?;
        line(
            f,
            format!(
                "// classes: {}, categories: {}, protocols: {}",
                metadata.classes.len(),
                metadata.categories.len(),
                metadata.protocols.len()
            ),
        )?;
        for protocol in &metadata.protocols {
            heading(f, format!("@protocol {}", protocol.name), &protocol.members)?;
            body(f, &protocol.members)?;
        }
        for class in &metadata.classes {
            interface(f, class)?;
        }
        for category in &metadata.categories {
            let class = category.class.as_deref().unwrap_or("?");
            heading(
                f,
                format!("@interface {class} ({})", category.name),
                &category.members,
            )?;
            body(f, &category.members)?;
        }
        self.write_load_order(f)?;
        self.write_unsupported(f)
    }
}

impl Summary<'_> {
    fn write_load_order(&self, f: &mut Formatter) -> Result {
        writeln!(
            f,
            "\n// +load methods, in the order in which they run: {}",
            self.load_order.len()
        )?;
        for load in &self.load_order {
            match load.image == self.image.name {
                true => line(f, format!("//   {}", load.name))?,
                false => line(f, format!("//   {} in {}", load.name, load.image))?,
            }
        }
        Ok(())
    }

    fn write_unsupported(&self, f: &mut Formatter) -> Result {
        writeln!(f, "\n// unsupported imports: {}", self.unsupported.len())?;
        for imports in self.unsupported.chunk_by(|a, b| a.library == b.library) {
            line(
                f,
                format!("//   from {}", imports[0].library.unwrap_or("any library")),
            )?;
            for import in imports {
                let kind = if import.kind == "class" { "class " } else { "" };
                let weak = if import.weak { " (weak)" } else { "" };
                line(f, format!("//     {kind}{}{weak}", import.name))?;
            }
        }
        Ok(())
    }
}

fn adopted(members: &Members) -> String {
    match members.protocols.is_empty() {
        true => String::new(),
        false => format!(" <{}>", members.protocols.join(", ")),
    }
}

fn heading(f: &mut Formatter, start: String, members: &Members) -> Result {
    writeln!(f)?;
    line(f, start + &adopted(members))
}

fn interface(f: &mut Formatter, class: &Class) -> Result {
    let superclass = class.superclass.as_ref();
    writeln!(f)?;
    line(
        f,
        format!(
            "@interface {}{}{}{}",
            class.name,
            superclass
                .map(|name| format!(" : {name}"))
                .unwrap_or_default(),
            adopted(&class.members),
            if class.is_swift { " // Swift" } else { "" }
        ),
    )?;
    if !class.ivars.is_empty() {
        writeln!(f, "{{")?;
        for ivar in &class.ivars {
            line(f, format!("    {}", declaration::ivar(ivar)))?;
        }
        writeln!(f, "}}")?;
    }
    body(f, &class.members)
}

fn body(f: &mut Formatter, members: &Members) -> Result {
    for property in &members.properties {
        line(f, declaration::property(property))?;
    }
    for methods in members
        .methods
        .chunk_by(|a, b| a.is_optional == b.is_optional)
    {
        if methods[0].is_optional {
            writeln!(f, "@optional")?;
        }
        for method in methods {
            line(f, declaration::method(method))?;
        }
    }
    writeln!(f, "@end")
}
