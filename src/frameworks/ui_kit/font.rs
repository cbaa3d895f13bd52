//! UIFont and its descriptor. Only the system font's vertical metrics are known.

use crate::dyld::Exports;
use crate::frameworks::foundation::number::{Number, new_number};
use crate::frameworks::foundation::string::new_string;
use crate::frameworks::support::objects::new_instance;
use crate::frameworks::support::plain;
use crate::frameworks::support::slots;
use crate::frameworks::support::text::{new_record, optional_text, record_get};
use crate::frameworks::ui_foundation::font::{self, NAME, SIZE, SYSTEM_FAMILY, name_of};
use crate::machine::{Machine, Result, Stop};
use crate::objc::{self, ClassBuilder, Id, send};

const REGULAR: &str = ".SFUI-Regular";
const BOLD: &str = ".SFUI-Semibold";
const ITALIC: &str = ".SFUI-RegularItalic";
const IS_ITALIC: u32 = 1;
const IS_BOLD: u32 = 2;

const WEIGHTS: [(f64, &str); 9] = [
    (-0.8, "Ultralight"),
    (-0.6, "Thin"),
    (-0.4, "Light"),
    (0.0, "Regular"),
    (0.23, "Medium"),
    (0.3, "Semibold"),
    (0.4, "Bold"),
    (0.56, "Heavy"),
    (0.62, "Black"),
];

/// Points at the default size of text.
const STYLES: [(&str, f64); 10] = [
    ("Title0", 34.0),
    ("Title1", 28.0),
    ("Title2", 22.0),
    ("Title3", 20.0),
    ("Headline", 17.0),
    ("Subhead", 15.0),
    ("Callout", 16.0),
    ("Footnote", 13.0),
    ("Caption1", 12.0),
    ("Caption2", 11.0),
];

/// In 2048ths of the size.
const METRICS: [(&str, f64); 4] = [
    ("ascender", 1950.0),
    ("descender", -494.0),
    ("capHeight", 1443.0),
    ("lineHeight", 2444.0),
];

fn system(m: &mut Machine, face: &str, size: f64) -> Result<Id> {
    font::make(m, "UIFont", [SYSTEM_FAMILY, face], size)
}

fn styled(m: &mut Machine, _: Id, style: Id) -> Result<Id> {
    let style = optional_text(m, style)?.unwrap_or_default();
    let size = STYLES
        .iter()
        .find(|it| style.ends_with(it.0))
        .map_or(17.0, |it| it.1);
    system(
        m,
        if style.ends_with("Headline") {
            BOLD
        } else {
            REGULAR
        },
        size,
    )
}

fn descriptor(m: &mut Machine, name: Id, size: f64) -> Result<Id> {
    let made = new_instance(m, "UIFontDescriptor")?;
    NAME.hold_copy(m, made, name)?;
    SIZE.set(m, made, size).map(|()| made)
}

fn descriptor_of(m: &mut Machine, font: Id) -> Result<Id> {
    let name = NAME.object(m, font)?;
    descriptor(m, name, SIZE.get(m, font))
}

fn with_size(m: &mut Machine, this: Id, size: f64) -> Result<Id> {
    let copy = slots::duplicate(m, this)?;
    if size > 0.0 {
        SIZE.set(m, copy, size)?;
    }
    objc::autorelease(m, copy)
}

fn describe(c: &mut ClassBuilder) {
    font::describe(c, "UIFont", [REGULAR, BOLD]);
    plain::add_members(
        c,
        "+labelFontSize=17 +buttonFontSize=18 +smallSystemFontSize=12 +systemFontSize=14",
    );
    c.class_method(
        "italicSystemFontOfSize:",
        |m: &mut Machine, _: Id, size: f64| system(m, ITALIC, size),
    );
    for selector in [
        "systemFontOfSize:weight:",
        "monospacedDigitSystemFontOfSize:weight:",
    ] {
        c.class_method(
            selector,
            |m: &mut Machine, _: Id, size: f64, weight: f64| {
                let nearest = WEIGHTS
                    .iter()
                    .min_by(|a, b| (a.0 - weight).abs().total_cmp(&(b.0 - weight).abs()));
                system(
                    m,
                    &format!(".SFUI-{}", nearest.map_or("Regular", |it| it.1)),
                    size,
                )
            },
        );
    }
    c.class_method("preferredFontForTextStyle:", styled);
    c.class_method(
        "fontWithDescriptor:size:",
        |m: &mut Machine, _: Id, descriptor: Id, size: f64| {
            let (name, size) = (
                name_of(m, descriptor)?,
                if size > 0.0 {
                    size
                } else {
                    SIZE.get(m, descriptor)
                },
            );
            font::named(
                m,
                "UIFont",
                if name.is_empty() { "Helvetica" } else { &name },
                size,
            )
        },
    );
    c.method("fontWithSize:", with_size);
    c.method("fontDescriptor", descriptor_of);
    for (selector, units) in METRICS {
        c.method(selector, move |m: &mut Machine, this: Id| {
            match name_of(m, this)? {
                name if name.starts_with('.') => Ok(SIZE.get::<f64>(m, this) * units / 2048.0),
                name => Err(Stop::unimplemented(format!(
                    "-[UIFont {selector}] for {name}"
                ))),
            }
        });
    }
}

