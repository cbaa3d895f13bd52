//! Runs a case in an emulator, through the functions that a guest would call, under `--check`.

use std::io::Write;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::case::*;
use super::images;
use crate::machine::{Arguments, Machine, Passed, Result, Stop};
use crate::objc::check::{self, Tally};
use crate::objc::{self, Class, Id, Method, Release, Sel};
use crate::{Emulator, Error, Options, dyld, model};

/// Scripts stop at this depth, and after this many have run in a case.
const MAX_SCRIPT_DEPTH: u32 = 4;
const MAX_SCRIPT_RUNS: u32 = 60;
/// Sent with every message, to see that it arrives.
const ARGUMENT: u64 = 0x0123_4567_89ab_cd00;
/// What the forwarding handler returns in place of a method's number.
const FORWARDED: u8 = u8::MAX;

/// What stays the same from case to case.
pub struct Process {
    release: Release,
    /// The plain implementations, then the scripts, then the resolver.
    imps: Vec<u64>,
    functions: FxHashMap<&'static str, u64>,
    pub empty_cache: u64,
}

/// What the running case has made so far.
#[derive(Clone, Default)]
pub struct World {
    process: Option<Rc<Process>>,
    scripts: Rc<[Vec<Op>]>,
    pub classes: [Class; MAX_CLASSES as usize],
    objects: [(Id, Class); OBJECTS as usize],
    pub selectors: Vec<Sel>,
    pub selector_references: u64,
    pub next_free: u64,
    pub images: usize,
    script_depth: u32,
    script_runs: u32,
    operations: u64,
}

/// An emulator, at the checkpoint from which every case starts.
pub struct Bench(Emulator);

impl Bench {
    pub fn new(target: Target, prepare: fn(&mut Machine)) -> std::result::Result<Self, String> {
        let file = tempfile::NamedTempFile::new()
            .and_then(|mut file| file.write_all(&images::empty_file(target)).map(|()| file))
            .map_err(|error| format!("cannot write a temporary file: {error}"))?;
        let options = Options {
            runtime: target.release,
            pac: target.pac,
            check: true,
            capture_output: true,
            ..Options::default()
        };
        let start = || {
            let mut emulator = Emulator::load(file.path(), options)?;
            let outcome = emulator.enter(move |m| set_up(m, target.release));
            outcome.map_err(Error::before_start)?;
            prepare(&mut emulator.machine);
            emulator.checkpoint().map(|()| Self(emulator))
        };
        start().map_err(|error: Error| format!("{target}: {error}"))
    }

    /// Gives how many operations ran, and what was checked or what went wrong.
    pub fn run(&mut self, case: Case) -> (u64, std::result::Result<Tally, String>) {
        let outcome = self.0.reset().and_then(|()| {
            let outcome = self.0.enter(move |m| {
                images::place_selectors(m, &case)?;
                m.state_mut::<World>().scripts = case.scripts.into();
                perform_all(m, &case.ops).map(|()| check::tally(m))
            });
            outcome.map_err(Error::before_start)
        });
        self.0.take_stderr();
        let operations = self.0.machine.state_mut::<World>().operations;
        (operations, outcome.map_err(|e| e.message().to_owned()))
    }
}

fn signature(number: u8, receiver: Id, selector: Sel, argument: u64) -> u64 {
    (receiver.0 ^ selector.0.rotate_left(32) ^ argument) << 8 | u64::from(number)
}

fn set_up(m: &mut Machine, release: Release) -> Result<()> {
    let answering = |number| {
        move |_: &mut Machine, receiver: Id, selector: Sel, argument: u64| {
            Ok(signature(number, receiver, selector, argument))
        }
    };
    let mut imps = Vec::new();
    for number in 0..PLAIN_IMPS {
        imps.push(m.add_function(Body::Plain(number).to_string(), answering(number))?);
    }
    for number in 0..SCRIPTS {
        let script = move |m: &mut Machine| run_script(m, number);
        imps.push(m.add_function(Body::Script(number).to_string(), script)?);
    }
    imps.push(m.add_function(Body::Adder.to_string(), add_wanted_method)?);
    let names = "objc_msgSend objc_msgSendSuper2 objc_allocateClassPair objc_registerClassPair \
        class_setSuperclass class_createInstance object_setClass class_addMethod \
        class_replaceMethod class_getInstanceMethod class_copyMethodList free \
        method_setImplementation method_exchangeImplementations class_respondsToSelector \
        class_getMethodImplementation _objc_flush_caches objc_setForwardHandler";
    let process = Process {
        release,
        imps,
        functions: (names.split(' '))
            .map(|name| Ok((name, dyld::system_symbol(m, name)?)))
            .collect::<Result<_>>()?,
        empty_cache: dyld::system_symbol(m, "_objc_empty_cache")?,
    };
    let handler = m.add_function("forwardingHandler", answering(FORWARDED))?;
    process.call::<()>(m, "objc_setForwardHandler", (handler, handler))?;
    let root = objc::host_class(m, "NSObject")?;
    let world = m.state_mut::<World>();
    (world.classes[0], world.process) = (root, Some(Rc::new(process)));
    Ok(())
}

