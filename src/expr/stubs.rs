//! `--stub`: a method, function or constant that gives the value of an expression.

use std::cell::Cell;
use std::rc::Rc;

use super::eval::Evaluator;
use super::hooks::{self, MethodHook, MethodName, intercept_function};
use super::intercept::Handler;
use super::literal::is_word_start;
use super::parse::{parse, reads_a_file};
use super::signature::Declaration;
use super::suggest::{self, did_you_mean};
use super::syntax::Expr;
use super::{c_types, constants, functions, unmatched};
use crate::apple_api::{PublicClass, SymbolKind};
use crate::machine::{Machine, Result, Stop};
use crate::{dyld, objc};

#[derive(Clone)]
struct MethodStub {
    text: String,
    hook: MethodHook,
    is_used: Rc<Cell<bool>>,
}

/// They wait for the runtime to read the images.
#[derive(Clone, Default)]
struct Pending(Vec<MethodStub>);

/// Whether [`add_stub`] would open a file of the host's.
pub fn stub_reads_a_file(stub: &str) -> bool {
    (stub.split_once('=')).is_some_and(|(_, text)| reads_a_file(text))
}

fn handler(expression: Expr, is_used: Rc<Cell<bool>>) -> Handler {
    Rc::new(move |m, call| {
        is_used.set(true);
        let mut evaluator = Evaluator {
            call: Some(call),
            ..Evaluator::default()
        };
        evaluator.evaluate(m, &expression).map(Some)
    })
}

/// Takes `NAME=EXPRESSION`. With no expression, the stub does nothing and returns zero.
pub fn add_stub(m: &mut Machine, stub: &str) -> Result<()> {
    let mistake = |problem: &str| Stop::usage(format!("the stub '{stub}': {problem}"));
    let (name, text) = stub
        .split_once('=')
        .ok_or_else(|| mistake("expected NAME=EXPRESSION"))?;
    let expression = match text.trim() {
        "" => Expr::Int(0),
        _ => parse(text).map_err(|error| mistake(&format!("after '=', {}", error.message)))?,
    };
    let (result, is_used) = (expression.natural_encoding(), Rc::<Cell<bool>>::default());
    if name.trim_end().ends_with(']') {
        let method = MethodName::parse(name)?;
        let arguments = "@".repeat(method.selector.matches(':').count());
        let hook = MethodHook {
            name: method,
            missing_types: Some(format!("{result}@:{arguments}")),
            handler: handler(expression, is_used.clone()),
        };
        m.state_mut::<Pending>().0.push(MethodStub {
            text: name.trim().to_owned(),
            hook,
            is_used,
        });
        return Ok(());
    }
    let is_said_to_be_function = name.contains('(');
    let name = name.trim().trim_end_matches("()");
    let declaration = match name.contains('(') {
        true => Declaration::parse(name).map_err(|error| mistake(&error.message))?,
        false => match functions::from_headers(m, name)? {
            // A constant keeps the type that it is written in.
            Some(declared) if result == c_types::WORD || expression.is_computed() => declared,
            Some(declared) => Declaration { result, ..declared },
            None => Declaration {
                name: name.to_owned(),
                ..Declaration::of_words(&result, c_types::WORD)
            },
        },
    };
    let name = declaration.name.as_str();
    let is_word = !name.is_empty() && name.chars().all(|c| is_word_start(c) || c.is_ascii_digit());
    if !is_word && dyld::WrittenAddress::parse(name).is_none() {
        return Err(mistake(
            "expected a function, an address, a constant, or a method such as -[Cat sleep]",
        ));
    }
    match dyld::kind_of_symbol(m, name)? {
        Some(SymbolKind::Data) if !is_said_to_be_function => {
            return constants::schedule(m, name, expression);
        }
        None if !unmatched::is_mentioned(m, name) => {
            let hint = did_you_mean(name, suggest::c_names(m));
            unmatched::note_stub(m, name, "function or constant", hint, is_used.clone());
        }
        _ => {}
    }
    intercept_function(
        m,
        name,
        &declaration.encoding(),
        handler(expression, is_used),
    )
}

impl MethodStub {
    /// What its name fails to match, and the near ones.
    fn mismatch(&self, m: &mut Machine) -> Result<Option<(&'static str, String)>> {
        let MethodName {
            class: name,
            is_meta,
            selector,
        } = &self.hook.name;
        let class = match objc::look_up_class(m, name)? {
            Some(class) => class,
            None if PublicClass::named(name).is_some() || unmatched::is_mentioned(m, name) => {
                let class = objc::stand_in_class(m, name)?;
                objc::realize(m, class)?
            }
            None => {
                let hint = did_you_mean(name, suggest::class_names(m)?);
                return Ok(Some(("class", hint)));
            }
        };
        let class = if *is_meta { class.metaclass(m)? } else { class };
        // A missing library may have a category, or the class may be asked as a delegate.
        let is_only_sent = objc::find_selector(m, selector.as_bytes()).is_some()
            && !objc::is_method_of_any_class(m, selector)?;
        let is_on_device = objc::public_selectors(m, class)?.is_none_or(|public| {
            public.contains(&selector.as_str()) || class.is_host() && selector.starts_with('_')
        });
        let hint = suggest::near_methods(m, class, selector)?;
        let has_method = objc::selector(m, selector).and_then(|it| class.method(m, it))?;
        let is_right = has_method.is_some()
            || is_on_device
            || (is_only_sent || unmatched::is_mentioned(m, selector))
                && !suggest::is_on_other_side(m, class, selector)?;
        Ok((!is_right).then_some(("method", hint)))
    }
}

/// Call once the images' classes and categories are known, before any initializer runs.
pub fn install_stubs(m: &mut Machine) -> Result<()> {
    let stubs = std::mem::take(&mut m.state_mut::<Pending>().0);
    for stub in &stubs {
        if let Some((wanted, hint)) = stub.mismatch(m)? {
            unmatched::note_stub(m, &stub.text, wanted, hint, stub.is_used.clone());
        }
    }
    unmatched::check_skips(m)?;
    unmatched::refuse_hopeless(m)?;
    (stubs.into_iter()).try_for_each(|stub| stub.hook.install(m))?;
    hooks::install_pending(m)?;
    constants::fill_pending(m)
}
