//! +initialize.

use rustc_hash::FxHashMap;

use super::frames::{self, Step};
use super::layout::RwFlags;
use super::log::{self, Env};
use super::lookup::{Lookup, look_up_as};
use super::names::imp_name;
use super::runtime::profile;
use super::selectors::selector;
use super::types::{Class, Id, Imp, Sel};
use super::{check, overrides, realize, registry};
use crate::machine::{Machine, Result, Stop, ThreadId, Wait};
use crate::model::{Action, Query};
use crate::trace::Event;

#[derive(Clone, Default)]
struct InProgress {
    threads: FxHashMap<Class, ThreadId>,
    /// Subclasses whose +initialize has returned inside their superclass's.
    waiting: FxHashMap<Class, Vec<Class>>,
}

/// Guest functions, each with its context, to call before any class's +initialize.
#[derive(Clone, Default)]
pub struct WillInitialize(pub Vec<(u64, u64)>);

fn print(m: &mut Machine, class: Class, describe: impl FnOnce(&str) -> String) -> Result<()> {
    log::print(m, Env::PRINT_INITIALIZE_METHODS, |m| {
        let line = describe(&class.name(m)?);
        Ok(match profile(m).wording.thread_in_initialize {
            true => format!("INITIALIZE: thread {:#x}: {line}", m.thread_stack().end),
            false => format!("INITIALIZE: {line}"),
        })
    })
}

fn initializing_thread(m: &Machine, class: Class) -> Option<ThreadId> {
    m.state::<InProgress>()?.threads.get(&class).copied()
}

/// Realizes and initializes a class, given it or its metaclass. `receiver`, unless nil, is what a
/// message was sent to. On return +initialize has finished, or is running on this thread.
pub fn initialize(m: &mut Machine, class_or_meta: Class, receiver: Id) -> Result<()> {
    let subject = (receiver, class_or_meta, Sel::NIL);
    check::follow(m, Query::Initialize, subject, |m| {
        initialize_from_top(m, class_or_meta, receiver).map(|()| Imp::NIL)
    })
    .map(drop)
}

fn initialize_from_top(m: &mut Machine, class_or_meta: Class, receiver: Id) -> Result<()> {
    // The lookup of +initialize comes back here, with no call into the guest between.
    m.check_host_stack()?;
    let class = registry::non_meta_class(m, class_or_meta, receiver)?;
    let class = realize::realize(m, class)?;
    let mut uninitialized = Vec::new();
    let mut ancestry = class.ancestry();
    while let Some(ancestor) = ancestry.next(m)? {
        if ancestor.is_initialized(m)? {
            break;
        }
        uninitialized.push((ancestor, ancestor.superclass(m)?));
    }
    #[cfg(test)]
    if check::bugs::Bug::SubclassInitializesFirst.is_in(m) {
        uninitialized.reverse();
    }
    let each = |m: &mut Machine, &(class, superclass): &(Class, Class)| {
        initialize_one(m, class, superclass).map(|()| true)
    };
    frames::run_recursively(m, Step::Initialize, &uninitialized, |it| [it.0.0], each).map(drop)
}