fn process(m: &Machine) -> Result<Rc<Process>> {
    let process = m.state::<World>().and_then(|world| world.process.clone());
    process.ok_or_else(|| Stop::internal("the dispatch fuzzer is not set up"))
}

fn model(m: &Machine) -> Result<&model::Model> {
    check::model(m).ok_or_else(|| Stop::internal("the dispatch fuzzer needs --check"))
}

fn run_script(m: &mut Machine, number: u8) -> Result<bool> {
    let world = m.state_mut::<World>();
    if world.script_depth < MAX_SCRIPT_DEPTH && world.script_runs < MAX_SCRIPT_RUNS {
        world.script_depth += 1;
        world.script_runs += 1;
        let scripts = world.scripts.clone();
        perform_all(m, &scripts[usize::from(number)])?;
        m.state_mut::<World>().script_depth -= 1;
    }
    Ok(number.is_multiple_of(2))
}

fn add_wanted_method(m: &mut Machine, class: Class, resolver: Sel, wanted: Sel) -> Result<bool> {
    let (process, selectors) = (process(m)?, &m.state_mut::<World>().selectors);
    let number = selectors.iter().position(|&each| each == wanted);
    let imp = process.imp(Body::Plain(number.unwrap_or_default() as u8));
    let side = match resolver.name(m)?.as_str() {
        "resolveClassMethod:" => class.metaclass(m)?,
        _ => class,
    };
    process.call(m, "class_addMethod", (side, wanted, imp, 0u64))
}

fn perform_all(m: &mut Machine, ops: &[Op]) -> Result<()> {
    let process = process(m)?;
    for op in ops {
        if let Some(outcome) = process.perform(m, op) {
            m.state_mut::<World>().operations += 1;
            outcome?;
        }
    }
    Ok(())
}

impl World {
    pub fn class(&self, id: ClassId) -> Option<Class> {
        Some(self.classes[usize::from(id.0)]).filter(|class| !class.is_nil())
    }

    /// The superclass for a new class, if that can be made.
    pub fn room_for(&self, id: ClassId, superclass: Option<ClassId>) -> Option<Class> {
        let above = superclass.map_or(Some(Class::NIL), |above| self.class(above));
        above.filter(|_| self.class(id).is_none())
    }
}

fn side(m: &Machine, side: Side) -> Option<Class> {
    let class = m.state::<World>()?.class(side.class)?;
    match side.is_meta {
        true => class.metaclass(m).ok(),
        false => Some(class),
    }
}

fn place(m: &Machine, class: Side, selector: SelId) -> Option<(Class, Sel)> {
    let selector = m.state::<World>()?.selectors[usize::from(selector.0)];
    Some((side(m, class)?, selector))
}

impl Process {
    pub fn imp(&self, body: Body) -> u64 {
        self.imps[usize::from(match body {
            Body::Plain(number) => number,
            Body::Script(number) => PLAIN_IMPS + number,
            Body::Adder => PLAIN_IMPS + SCRIPTS,
        })]
    }

    fn call<R: Passed>(&self, m: &mut Machine, name: &str, arguments: impl Arguments) -> Result<R> {
        m.call(self.functions[name], arguments)
    }

    /// `None` if the operation is skipped.
    fn perform(&self, m: &mut Machine, op: &Op) -> Option<Result<()>> {
        let world = m.state::<World>()?;
        Some(match *op {
            Op::Open(ref images) => images::open(m, self, images),
            Op::AllocatePair(id, superclass) => {
                let above = world.room_for(id, superclass)?;
                self.allocate_pair(m, id, above)
            }
            Op::SetSuperclass(class, above) => {
                let (class, above) = (world.class(class)?, world.class(above)?);
                let model = check::model(m)?;
                if model.superclass(class.0) == 0 || model.ancestry(above.0).any(|c| c == class.0) {
                    return None;
                }
                // Before 951, the class must be realized.
                objc::realize(m, class)
                    .and_then(|_| self.call(m, "class_setSuperclass", (class, above)))
            }
            Op::SetClass(object, class) => {
                let class = world.class(class)?;
                self.set_class(m, usize::from(object), class)
            }
            Op::Send(receiver, selector) | Op::SendSuper(receiver, selector) => {
                let (receiver, class) = match receiver {
                    Receiver::Object(number) => world.objects[usize::from(number)],
                    Receiver::Class(class) => {
                        let class = side(m, class)?;
                        (class.into(), Class(check::model(m)?.isa(class.0)))
                    }
                };
                let start = match op {
                    Op::SendSuper(..) => Class(check::model(m)?.superclass(class.0)),
                    _ => class,
                };
                let selector = world.selectors[usize::from(selector.0)];
                (!start.is_nil()).then(|| self.send(m, receiver, [class, start], selector))?
            }
            Op::AddMethod(side, selector, body) | Op::ReplaceMethod(side, selector, body) => {
                let name = match op {
                    Op::AddMethod(..) => "class_addMethod",
                    _ => "class_replaceMethod",
                };
                let (class, selector) = place(m, side, selector)?;
                self.call(m, name, (class, selector, self.imp(body), 0u64))
            }
            Op::SetImplementation(side, selector, body) | Op::SetShadowed(side, selector, body) => {
                let place = place(m, side, selector)?;
                let method = match op {
                    Op::SetShadowed(..) => self.last_listed(m, place),
                    _ => self.call(m, "class_getInstanceMethod", place),
                };
                method.and_then(|method| {
                    self.call(m, "method_setImplementation", (method, self.imp(body)))
                })
            }
            Op::Exchange([a, b]) => {
                let places = [place(m, a.0, a.1)?, place(m, b.0, b.1)?];
                self.exchange(m, places)
            }
            Op::Responds(side, selector) => {
                self.call(m, "class_respondsToSelector", place(m, side, selector)?)
            }
            Op::GetImplementation(side, selector) => self.call(
                m,
                "class_getMethodImplementation",
                place(m, side, selector)?,
            ),
            Op::Flush(class) => {
                let class = class.map_or(Some(Class::NIL), |class| side(m, class))?;
                objc::realize(m, class).and_then(|_| self.call(m, "_objc_flush_caches", (class,)))
            }
        })
    }

