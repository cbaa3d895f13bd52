//! Compares the two sides, and puts a disagreement into words.

use std::fmt::Debug;

use crate::machine::{Machine, Result, Stop};
use crate::model::{self, Action, Probe};
use crate::objc::names::imp_name;
use crate::objc::runtime::runtime;
use crate::objc::{Class, Imp, Sel};
use crate::trace::method_name;

pub fn as_model(m: &Machine, imp: Imp) -> model::Imp {
    let messenger = &runtime(m).messenger;
    match imp.unsigned().0 {
        address if address == messenger.forward_from_cache => model::Imp::Forward,
        address if address == messenger.return_nil => model::Imp::ReturnNil,
        address if m.stub_name(address) == Some("objc_noop_imp") => model::Imp::Nothing,
        address => model::Imp::At(address),
    }
}

/// `sides` are the model's and the runtime's.
#[inline]
pub fn compare_on<T: PartialEq + Copy + Debug>(
    m: &mut Machine,
    subject: impl FnOnce(&Machine) -> String,
    sides: [T; 2],
    describe: impl Fn(&mut Machine, T) -> String,
) -> Result<()> {
    if sides[0] == sides[1] {
        return Ok(());
    }
    let mut words = sides.map(|side| describe(m, side));
    // Two functions can have one name.
    if words[0] == words[1] {
        words = sides.map(|side| format!("{} ({side:x?})", words[0]));
    }
    let [model, runtime] = words;
    Err(Stop::internal(format!(
        "disagreement on {}: the model {model}, but the runtime {runtime}",
        subject(m)
    )))
}

#[inline]
pub fn compare<T: PartialEq + Copy + Debug>(
    m: &mut Machine,
    class: Class,
    selector: Sel,
    sides: [T; 2],
    describe: impl Fn(&mut Machine, T) -> String,
) -> Result<()> {
    let subject = |m: &Machine| {
        method_name(
            &class.name(m).unwrap_or_else(|_| format!("{:#x}", class.0)),
            class.is_meta(m).unwrap_or(false),
            &self::selector(m, selector.0),
        )
    };
    compare_on(m, subject, sides, describe)
}

pub fn class(m: &Machine, class: u64) -> String {
    (Class(class).name_and_side(m)).unwrap_or_else(|_| format!("{class:#x}"))
}

fn selector(m: &Machine, selector: u64) -> String {
    (Sel(selector).name(m)).unwrap_or_else(|_| format!("{selector:#x}"))
}

pub fn imp(m: &mut Machine, imp: model::Imp, selector: Sel) -> String {
    match imp {
        model::Imp::At(address) => imp_name(m, Imp(address), selector),
        model::Imp::Forward => "_objc_msgForward".to_owned(),
        model::Imp::Nothing => "objc_noop_imp".to_owned(),
        model::Imp::ReturnNil => "_objc_returnNil".to_owned(),
    }
}

pub fn probe(m: &mut Machine, Probe { capacity, hit }: Probe, selector: Sel) -> String {
    match hit {
        None => format!("misses in a cache of {capacity}"),
        Some((bucket, found)) => format!(
            "hits {} in bucket {bucket} of {capacity}",
            imp(m, found, selector)
        ),
    }
}

pub fn action(m: &mut Machine, action: Action, wanted: Sel) -> String {
    match action {
        Action::Initialize(target) => format!("initializes {}", class(m, target)),
        Action::Wait(target) => format!("waits for +[{} initialize]", class(m, target)),
        Action::Resolve(asked, resolver) => {
            format!("sends {} to {}", selector(m, resolver), class(m, asked))
        }
        Action::Return(Some(found)) => format!("finds {}", imp(m, found, wanted)),
        Action::Return(None) => "has nothing more to do".to_owned(),
    }
}
