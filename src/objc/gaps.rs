//! Tells a method that objemu lacks from a selector that a device would not recognize either.

use super::host_class::sdk::Declarations;
use super::layout::MethodData;
use super::stand_ins::find_stand_in;
use super::types::{Class, Imp, Sel};
use super::{check, methods};
use crate::apple_api::{self, PublicClass, PublicMethod};
use crate::dyld;
use crate::machine::{CStr, Machine, Result, Role, Stop, function_body};
use crate::trace::method_name;

/// One of objemu's classes or metaclasses, among the ancestors of a receiver's.
struct SystemClass {
    class: Class,
    name: String,
    is_meta: bool,
}

impl SystemClass {
    fn declarations(&self, selector: &str) -> impl Iterator<Item = PublicMethod> {
        let is_mentioned = apple_api::mentions(&self.name, selector);
        let public = is_mentioned
            .then(|| PublicClass::named(&self.name))
            .flatten()
            .into_iter();
        public.flat_map(move |class| class.declarations(self.is_meta, selector))
    }

    fn is_stand_in(&self, m: &Machine) -> bool {
        find_stand_in(m, &self.name).is_some()
    }

    /// Whether a device's class has the method in this very process.
    fn surely_has(&self, m: &Machine, selector: &str) -> bool {
        self.declarations(selector).any(|method| {
            let is_own = |class: PublicClass| class.library == method.library;
            method.is_certain
                && (PublicClass::named(&self.name).is_some_and(is_own)
                    || dyld::device_has_loaded(m, method.library))
        })
    }

    fn describe(&self, m: &Machine, method: String) -> String {
        match self.is_stand_in(m) {
            true => format!("{method}: objemu has no class {}", self.name),
            false => method,
        }
    }
}

/// The nearest comes first.
fn system_ancestors(m: &mut Machine, class: Class) -> Result<Vec<SystemClass>> {
    let (mut found, mut ancestry) = (Vec::new(), class.ancestry());
    while let Some(class) = ancestry.next(m)? {
        if class.is_host() {
            found.push(SystemClass {
                class,
                name: class.name(m)?,
                is_meta: class.is_meta(m)?,
            });
        }
    }
    Ok(found)
}

/// Call when a search has found nothing. If it would not have on a device, the system's class gets
/// a method that stops the run by name. So the guest can ask about it, swizzle it and send it to
/// `super`, and no resolver or forwarding of its own takes the message.
#[cold]
pub fn supply_public_method(m: &mut Machine, class: Class, selector: Sel) -> Result<Option<Imp>> {
    // A lookup only compares a selector's address, so this one need not be readable.
    let Ok(name) = selector.name(m) else {
        return Ok(None);
    };
    let ancestors = system_ancestors(m, class)?;
    // The highest one, so that the method serves all that inherit it.
    let Some(owner) = ancestors.iter().rfind(|owner| owner.surely_has(m, &name)) else {
        return Ok(None);
    };
    let method = method_name(&owner.name, owner.is_meta, &name);
    let gap = owner.describe(m, method.clone());
    let declarations = Declarations::of(ancestors.iter().map(|class| class.name.as_str()));
    let types = match declarations.method(owner.is_meta, &name) {
        Some(declared) => m.static_c_str(declared.encoding().as_bytes())?,
        // Its types are not known either, so reading them is the same gap.
        None => CStr(dyld::gap_address(m, &gap)?),
    };
    let body = move |_: &mut Machine| -> Result<()> { Err(Stop::unimplemented(&gap)) };
    let imp = Imp(m.add_stub(method, Role::Ordinary, function_body(body))?);
    let method = MethodData {
        name: selector,
        types,
        imp,
    };
    // No cache needs a flush, as every earlier search for it would have come here.
    check::method_declared(m, owner.class, selector, imp);
    methods::add_methods(m, owner.class, &mut [method], None).map(|()| Some(imp))
}

/// Names the method, if a device may well have answered a send that nothing here has.
pub fn describe_gap(m: &mut Machine, class: Class, selector: Sel) -> Result<Option<String>> {
    let (name, ancestors) = (selector.name(m)?, system_ancestors(m, class)?);
    let Some(nearest) = ancestors.first().filter(|class| class.name != "NSProxy") else {
        return Ok(None);
    };
    let method = method_name(&class.name(m)?, class.is_meta(m)?, &name);
    let is_gap = nearest.is_stand_in(m) || name.starts_with('_') || is_declared(&ancestors, &name);
    Ok(is_gap.then(|| nearest.describe(m, method)))
}

fn is_declared(ancestors: &[SystemClass], selector: &str) -> bool {
    (ancestors.iter()).any(|class| class.declarations(selector).next().is_some())
}

/// The name of the missing class that this one is, or inherits from.
pub fn missing_ancestor(m: &mut Machine, class: Class) -> Result<Option<String>> {
    let nearest = system_ancestors(m, class)?.into_iter().next();
    Ok(nearest
        .filter(|class| class.is_stand_in(m))
        .map(|class| class.name))
}

/// The public selectors that a class has from the system on a device. `None` if they are not known.
pub fn public_selectors(m: &mut Machine, class: Class) -> Result<Option<Vec<&'static str>>> {
    let mut selectors = Vec::new();
    for ancestor in system_ancestors(m, class)? {
        match PublicClass::named(&ancestor.name) {
            Some(public) => {
                let methods = public.methods();
                let own = methods.filter(|method| method.is_meta == ancestor.is_meta);
                selectors.extend(own.map(|method| method.selector));
            }
            None if ancestor.is_stand_in(m) => return Ok(None),
            None => {}
        }
    }
    Ok(Some(selectors))
}