/// `superclass` is the one from before any +initialize ran, which may have changed it.
fn initialize_one(m: &mut Machine, class: Class, superclass: Class) -> Result<()> {
    if profile(m).initialize_locks_each_class {
        print(m, class, |name| {
            format!("acquiring lock for +[{name} initialize]")
        })?;
    }
    if class
        .initialize_state(m)?
        .intersects(RwFlags::INITIALIZING | RwFlags::INITIALIZED)
    {
        return wait_for_other_thread(m, class);
    }
    check::step(m, Action::Initialize(class.0))?;
    class
        .metaclass(m)?
        .change_flags(m, RwFlags::INITIALIZING, RwFlags::empty())?;
    if !class.initialize_state(m)?.contains(RwFlags::INITIALIZING) {
        return Err(Stop::abort(format!(
            "corrupt Objective-C metadata: {} is a class, but is marked as a metaclass",
            class.name(m)?
        )));
    }
    let thread = m.thread_id();
    m.state_mut::<InProgress>().threads.insert(class, thread);
    for (function, context) in m.state::<WillInitialize>().cloned().unwrap_or_default().0 {
        m.call::<()>(function, (context, class))?;
    }
    print(m, class, |name| format!("calling +[{name} initialize]"))?;
    let result = frames::run(m, Step::CallInitialize, [class.0], |m| {
        call_initialize(m, class)
    });
    match result {
        Ok(()) => print(m, class, |name| format!("finished +[{name} initialize]"))?,
        Err(Stop::Unwind(_)) if profile(m).initialize_finishes_on_throw => {
            print(m, class, |name| {
                format!("+[{name} initialize] threw an exception")
            })?;
        }
        Err(_) => return result,
    }
    finish_or_defer(m, class, superclass)?;
    result
}

/// An ordinary message. It always misses, as nothing is cached before a class is initialized.
fn call_initialize(m: &mut Machine, class: Class) -> Result<()> {
    let (initialize, metaclass) = (selector(m, "initialize")?, class.metaclass(m)?);
    let subject = (class.into(), metaclass, initialize);
    let imp = look_up_as(
        m,
        Query::Send,
        subject,
        Lookup::INITIALIZE | Lookup::RESOLVER,
    )?;
    let is_internal = class.is_internal(m) && !crate::machine::layout::is_user_code(imp.0);
    m.trace_as(is_internal, |m| {
        Ok(Event::Initialize {
            class: class.name(m)?,
            imp: Some(imp_name(m, imp, initialize)),
        })
    })?;
    m.nested(m.shows(is_internal), |m| m.call(imp.0, (class, initialize)))
}

fn wait_for_other_thread(m: &mut Machine, class: Class) -> Result<()> {
    let holder = initializing_thread(m, class);
    if holder == Some(m.thread_id()) || class.is_initialized(m)? {
        return Ok(());
    }
    check::step(m, Action::Wait(class.0))?;
    let profile = profile(m);
    if profile.wording.thread_in_initialize && !profile.initialize_locks_each_class {
        print(m, class, |name| {
            format!("blocking until +[{name} initialize] completes")
        })?;
    }
    while !class.is_initialized(m)? {
        let what = format!("+[{} initialize]", class.name(m)?);
        m.wait(Wait {
            key: class.0,
            what,
            holder,
            deadline: None,
        })?;
    }
    Ok(())
}

/// A class counts as initialized only once its superclass does.
fn finish_or_defer(m: &mut Machine, class: Class, superclass: Class) -> Result<()> {
    if !superclass.is_nil() && !superclass.is_initialized(m)? {
        let (parent, is_wordy) = (superclass.name(m)?, profile(m).wording.thread_in_initialize);
        m.state_mut::<InProgress>()
            .waiting
            .entry(superclass)
            .or_default()
            .push(class);
        return print(m, class, |name| match is_wordy {
            true => format!(
                "class {name} will be marked as fully +initialized after superclass +[{parent} initialize] completes"
            ),
            false => format!("{name} waiting for superclass +[{parent} initialize]"),
        });
    }
    let mut finished = vec![class];
    while let Some(class) = finished.pop() {
        print(m, class, |name| format!("{name} is fully +initialized"))?;
        overrides::scan_initialized_class(m, class)?;
        if profile(m).wording.set_initialized {
            print(m, class, |name| format!("setInitialized({name})"))?;
        }
        class
            .metaclass(m)?
            .change_flags(m, RwFlags::INITIALIZED, RwFlags::INITIALIZING)?;
        m.wake_all(class.0);
        let in_progress = m.state_mut::<InProgress>();
        in_progress.threads.remove(&class);
        finished.extend(in_progress.waiting.remove(&class).unwrap_or_default());
    }
    Ok(())
}
