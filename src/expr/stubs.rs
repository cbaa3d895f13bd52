//! `--stub`: a method or function that gives the value of an expression.

use std::rc::Rc;

use super::eval::Evaluator;
use super::hooks::{Handler, MethodHook, MethodName, intercept_function};
use super::literal::is_word_start;
use super::parse::{parse, reads_a_file};
use super::syntax::Expr;
use crate::machine::{Machine, Result, Stop};

/// Whether [`add_stub`] would open a file of the host's.
pub fn stub_reads_a_file(stub: &str) -> bool {
    (stub.split_once('=')).is_some_and(|(_, text)| reads_a_file(text))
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
    let result = expression.natural_encoding();
    let handler: Handler = Rc::new(move |m, call| {
        let mut evaluator = Evaluator {
            receiver: call.receiver,
            ..Evaluator::default()
        };
        evaluator.evaluate(m, &expression).map(Some)
    });
    if name.contains('[') {
        let name = MethodName::parse(name)?;
        let arguments = "@".repeat(name.selector.matches(':').count());
        let missing_types = Some(format!("{result}@:{arguments}"));
        MethodHook {
            name,
            missing_types,
            handler,
        }
        .schedule(m);
        return Ok(());
    }
    let name = name.trim().trim_end_matches("()");
    if name.is_empty() || !name.chars().all(|c| is_word_start(c) || c.is_ascii_digit()) {
        return Err(mistake(
            "expected a function's name, or a method's such as -[Cat sleep]",
        ));
    }
    intercept_function(m, name, &result, handler)
}
