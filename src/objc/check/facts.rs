//! What the model is told: declarations, and the guest's calls with their arguments.

use std::rc::Rc;

use super::report::{self, as_model};
use super::{Checker, checker, is_on, metadata};
use crate::dyld::LoadedImage;
use crate::machine::{Machine, Result, Stop};
use crate::model::{self, Category, Declaration, MethodId, Model};
use crate::objc::{Class, Imp, Method, Sel};

/// For a call that the model has a function for.
pub fn tell(m: &mut Machine, fact: impl FnOnce(&mut Model)) {
    if let Some(checker) = checker(m) {
        fact(&mut checker.model);
    }
}

fn current(m: &Machine, class: u64) -> u64 {
    let moved = m
        .state::<Checker>()
        .and_then(|c| c.moved.get(&Class(class)));
    moved.map_or(class, |class| class.0)
}

fn read_class(m: &Machine, class: u64) -> Option<Declaration> {
    let mut declared = is_on(m).then(|| metadata::class(m, class))??;
    declared.superclasses[0] = current(m, declared.superclasses[0]);
    Some(declared)
}

fn read_categories(m: &Machine, image: &LoadedImage, section: &str) -> Vec<Category> {
    metadata::listed(m, image, section)
        .filter_map(|address| metadata::category(m, address))
        .map(|category| Category {
            class: current(m, category.class),
            ..category
        })
        .collect()
}

/// `images` are as dyld lists them.
pub fn images_mapped(m: &mut Machine, images: &[Rc<LoadedImage>]) {
    if !is_on(m) {
        return;
    }
    let read = |image: &Rc<LoadedImage>| model::Image {
        classes: metadata::listed(m, image, "__objc_classlist")
            .filter_map(|class| read_class(m, class))
            .collect(),
        categories: ["__objc_catlist", "__objc_catlist2"]
            .into_iter()
            .flat_map(|section| read_categories(m, image, section))
            .collect(),
    };
    let images = images.iter().map(read).collect();
    tell(m, |model| model.map_images(images));
}

/// dyld is about to initialize the image.
pub fn image_starts(m: &mut Machine, image: Option<&LoadedImage>) {
    let Some(image) = image.filter(|_| is_on(m)) else {
        return;
    };
    let classes: Vec<_> = metadata::listed(m, image, "__objc_nlclslist")
        .map(|class| current(m, class))
        .collect();
    let categories: Vec<_> = (read_categories(m, image, "__objc_nlcatlist").iter())
        .map(|category| (category.address, category.class))
        .collect();
    tell(m, |model| model.schedule_loads(&classes, &categories));
}

/// A class that no image lists: one of objemu's, or one handed to `objc_readClassPair`.
pub fn class_declared(m: &mut Machine, class: Class) {
    if let Some(mut declared) = read_class(m, class.0) {
        declared.is_from_system = class.is_host();
        tell(m, |model| model.declare(declared));
    }
}

/// What is declared at `source` now lies at `new`, and stands for `old`, which may be nil.
pub fn class_replaced(m: &mut Machine, old: Class, source: Class, new: Class) {
    let Some(mut declared) = read_class(m, source.0) else {
        return;
    };
    declared.pair[0] = new.0;
    let checker = m.state_mut::<Checker>();
    if old.is_nil() {
        return checker.model.declare(declared);
    }
    checker.moved.insert(old, new);
    checker.model.replace_class(old.0, declared);
}

/// `class_addMethod`, `class_replaceMethod` and their kin.
pub fn methods_added(
    m: &mut Machine,
    class: Class,
    methods: impl IntoIterator<Item = (Sel, Imp)>,
    replaces: bool,
) {
    if is_on(m) {
        let convert = |(selector, imp): (Sel, Imp)| (selector.0, as_model(m, imp));
        let methods: Vec<_> = methods.into_iter().map(convert).collect();
        tell(m, |model| model.add_methods(class.0, &methods, replaces));
    }
}

/// A system class turns out to have had this method all along.
pub fn method_declared(m: &mut Machine, class: Class, selector: Sel, imp: Imp) {
    let imp = as_model(m, imp);
    tell(m, |model| model.declare_method(class.0, selector.0, imp));
}

fn method_id(m: &Machine, method: Method) -> Result<MethodId> {
    let known = m.state::<Checker>().and_then(|c| c.handles.get(&method));
    known.copied().ok_or_else(|| {
        Stop::unimplemented("--check of a Method that no function of the runtime returned")
    })
}

/// `change` is the model's function for the call.
pub fn method_changed(
    m: &mut Machine,
    method: Method,
    imp: Imp,
    change: fn(&mut Model, MethodId, model::Imp),
) -> Result<()> {
    if is_on(m) {
        let (method, imp) = (method_id(m, method)?, as_model(m, imp));
        tell(m, |model| change(model, method, imp));
    }
    Ok(())
}

pub fn methods_exchanged(m: &mut Machine, first: Method, second: Method) -> Result<()> {
    if is_on(m) {
        let (first, second) = (method_id(m, first)?, method_id(m, second)?);
        tell(m, |model| model.exchange_implementations(first, second));
    }
    Ok(())
}

/// Checks what `class_getInstanceMethod` gives, and learns which method that handle is.
pub fn method_found(
    m: &mut Machine,
    class: Class,
    selector: Sel,
    found: Option<Method>,
) -> Result<()> {
    let Some(model) = super::model(m) else {
        return Ok(());
    };
    let expected = model.find_method(class.0, selector.0);
    hold_method(m, class, selector, expected, found)
}

/// The same for `class_copyMethodList`.
pub fn methods_listed(m: &mut Machine, class: Class, methods: &[Method]) -> Result<()> {
    let Some(model) = super::model(m) else {
        return Ok(());
    };
    let expected = model.list_methods(class.0);
    let mut found = (methods.iter())
        .map(|&method| Ok((method.selector(m)?.0, method)))
        .collect::<Result<Vec<_>>>()?;
    found.sort_by_key(|&(selector, _)| selector);
    for index in 0..expected.len().max(found.len()) {
        let (expected, found) = (expected.get(index), found.get(index));
        let selectors = [expected.map(|each| each.0), found.map(|each| each.0)];
        let selector = selectors.into_iter().flatten().min().unwrap_or_default();
        let expected = expected.filter(|each| each.0 == selector);
        let found = found.filter(|each| each.0 == selector).map(|each| each.1);
        let expected = expected.map(|&(_, id, imp)| (id, imp));
        hold_method(m, class, Sel(selector), expected, found)?;
    }
    Ok(())
}

fn hold_method(
    m: &mut Machine,
    class: Class,
    selector: Sel,
    expected: Option<(MethodId, model::Imp)>,
    found: Option<Method>,
) -> Result<()> {
    let imp = found.map(|method| method.imp(m)).transpose()?;
    let sides = [expected.map(|(_, imp)| imp), imp.map(|i| as_model(m, i))];
    report::compare(m, class, selector, sides, |m, imp| match imp {
        Some(imp) => format!("has the method {}", report::imp(m, imp, selector)),
        None => "has no such method".to_owned(),
    })?;
    if let (Some(method), Some((id, _))) = (found, expected) {
        m.state_mut::<Checker>().handles.insert(method, id);
    }
    Ok(())
}