fn describe_descriptor(c: &mut ClassBuilder) {
    plain::describe_root(c, "pointSize");
    plain::describe_sharing(c);
    c.class_method(
        "fontDescriptorWithName:size:",
        |m: &mut Machine, _: Id, name: Id, size: f64| descriptor(m, name, size),
    );
    c.class_method(
        "preferredFontDescriptorWithTextStyle:",
        |m: &mut Machine, this: Id, style: Id| {
            styled(m, this, style).and_then(|font| descriptor_of(m, font))
        },
    );
    c.class_method(
        "fontDescriptorWithFontAttributes:",
        |m: &mut Machine, _: Id, attributes: Id| {
            if attributes.is_nil() {
                return descriptor(m, Id::NIL, 0.0);
            } else if !record_get(m, attributes, "NSCTFontTraitsAttribute")?.is_nil() {
                return Err(Stop::unimplemented("UIFontDescriptorTraitsAttribute"));
            }
            let name = match record_get(m, attributes, "NSFontNameAttribute")? {
                Id::NIL => record_get(m, attributes, "NSFontFamilyAttribute")?,
                name => name,
            };
            let size = record_get(m, attributes, "NSFontSizeAttribute")?;
            let size = send(m, size, "doubleValue", ())?;
            descriptor(m, name, size)
        },
    );
    c.method("postscriptName", |m: &mut Machine, this: Id| {
        NAME.object(m, this)
    });
    c.method("fontDescriptorWithSize:", with_size);
    c.method("fontAttributes", |m: &mut Machine, this: Id| {
        let (name, size) = (
            NAME.object(m, this)?,
            new_number(m, Number::Double(SIZE.get(m, this)))?,
        );
        new_record(
            m,
            &[("NSFontNameAttribute", name), ("NSFontSizeAttribute", size)],
        )
    });
    c.method("symbolicTraits", |m: &mut Machine, this: Id| {
        let name = name_of(m, this)?;
        let has = |words: &[&str]| u32::from(words.iter().any(|word| name.contains(word)));
        Ok((has(&["Italic", "Oblique"]) * IS_ITALIC)
            | (has(&["Bold", "bold", "Heavy", "Black"]) * IS_BOLD))
    });
    c.method(
        "fontDescriptorWithSymbolicTraits:",
        |m: &mut Machine, this: Id, traits: u32| {
            let faces = [REGULAR, ITALIC, BOLD, ".SFUI-SemiboldItalic"];
            match (name_of(m, this)?, faces.get(traits as usize)) {
                (name, Some(face)) if name.starts_with('.') => {
                    new_string(m, face).and_then(|it| descriptor(m, it, SIZE.get(m, this)))
                }
                (name, _) => Err(Stop::unimplemented(format!(
                    "the traits {traits:#x} of the font {name}"
                ))),
            }
        },
    );
}

pub fn exports(e: &mut Exports) {
    objc::extend_class(e, "NSString", |c| {
        for selector in [
            "sizeWithFont:",
            "sizeWithFont:constrainedToSize:",
            "sizeWithFont:constrainedToSize:lineBreakMode:",
        ] {
            let gap = format!("-[NSString {selector}]: objemu measures no text");
            c.missing_method(false, selector, gap);
        }
    });
    objc::define_class(e, "UIFont", Some("NSObject"), describe);
    objc::define_class(e, "UIFontDescriptor", Some("NSObject"), describe_descriptor);
}
