//! `--trace-calls` and `--trace-instructions`: follows the functions that the globs choose.
//!
//! A call is a block that begins at a function's first instruction. That holds for a host function's
//! stub as for an image's code, so neither is changed, and an untraced run has nothing to test.

mod functions;
mod instructions;
mod prototypes;
mod registers;
mod typed;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::dyld::{self, ImageId};
use crate::machine::layout::{STUBS, is_user_code};
use crate::machine::{Machine, Result};
use crate::trace::{Detail, Event, Parameter, Spellings};
use prototypes::Prototype;
use registers::Usage;

pub use functions::all_functions;
pub use prototypes::system_function_types;

/// A function that a glob has chosen.
struct Chosen {
    name: String,
    code: Range<u64>,
    detail: Detail,
    types: Types,
}

enum Types {
    Declared(Rc<Prototype>),
    Inferred(Usage),
}

/// What a call gave: its result, and what else it wrote.
type Results = (Option<String>, Vec<Parameter>);
type ReadResults = Box<dyn FnOnce(&mut Machine) -> Results>;

/// The function of each block that has run, and its image, as another may come to lie there.
#[derive(Clone, Default)]
struct Blocks(FxHashMap<u64, (Option<ImageId>, Option<Rc<Chosen>>)>);

/// The chosen functions by their first instruction, as each has many blocks.
#[derive(Clone, Default)]
struct Functions(FxHashMap<(Option<ImageId>, u64), Rc<Chosen>>);

pub fn install(m: &mut Machine, detail: Detail) -> Result<()> {
    m.follow_blocks(on_block)?;
    match detail {
        Detail::Calls => Ok(()),
        Detail::Instructions => m.follow_instructions(instructions::on_instruction),
    }
}

fn on_block(m: &mut Machine, address: u64, _size: u32) -> Result<()> {
    let function = chosen_at(m, address);
    instructions::enter_block(m, function.as_ref());
    match function {
        Some(function) if function.code.start == address => trace_call(m, &function),
        _ => Ok(()),
    }
}

fn chosen_at(m: &mut Machine, address: u64) -> Option<Rc<Chosen>> {
    let image = dyld::image_containing(m, address).map(|image| image.id);
    let known = m.state::<Blocks>().and_then(|all| all.0.get(&address));
    if let Some((_, function)) = known.filter(|(known_image, _)| *known_image == image) {
        return function.clone();
    }
    let function = choose(m, image, address);
    (m.state_mut::<Blocks>().0).insert(address, (image, function.clone()));
    function
}

fn choose(m: &mut Machine, image: Option<ImageId>, address: u64) -> Option<Rc<Chosen>> {
    let (code, spellings) = functions::function_at(m, address)?;
    let key = (image, code.start);
    if let Some(function) = m.state::<Functions>().and_then(|all| all.0.get(&key)) {
        return Some(function.clone());
    }
    let globs = m.tracer.as_ref()?.filter().functions().iter();
    // A host function has no instructions.
    let globs = globs.filter(|glob| glob.detail == Detail::Calls || image.is_some());
    let detail = (globs.filter(|glob| glob.matches(&spellings)))
        .map(|glob| glob.detail)
        .max()?;
    let types = match prototype_of(code.start, &spellings) {
        Some(prototype) => Types::Declared(Rc::new(prototype)),
        None => Types::Inferred(Usage::of(m, &code)),
    };
    let function = Rc::new(Chosen {
        name: spellings.names.into_iter().next()?,
        code,
        detail,
        types,
    });
    m.state_mut::<Functions>().0.insert(key, function.clone());
    Some(function)
}

/// The user's own `read` need not be the system's.
fn prototype_of(function: u64, spellings: &Spellings) -> Option<Prototype> {
    let mut names = spellings.names.iter().filter(|_| !is_user_code(function));
    names.find_map(|name| Prototype::of(name))
}

/// Whether the system calls one of its own functions, as Foundation or zlib does `memcpy`. The
/// return address cannot tell, as the user's code may have made a tail call.
fn is_internal(m: &Machine, function: &Chosen) -> bool {
    let caller = m.previous_block();
    let is_by_system = match STUBS.contains(&caller) {
        true => m.is_internal(),
        false => !is_user_code(caller),
    };
    is_by_system && !is_user_code(function.code.start) && function.detail == Detail::Calls
}

fn trace_call(m: &mut Machine, function: &Chosen) -> Result<()> {
    let (start, is_internal) = (function.code.start, is_internal(m, function));
    if !m.shows(is_internal) || !STUBS.contains(&start) && m.is_looping_in(start) {
        return Ok(());
    }
    let (args, read_results) = m.visibly(|m| match &function.types {
        Types::Declared(prototype) => typed::read_call(m, prototype),
        Types::Inferred(usage) => usage.read_call(m),
    });
    let name = function.name.clone();
    let call = Event::Call {
        function: name.clone(),
        args,
    };
    let describe = move |m: &mut Machine| {
        let (value, outputs) = m.visibly(read_results);
        (value.is_some() || !outputs.is_empty()).then_some(Event::Result {
            function: name,
            value,
            outputs,
        })
    };
    m.trace_call(start, call, is_internal, Box::new(describe))
}
