//! `lookUpImpOrForward`, the slow path of a send, and the resolvers.

use bitflags::bitflags;

use super::cache::{self, Cache};
use super::frames::{self, Step};
use super::log::{self, Env};
use super::names::imp_name;
use super::profile::LookupArguments;
use super::runtime::{profile, runtime};
use super::selectors::selector;
use super::send::send;
use super::types::{Class, Id, Imp, Method, Sel};
use super::{check, gaps, initialize, message_log, realize, registry};
use crate::machine::{Machine, Result};
use crate::model::{Action, Query};
use crate::trace::Event;

bitflags! {
    /// The first four have objc4-781's values.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub struct Lookup: u32 {
        /// Run +initialize first.
        const INITIALIZE = 1;
        /// Ask the resolver before giving up.
        const RESOLVER = 2;
        /// Try the class's own cache first.
        const CACHE = 4;
        /// Give nil rather than the forwarding stub.
        const NIL = 8;
        /// Leave the cache unfilled.
        const NO_FILL = 16;
    }
}

/// The implementation with which `class` answers `selector`. `receiver` may be nil.
pub fn look_up(
    m: &mut Machine,
    receiver: Id,
    selector: Sel,
    class: Class,
    flags: Lookup,
) -> Result<Imp> {
    let query = Query::Other {
        tries_cache: flags.contains(Lookup::CACHE),
        initializes: flags.contains(Lookup::INITIALIZE),
        resolves: flags.contains(Lookup::RESOLVER),
        fills: !flags.contains(Lookup::NO_FILL),
    };
    look_up_as(m, query, (receiver, class, selector), flags)
}

/// [`look_up`] for a function that the reference model knows, so that `--check` covers `flags` too.
pub fn look_up_as(
    m: &mut Machine,
    query: Query,
    subject @ (receiver, class, selector): (Id, Class, Sel),
    flags: Lookup,
) -> Result<Imp> {
    let imp = check::follow(m, query, subject, |m| {
        look_up_or_forward(m, receiver, selector, class, flags)
    })?;
    let is_hidden = flags.contains(Lookup::NIL) && imp == forwarding_stub(m);
    Ok(if is_hidden { Imp::NIL } else { imp })
}

/// What a failed lookup gives, and caches.
pub fn forwarding_stub(m: &Machine) -> Imp {
    Imp(runtime(m).messenger.forward_from_cache)
}

/// As the release's `LOOKUP_` constants have them.
fn flag_bits(m: &Machine, flags: Lookup) -> u64 {
    let bit = |flag, value| if flags.contains(flag) { value } else { 0 };
    u64::from(match profile(m).lookup_arguments {
        LookupArguments::FlagsWithNoCache => {
            flags.bits() & 3 | bit(Lookup::NIL, 4) | bit(Lookup::NO_FILL, 8)
        }
        _ => (flags - Lookup::NO_FILL).bits(),
    })
}

#[inline]
fn look_up_or_forward(
    m: &mut Machine,
    receiver: Id,
    selector: Sel,
    class: Class,
    flags: Lookup,
) -> Result<Imp> {
    let words = |m: &Machine| {
        let [initializes, caches, resolves] = [Lookup::INITIALIZE, Lookup::CACHE, Lookup::RESOLVER]
            .map(|flag| u64::from(flags.contains(flag)));
        // Where there is no flag for it, the caller tries the cache.
        let is_spared = profile(m).lookup_arguments == LookupArguments::FlagsWithNoCache
            && flags.contains(Lookup::CACHE)
            && (Cache::of(m, class).and_then(|it| it.get(m, selector)))
                .is_ok_and(|it| it.is_some());
        let bits = flag_bits(m, flags);
        (!is_spared).then_some([
            receiver.0,
            selector.0,
            class.0,
            bits,
            initializes,
            caches,
            resolves,
        ])
    };
    frames::run_if(m, Step::LookUp, words, |m| {
        find(m, receiver, selector, class, flags)
    })
}

