//! Calls into the guest from outside it: expressions, typed values, stubs and hooks.

mod blocks;
mod c_types;
mod complete;
mod constants;
mod convert;
mod datum;
mod eval;
mod functions;
mod handles;
mod hooks;
mod intercept;
mod invoke;
mod literal;
mod operators;
mod parse;
mod print;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod signature;
mod stubs;
mod suggest;
mod syntax;
mod unmatched;
mod value;

pub use blocks::{BlockCall, awaits_block_calls, new_block, take_block_calls};
pub use c_types::{encoding as c_type_encoding, essence as c_type_essence};
pub use complete::complete;
pub use constants::explain_jump;
pub use convert::{
    Copying, answer_of, call, call_block, call_function, to_datum, to_element, to_value,
};
pub use datum::Datum;
pub use eval::evaluate;
pub use functions::address_of;
pub use handles::{Object, configure, release_dropped};
pub use hooks::{hook, install_pending};
pub use intercept::{Handler, Intercepted, unhooked};
pub use invoke::Message;
pub use parse::{SyntaxError, is_unfinished, named_files, parse, reads_a_file};
pub use print::{Printed, Style, evaluate_and_print, evaluate_and_show, set_style, text};
pub use signature::{Declaration, Dialect};
pub use stubs::{add_stub, install_stubs, stub_reads_a_file};
pub use suggest::{did_you_mean, selectors};
pub use syntax::Expr;
pub use unmatched::{describe_mismatch, leave_mismatches_to_caller, mismatches};
pub use value::{Out, Value};