    fn allocate_pair(&self, m: &mut Machine, id: ClassId, above: Class) -> Result<()> {
        let name = m.alloc_c_str(id.to_string().as_bytes())?;
        let class = self.call(m, "objc_allocateClassPair", (above, name, 0u64))?;
        m.state_mut::<World>().classes[usize::from(id.0)] = class;
        self.call(m, "objc_registerClassPair", (class,))
    }

    fn set_class(&self, m: &mut Machine, number: usize, class: Class) -> Result<()> {
        let (mut object, _) = m.state_mut::<World>().objects[number];
        match object {
            Id::NIL => object = self.call(m, "class_createInstance", (class, 0u64))?,
            _ => self.call(m, "object_setClass", (object, class))?,
        }
        m.state_mut::<World>().objects[number] = (object, class);
        Ok(())
    }

    fn last_listed(&self, m: &mut Machine, (class, selector): (Class, Sel)) -> Result<Method> {
        m.with_stack_bytes(8, |m, count| {
            let list: u64 = self.call(m, "class_copyMethodList", (class, count))?;
            let mut last = Method::NIL;
            for index in 0..m.mem.read::<u64>(count)? {
                let method: Method = m.mem.read(list + 8 * index)?;
                if method.selector(m)? == selector {
                    last = method;
                }
            }
            self.call(m, "free", (list,)).map(|()| last)
        })
    }

    fn exchange(&self, m: &mut Machine, [a, b]: [(Class, Sel); 2]) -> Result<()> {
        let first: Method = self.call(m, "class_getInstanceMethod", a)?;
        let second: Method = self.call(m, "class_getInstanceMethod", b)?;
        self.call(m, "method_exchangeImplementations", (first, second))
    }

    /// Beyond `--check`, this sees which method really runs, and with what arguments. It goes by
    /// the class that the case gave the receiver, and by the model's method lists alone.
    fn send(
        &self,
        m: &mut Machine,
        receiver: Id,
        [class, start]: [Class; 2],
        selector: Sel,
    ) -> Result<()> {
        let result: u64 = match start == class {
            true => self.call(m, "objc_msgSend", (receiver, selector, ARGUMENT))?,
            false => m.with_stack_bytes(16, |m, pair| {
                m.mem.write(pair, [receiver.0, class.0])?;
                self.call(m, "objc_msgSendSuper2", (pair, selector, ARGUMENT))
            })?,
        };
        let expected = match self.release {
            // Its `class_setSuperclass` can leave a subclass's cache stale.
            Release::V646 => model(m)?.destination(start.0, selector.0),
            _ => (model(m)?.find_method(start.0, selector.0))
                .map_or(model::Imp::Forward, |(_, imp)| imp),
        };
        let number = (self.imps.iter()).position(|&imp| expected == model::Imp::At(imp));
        let number = number.map_or(FORWARDED, |number| number as u8);
        if result == signature(number, receiver, selector, ARGUMENT) {
            return Ok(());
        }
        let name = |number| match number {
            FORWARDED => "the forwarding handler".to_owned(),
            _ => Body::Plain(number).to_string(),
        };
        let ran = match result as u8 {
            other if other != number => name(other),
            _ => "it with other arguments".to_owned(),
        };
        Err(Stop::internal(format!(
            "disagreement on {}[{} {}]: the model runs {}, but the runtime ran {ran}",
            start.sign(m)?,
            start.name(m)?,
            selector.name(m)?,
            name(number)
        )))
    }
}