fn find(
    m: &mut Machine,
    receiver: Id,
    selector: Sel,
    class: Class,
    mut flags: Lookup,
) -> Result<Imp> {
    if flags.contains(Lookup::CACHE)
        && let Some(imp) = Cache::of(m, class)?.get(m, selector)?
    {
        return Ok(imp);
    }
    registry::check_is_known(m, class)?;
    if realize::realize(m, class)?.is_nil() || class.metaclass(m)?.is_nil() {
        return Ok(Imp(runtime(m).messenger.return_nil));
    }
    if !class.is_initialized(m)? {
        flags.set(
            Lookup::NO_FILL,
            flags.contains(Lookup::NO_FILL) || !profile(m).caches_send_that_initializes,
        );
        if flags.contains(Lookup::INITIALIZE) {
            initialize::initialize(m, class, receiver)?;
            // Realizing the receiver may have disabled it.
            if !receiver.is_nil()
                && registry::remap(m, Class(receiver.0)).is_nil()
                && profile(m).disables_orphan_classes
            {
                return Ok(Imp(runtime(m).messenger.return_nil));
            }
        }
    }
    if profile(m).lookup_rereads_own_cache
        && let Some(imp) = Cache::of(m, class)?.get(m, selector)?
    {
        return Ok(imp);
    }
    let mut found = search(m, class, selector)?;
    if found.is_none() {
        found = gaps::supply_public_method(m, class, selector)?.map(|imp| (imp, class));
    }
    if found.is_none() && flags.contains(Lookup::RESOLVER) {
        return resolve_and_retry(m, receiver, selector, class, flags - Lookup::RESOLVER);
    }
    let (imp, implementer) = found.unwrap_or((forwarding_stub(m), Class::NIL));
    if flags.contains(Lookup::NO_FILL) {
        return Ok(imp);
    }
    let words = |m: &Machine| {
        // The releases that search again after the resolver cache a failure directly.
        let is_taken = found.is_some() || !profile(m).lookup_rereads_own_cache;
        is_taken.then_some([class.0, imp.0, selector.0, receiver.0, implementer.0])
    };
    frames::run_if(m, Step::LogAndFill, words, |m| {
        let is_logged = found.is_some()
            && message_log::is_on(m)
            && message_log::record(m, class, implementer, selector)?;
        match is_logged {
            true => Ok(()),
            false => cache::fill(m, class, selector, imp, receiver),
        }
    })?;
    Ok(imp)
}

fn resolve_and_retry(
    m: &mut Machine,
    receiver: Id,
    selector: Sel,
    class: Class,
    flags: Lookup,
) -> Result<Imp> {
    let words = [receiver.0, selector.0, class.0, flag_bits(m, flags)];
    let flags = flags | Lookup::CACHE;
    // These releases only search again, even if the resolver has changed the superclass.
    if profile(m).lookup_rereads_own_cache {
        frames::run(m, Step::Resolve, words, |m| {
            resolve(m, receiver, selector, class)
        })?;
        return find(m, receiver, selector, class, flags - Lookup::INITIALIZE);
    }
    frames::run(m, Step::Resolve, words, |m| {
        resolve(m, receiver, selector, class)?;
        look_up_or_forward(m, receiver, selector, class, flags)
    })
}

/// The class's own lists, then each ancestor's cache and lists. Gives the class that had it too.
fn search(m: &mut Machine, class: Class, selector: Sel) -> Result<Option<(Imp, Class)>> {
    let mut ancestry = class.ancestry();
    while let Some(ancestor) = ancestry.next(m)? {
        if ancestor != class
            && let Some(imp) = Cache::of(m, ancestor)?.get(m, selector)?
        {
            return Ok((imp != forwarding_stub(m)).then_some((imp, ancestor)));
        }
        let method = frames::run(m, Step::SearchClass, [ancestor.0, selector.0], |m| {
            Ok(ancestor.own_method(m, selector)?.unwrap_or(Method::NIL))
        })?;
        if !method.is_nil() {
            return Ok(Some((method.imp(m)?, ancestor)));
        }
    }
    Ok(None)
}

fn look_up_quietly(m: &mut Machine, receiver: Id, selector: Sel, class: Class) -> Result<Imp> {
    look_up(m, receiver, selector, class, Lookup::CACHE | Lookup::NIL)
}

