//! Blocks whose code is the host's, and the record of what a block literal is called with.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::datum::Datum;
use super::eval::Evaluator;
use super::intercept::{Handler, Intercepted, Interceptor, Subject};
use super::invoke::Prototype;
use super::print::{self, Shown};
use super::signature::Declaration;
use super::syntax::Expr;
use crate::libsystem::block;
use crate::machine::{Machine, Result, Role, Stop};
use crate::objc::{self, Id};

/// What is never freed.
#[derive(Clone, Default)]
struct Shared {
    /// The code of every block, and its dispose helper.
    stubs: Option<(u64, u64)>,
    descriptors: FxHashMap<String, u64>,
}

#[derive(Clone, Default)]
struct Live(imbl::OrdMap<u64, Rc<Interceptor>>);

#[derive(Clone)]
pub struct BlockCall {
    /// Literals count from 1, in the order in which they were evaluated.
    pub block: u64,
    pub arguments: Vec<(String, Shown)>,
}

#[derive(Clone, Default)]
struct Literals {
    made: u64,
    calls: Vec<BlockCall>,
}

const LITERAL: &str = "a block literal";

fn invoke(m: &mut Machine) -> Result<crate::machine::Next> {
    let found = m.state::<Live>().and_then(|live| live.0.get(&m.cpu.x(0)));
    found
        .cloned()
        .ok_or_else(|| Stop::abort("a block was called after it was freed"))?
        .serve(m)
}

fn dispose(m: &mut Machine, block: u64) -> Result<()> {
    m.state_mut::<Live>().0.remove(&block);
    Ok(())
}

/// The block is autoreleased.
pub fn new_block(
    m: &mut Machine,
    name: &str,
    declaration: &Declaration,
    handler: Handler,
) -> Result<Id> {
    let types = declaration.block_encoding();
    let interceptor = Interceptor {
        name: name.to_owned(),
        prototype: Prototype::parse(m, types.as_bytes())?,
        subject: Subject::Block,
        returns_retained: false,
        handler,
        original: Box::new(|_| Err(Stop::usage("a block has no original to call"))),
    };
    let (function, helper) = match m.state_mut::<Shared>().stubs {
        Some(stubs) => stubs,
        None => (
            m.add_stub("<the host's block>", Role::Internal, Rc::new(invoke))?,
            m.add_function("<the host's block's dispose helper>", dispose)?,
        ),
    };
    let descriptor = match m.state_mut::<Shared>().descriptors.get(&types) {
        Some(&known) => known,
        None => block::make_descriptor(m, helper, &types)?,
    };
    let shared = m.state_mut::<Shared>();
    shared.stubs = Some((function, helper));
    shared.descriptors.insert(types, descriptor);
    let block = block::make_counted(m, function, descriptor)?;
    m.state_mut::<Live>().0.insert(block, Rc::new(interceptor));
    objc::autorelease(m, Id(block))
}

pub fn literal(m: &mut Machine, declaration: &Declaration, body: &Expr) -> Result<Id> {
    let literals = m.state_mut::<Literals>();
    literals.made += 1;
    let (number, body) = (literals.made, body.clone());
    let names = declaration.parameters.iter().enumerate();
    let names: Vec<_> = names
        .map(|(index, (name, _))| {
            if name.is_empty() {
                format!("args[{index}]")
            } else {
                name.clone()
            }
        })
        .collect();
    let handler = move |m: &mut Machine, call: &mut Intercepted| {
        let (mut locals, mut arguments) = (Vec::new(), Vec::new());
        for (index, name) in names.iter().enumerate() {
            let value = call.argument(m, index)?;
            arguments.push((name.clone(), print::show(m, &value)?));
            locals.push((name.clone(), value));
        }
        m.state_mut::<Literals>().calls.push(BlockCall {
            block: number,
            arguments,
        });
        let mut evaluator = Evaluator {
            call: Some(call),
            locals,
            ..Evaluator::default()
        };
        Ok(Some(evaluator.evaluate(m, &body)?).filter(|value| !matches!(value, Datum::Void)))
    };
    new_block(m, LITERAL, declaration, Rc::new(handler))
}

/// Whether a literal is alive, and so may yet be called.
pub fn awaits_block_calls(m: &Machine) -> bool {
    (m.state::<Live>()).is_some_and(|live| live.0.values().any(|block| block.name == LITERAL))
}

pub fn take_block_calls(m: &mut Machine) -> Vec<BlockCall> {
    std::mem::take(&mut m.state_mut::<Literals>().calls)
}

impl BlockCall {
    pub fn line(&self) -> String {
        let arguments: Vec<_> = self.arguments.iter().map(print::assignment).collect();
        format!("block {}({})", self.block, arguments.join(", "))
    }
}
