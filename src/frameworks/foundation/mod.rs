//! Foundation, one file for each class.
//!
//! Strings, hashes, numbers, property lists and CFURL follow the CoreFoundation of
//! swift-corelibs-foundation, with its quirks. They depart from it on purpose in these ways:
//!
//! - Numbers are as NSNumber has them: one keeps its type, prints 16 digits, and -0.0 equals 0.
//! - In a format, `%s` is Mac Roman and `%D`, `%U` and `%O` are Darwin's, as on a device.
//! - Legacy encodings use the web's tables, and folding follows the crates' version of Unicode.
//! - A URL that begins with `:` has no base. A file URL escapes the colon of `a:b`, and takes `/`,
//!   `.` and `..` for folders.

mod archive;
pub mod array;
mod assertion_handler;
mod attributed_string;
mod autorelease_pool;
mod bundle;
pub mod cache;
pub mod cf;
mod cf_url;
pub mod character_set;
pub mod collection;
mod comparison;
pub mod data;
pub mod date;
pub mod dictionary;
pub mod error;
mod files;
mod formatting;
mod forwarding;
pub mod geometry;
mod hfs_types;
pub mod index_path;
pub mod index_set;
mod inquiries;
mod json;
pub mod key_value;
mod literal;
mod loading;
mod lock;
pub mod log;
pub mod notification;
mod notification_queue;
mod ns_exception;
pub mod null;
pub mod number;
mod object;
mod operation;
pub mod ordered_set;
mod os_log;
pub mod pointer_collections;
mod port;
pub mod predicate;
mod process_info;
mod progress;
mod property_list;
pub mod range;
pub mod regex;
mod run_loop;
mod runtime_names;
mod scanner;
pub mod set;
pub mod sort_descriptor;
pub mod string;
mod thread;
mod undo_manager;
pub mod url;
mod user_defaults;
mod uuid;
pub mod value;
mod value_transformer;
mod version_number;
mod xml;
mod zone;

use crate::dyld::Exports;
use crate::machine::{Machine, Result, Role};

pub use ns_exception::{raise, uncaught_words};
pub use run_loop::main_loop;

pub fn exports(e: &mut Exports) {
    e.library(
        "/System/Library/Frameworks/Foundation.framework/Versions/C/Foundation",
        Role::Internal,
    );
    archive::exports(e);
    array::exports(e);
    attributed_string::exports(e);
    autorelease_pool::exports(e);
    bundle::exports(e);
    character_set::exports(e);
    collection::exports(e);
    files::exports(e);
    json::exports(e);
    key_value::exports(e);
    predicate::exports(e);
    cache::exports(e);
    cf::exports(e);
    cf_url::exports(e);
    index_path::exports(e);
    index_set::exports(e);
    ordered_set::exports(e);
    pointer_collections::exports(e);
    property_list::exports(e);
    sort_descriptor::exports(e);
    data::exports(e);
    date::exports(e);
    dictionary::exports(e);
    error::exports(e);
    loading::exports(e);
    lock::exports(e);
    log::exports(e);
    notification::exports(e);
    operation::exports(e);
    process_info::exports(e);
    run_loop::exports(e);
    thread::exports(e);
    null::exports(e);
    number::exports(e);
    os_log::exports(e);
    assertion_handler::exports(e);
    ns_exception::exports(e);
    range::exports(e);
    regex::exports(e);
    runtime_names::exports(e);
    scanner::exports(e);
    set::exports(e);
    string::exports(e);
    user_defaults::exports(e);
    uuid::exports(e);
    formatting::exports(e);
    forwarding::exports(e);
    url::exports(e);
    value::exports(e);
    version_number::exports(e);
    zone::exports(e);
    hfs_types::exports(e);
    geometry::exports(e);
    value_transformer::exports(e);
    progress::exports(e);
    undo_manager::exports(e);
    notification_queue::exports(e);
    xml::exports(e);
    comparison::exports(e);
    port::exports(e);
    object::exports(e);
}

pub fn start(m: &mut Machine) -> Result<()> {
    ns_exception::install(m)?;
    thread::install(m);
    literal::install(m);
    collection::enumerator::install(m)?;
    forwarding::install(m)
}