fn resolve(m: &mut Machine, receiver: Id, wanted: Sel, class: Class) -> Result<()> {
    let words = [receiver.0, wanted.0, class.0];
    if class.is_meta(m)? {
        frames::run(m, Step::ResolveClassMethod, words, |m| {
            ask_resolver(m, "resolveClassMethod:", receiver, wanted, class)
        })?;
        if !look_up_quietly(m, receiver, wanted, class)?.is_nil() {
            return Ok(());
        }
    }
    frames::run(m, Step::ResolveInstanceMethod, words, |m| {
        ask_resolver(m, "resolveInstanceMethod:", receiver, wanted, class)
    })
}

fn ask_resolver(
    m: &mut Machine,
    resolver: &str,
    receiver: Id,
    wanted: Sel,
    class: Class,
) -> Result<()> {
    let is_for_class_method = resolver == "resolveClassMethod:";
    let resolver_selector = selector(m, resolver)?;
    let (probed, holder) = if is_for_class_method {
        (receiver, class)
    } else {
        (class.into(), class.metaclass(m)?)
    };
    if look_up_quietly(m, probed, resolver_selector, holder)?.is_nil() {
        return Ok(());
    }
    let asked = if is_for_class_method {
        registry::non_meta_class(m, class, receiver)?
    } else {
        class
    };
    check::step(m, Action::Resolve(asked.0, resolver_selector.0))?;
    let claims_success: bool = send(m, asked, resolver, (wanted,))?;
    let imp = look_up_quietly(m, receiver, wanted, class)?;
    m.trace(|m| {
        let imp = (!imp.is_nil()).then(|| imp_name(m, imp, wanted));
        Ok(Event::Resolve {
            class: class.name(m)?,
            meta: class.is_meta(m)?,
            selector: wanted.name(m)?,
            imp,
        })
    })?;
    if !claims_success {
        return Ok(());
    }
    log::print(m, Env::PRINT_RESOLVED_METHODS, |m| {
        let (name, wanted) = (class.name(m)?, wanted.name(m)?);
        let method = format!("{}[{name} {wanted}]", class.sign(m)?);
        Ok(match imp {
            Imp::NIL => format!(
                "RESOLVE: +[{name} {resolver}{wanted}] returned YES, but no new implementation of {method} was found"
            ),
            _ => format!(
                "RESOLVE: method {method} dynamically resolved to {:#x}",
                imp.0
            ),
        })
    })
}

/// `class_respondsToSelector`. `receiver` may be nil.
pub fn responds_to(m: &mut Machine, receiver: Id, selector: Sel, class: Class) -> Result<bool> {
    if selector.is_nil() || class.is_nil() {
        return Ok(false);
    }
    let flags = Lookup::RESOLVER | Lookup::CACHE | Lookup::NIL;
    Ok(!look_up_as(m, Query::Responds, (receiver, class, selector), flags)?.is_nil())
}

/// Whether a send would find a method. It runs +initialize and the resolver, as the send would.
pub fn answers(m: &mut Machine, receiver: Id, selector: Sel) -> Result<bool> {
    let flags = Lookup::all() - Lookup::NO_FILL;
    Ok(!look_up(m, receiver, selector, receiver.class(m)?, flags)?.is_nil())
}

/// `class_getMethodImplementation`, unsigned.
pub fn implementation_or_forward(m: &mut Machine, class: Class, selector: Sel) -> Result<Imp> {
    if selector.is_nil() || class.is_nil() {
        return Ok(Imp::NIL);
    }
    let flags = Lookup::all() - Lookup::NO_FILL;
    Ok(
        match look_up_as(m, Query::Implementation, (Id::NIL, class, selector), flags)? {
            Imp::NIL => Imp(runtime(m).messenger.forward),
            imp => imp,
        },
    )
}

/// `lookupMethodInClassAndLoadCache`: for C++ constructors and destructors, which are not inherited.
pub fn own_implementation(m: &mut Machine, class: Class, selector: Sel) -> Result<Option<Imp>> {
    let imp = check::follow(m, Query::Structor, (Id::NIL, class, selector), |m| {
        if let Some(imp) = Cache::of(m, class)?.get(m, selector)? {
            return Ok(imp);
        }
        let imp = class
            .own_method(m, selector)?
            .map_or(Ok(forwarding_stub(m)), |method| method.imp(m))?;
        cache::fill(m, class, selector, imp, Id::NIL).map(|()| imp)
    })?;
    Ok((imp != forwarding_stub(m)).then_some(imp))
}
