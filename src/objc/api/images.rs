//! Which image holds which classes.

use super::class_names::demangled_name;
use super::support::copy_list;
use crate::dyld::{self, Exports, Header};
use crate::libsystem::interned;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::hooks::hook;
use crate::objc::{Class, host_class, image, registry};

pub fn exports(e: &mut Exports) {
    e.function("objc_copyImageNames", copy_image_names);
    e.function("class_getImageName", image_name);
    e.function(
        "objc_copyClassesForImage",
        |m: &mut Machine, path: CStr, count: Ptr<u32>| {
            let classes = classes_at_path(m, path)?;
            copy_if_found(m, classes, count)
        },
    );
    e.function(
        "objc_copyClassNamesForImage",
        |m: &mut Machine, path: CStr, count: Ptr<u32>| {
            let classes = classes_at_path(m, path)?;
            copy_names(m, classes, count)
        },
    );
    e.function(
        "objc_copyClassNamesForImageHeader",
        |m: &mut Machine, header: u64, count: Ptr<u32>| {
            let classes = classes_of_image(m, |candidate| candidate.address == header)?;
            copy_names(m, classes, count)
        },
    );
}

/// The images that have Objective-C metadata, the system's among them.
pub fn objc_headers(m: &mut Machine) -> Result<Vec<Header>> {
    let (exports, read) = (dyld::system_exports(m), image::read_images(m));
    let mut headers = dyld::headers(m)?;
    headers.retain(|header| {
        read.iter().any(|image| image.base == header.address)
            || host_class::names_in_library(&exports, &header.path)
                .next()
                .is_some()
    });
    Ok(headers)
}

fn copy_image_names(m: &mut Machine, count: Ptr<u32>) -> Result<Ptr<CStr>> {
    let names = objc_headers(m)?
        .iter()
        .map(|header| interned(m, &header.path))
        .collect::<Result<Vec<_>>>()?;
    copy_list(m, &names, count)
}

/// `None` when no image is the wanted one.
pub fn classes_of_image(
    m: &mut Machine,
    is_wanted: impl Fn(&Header) -> bool,
) -> Result<Option<Vec<Class>>> {
    let Some(header) = dyld::headers(m)?.into_iter().find(is_wanted) else {
        return Ok(None);
    };
    let Some(image) = dyld::image_containing(m, header.address) else {
        let exports = dyld::system_exports(m);
        let names = host_class::names_in_library(&exports, &header.path);
        return names
            .map(|name| host_class::host_class(m, name))
            .collect::<Result<_>>()
            .map(Some);
    };
    let classes = image::classes(m, image, "__objc_classlist")?
        .into_iter()
        .map(|class| registry::remap(m, class));
    Ok(Some(classes.filter(|class| !class.is_nil()).collect()))
}

fn classes_at_path(m: &mut Machine, path: CStr) -> Result<Option<Vec<Class>>> {
    if path.is_null() {
        return Ok(None);
    }
    let path = path.text(m)?;
    classes_of_image(m, |header| header.path == path)
}

/// An image with no classes still gets a list, which holds only its terminator.
fn copy_if_found<T: bytemuck::Pod>(
    m: &mut Machine,
    items: Option<Vec<T>>,
    count: Ptr<u32>,
) -> Result<Ptr<T>> {
    let list = copy_list(m, items.as_deref().unwrap_or_default(), count)?;
    match items {
        Some(items) if items.is_empty() => m.alloc(size_of::<T>() as u64).map(Ptr::new),
        _ => Ok(list),
    }
}

fn copy_names(m: &mut Machine, classes: Option<Vec<Class>>, count: Ptr<u32>) -> Result<Ptr<CStr>> {
    let names = classes.map(|classes| {
        classes
            .into_iter()
            .map(|class| demangled_name(m, class))
            .collect()
    });
    copy_if_found(m, names.transpose()?, count)
}

/// What the first hook falls back on.
pub fn own_image_name(m: &mut Machine, class: Class, name: Ptr<CStr>) -> Result<bool> {
    let path = match class.is_host() {
        true => {
            host_class::library_of(&dyld::system_exports(m), &class.name(m)?).map(str::to_owned)
        }
        false => dyld::image_containing(m, class.0).map(|image| image.path.clone()),
    };
    let path = path.map_or(Ok(CStr::NULL), |path| interned(m, &path))?;
    name.write(m, path).map(|()| !path.is_null())
}

fn image_name(m: &mut Machine, class: Class) -> Result<CStr> {
    if class.is_nil() {
        return Ok(CStr::NULL);
    }
    m.with_stack_bytes(8, |m, name| {
        let name = Ptr::<CStr>::new(name);
        let is_found = match hook(m, |hooks| hooks.get_image_name) {
            function if function.is_nil() => own_image_name(m, class, name)?,
            function => m.call(function.0, (class, name))?,
        };
        if is_found {
            name.read(m)
        } else {
            Ok(CStr::NULL)
        }
    })
}
