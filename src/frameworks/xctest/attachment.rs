//! XCTAttachment. A report names each, and shows those that are text.

use super::report;
use super::support::text_of;
use crate::dyld::Exports;
use crate::frameworks::foundation::data::data_bytes;
use crate::frameworks::foundation::string::new_string;
use crate::frameworks::support::objects::{class, construct};
use crate::machine::{Machine, Ptr, Result};
use crate::objc::{self, Class, ClassBuilder, Id, define_class, send};

const INITIALIZER: &str = "initWithUniformTypeIdentifier:name:payload:userInfo:";
const TEXT: &str = "public.plain-text";
const DATA: &str = "public.data";
const DELETE_ON_SUCCESS: i64 = 1;
const MAX_SHOWN_BYTES: usize = 2000;

objc::state!(
    struct Attachment {
        #[strong]
        kind: Id,
        #[strong]
        name: Id,
        #[strong]
        payload: Id,
        #[strong]
        user_info: Id,
        lifetime: i64,
    }
);

/// Turns what a factory is given into NSData.
type Encode = fn(&mut Machine, Id) -> Result<Id>;

/// Each factory, its type, and the one that takes a type too.
const FACTORIES: [(&str, &str, Option<&str>, Encode); 5] = [
    (
        "attachmentWithData:",
        DATA,
        Some("attachmentWithData:uniformTypeIdentifier:"),
        |_, data| Ok(data),
    ),
    ("attachmentWithString:", TEXT, None, |m, string| {
        const UTF_8: u64 = 4;
        send(m, string, "dataUsingEncoding:", (UTF_8,))
    }),
    (
        "attachmentWithArchivableObject:",
        DATA,
        Some("attachmentWithArchivableObject:uniformTypeIdentifier:"),
        |m, object| {
            let archivers = class(m, "NSKeyedArchiver")?;
            send(m, archivers, "archivedDataWithRootObject:", (object,))
        },
    ),
    (
        "attachmentWithPlistObject:",
        "com.apple.xml-property-list",
        None,
        |m, object| {
            const XML: u64 = 100;
            let lists = class(m, "NSPropertyListSerialization")?;
            let arguments = (object, XML, 0u64, Ptr::<Id>::NULL);
            let selector = "dataWithPropertyList:format:options:error:";
            send(m, lists, selector, arguments)
        },
    ),
    (
        "attachmentWithContentsOfFileAtURL:",
        DATA,
        Some("attachmentWithContentsOfFileAtURL:uniformTypeIdentifier:"),
        |m, url| {
            let data = class(m, "NSData")?;
            send(m, data, "dataWithContentsOfURL:", (url,))
        },
    ),
];

pub fn exports(e: &mut Exports) {
    define_class(e, "XCTAttachment", Some("NSObject"), |c| {
        c.state::<Attachment>();
        c.method(INITIALIZER, initialize);
        describe_factories(c);
        c.property("uniformTypeIdentifier", Attachment::kind.or_text(DATA));
        c.property("name", Attachment::name);
        c.property("userInfo", Attachment::user_info);
        c.property("lifetime", Attachment::lifetime);
    });
}

fn initialize(m: &mut Machine, this: Id, kind: Id, name: Id, data: Id, info: Id) -> Result<Id> {
    Attachment::kind.set_copy(m, this, kind)?;
    Attachment::name.set_copy(m, this, name)?;
    Attachment::payload.set_copy(m, this, data)?;
    Attachment::user_info.set_copy(m, this, info)?;
    Attachment::lifetime.set(m, this, DELETE_ON_SUCCESS)?;
    Ok(this)
}

fn describe_factories(c: &mut ClassBuilder) {
    c.class_method(
        "attachmentWithUniformTypeIdentifier:name:payload:userInfo:",
        |m: &mut Machine, class: Class, kind: Id, name: Id, data: Id, info: Id| {
            construct(m, class, INITIALIZER, (kind, name, data, info))
        },
    );
    for (plain, default_kind, typed, encode) in FACTORIES {
        let make = move |m: &mut Machine, class: Class, contents: Id, kind: Id| {
            let data = encode(m, contents)?;
            construct(m, class, INITIALIZER, (kind, Id::NIL, data, Id::NIL))
        };
        c.class_method(plain, move |m: &mut Machine, class: Class, contents: Id| {
            let kind = new_string(m, default_kind)?;
            make(m, class, contents, kind)
        });
        if let Some(typed) = typed {
            c.class_method(typed, make);
        }
    }
    for selector in [
        "attachmentWithCompressedContentsOfDirectoryAtURL:",
        "attachmentWithImage:",
    ] {
        c.missing_method(true, selector, format!("+[XCTAttachment {selector}]"));
    }
}

pub fn report(m: &mut Machine, this: Id) -> Result<()> {
    if this.is_nil() {
        return Ok(());
    }
    let kind = text_of(m, this, "uniformTypeIdentifier")?;
    let name = (Attachment::name.text(m, this)?).unwrap_or("with no name".into());
    let bytes = match Attachment::payload.get(m, this)? {
        Id::NIL => Vec::new(),
        data => data_bytes(m, data)?,
    };
    let summary = match kind == TEXT && bytes.len() <= MAX_SHOWN_BYTES {
        true => format!("{name}: {}", String::from_utf8_lossy(&bytes)),
        false => format!("{name}: {} bytes of {kind}", bytes.len()),
    };
    report::add_attachment(m, summary);
    Ok(())
}
