//! `map_images` and the phases of `_read_images`. Each phase covers every image before the next.

use std::rc::Rc;

use super::frames::{self, Step};
use super::image::{self, ReadImages};
use super::layout::RoFlags;
use super::log::{self, Env};
use super::profile::LaunchCategories;
use super::runtime::{profile, trace_phase};
use super::selectors::unique_selector;
use super::types::{Class, Protocol};
use super::{
    categories, check, future, hooks, host_class, load, names, protocols, realize, registry, tagged,
};
use crate::dyld::{self, LoadedImage};
use crate::machine::{CStr, Machine, Result};
use crate::trace::Event;

pub const LIBOBJC_PATH: &str = "/usr/lib/libobjc.A.dylib";
/// libobjc's own non-lazy classes.
pub const LIBOBJC_CLASSES: [&str; 4] = [
    "NSObject",
    "Protocol",
    "__IncompleteProtocol",
    "__NSUnrecognizedTaggedPointer",
];

type Images<'a> = &'a [Rc<LoadedImage>];
type Phase = (&'static str, fn(&mut Machine, &LoadedImage) -> Result<()>);

const SELECTORS: Phase = ("selectors", fix_selectors);
const CLASSES: Phase = ("classes", read_classes);
const CLASS_REFERENCES: Phase = ("class references", remap_class_references);
const PROTOCOLS: Phase = ("protocols", read_protocols);
const PROTOCOL_REFERENCES: Phase = ("protocol references", remap_protocol_references);
const CATEGORIES: Phase = ("categories", categories::discover);
const NON_LAZY_CLASSES: Phase = ("non-lazy classes", realize_non_lazy_classes);

#[derive(Clone, Copy, Default, PartialEq)]
enum Progress {
    #[default]
    NothingRead,
    CategoriesWait,
    Launched,
}

fn progress(m: &Machine) -> Progress {
    m.state().copied().unwrap_or_default()
}

/// dyld's first callback. It lists images in load order, and they are read last to first.
pub fn map_images(m: &mut Machine, images: Images) -> Result<()> {
    let is_launch = progress(m) == Progress::NothingRead;
    if images.is_empty() && !is_launch {
        return Ok(());
    }
    let words = |_: &Machine| Some(Vec::from_iter(headers(images.iter(), is_launch)));
    frames::run_if(m, Step::MapImages, words, |m| {
        map_new_images(m, images, is_launch)
    })?;
    // Registering with dyld also initializes the images that are already running: here libobjc.
    if is_launch && profile(m).root_class_has_load {
        load::load_root_class(m)?;
    }
    Ok(())
}

/// For a debugger, which is shown libobjc too.
fn headers<'a>(
    images: impl DoubleEndedIterator<Item = &'a Rc<LoadedImage>>,
    is_launch: bool,
) -> impl DoubleEndedIterator<Item = u64> {
    images
        .map(|image| image.base)
        .chain(is_launch.then_some(frames::LIBOBJC))
}

fn map_new_images(m: &mut Machine, images: Images, is_launch: bool) -> Result<()> {
    check::images_mapped(m, images);
    attach_launch_categories(m)?;
    let images: Vec<_> = images.iter().rev().cloned().collect();
    trace_phase(m, "map_images")?;
    if log::is_set(m, Env::PRINT_IMAGES) {
        print_images(m, &images, is_launch)?;
    }
    m.state_mut::<ReadImages>().0.extend(images.iter().cloned());
    for image in &images {
        register_method_names(m, image)?;
    }
    if m.tracing() {
        names::index_images(m);
    }
    if is_launch {
        super::isa::choose_packing(m)?;
        tagged::choose_obfuscation(m)?;
        log::print(m, Env::PRINT_CLASS_SETUP, |_| {
            let lengths = images
                .iter()
                .map(|image| image.section("__objc_classlist").count() / 8);
            Ok(format!(
                "CLASS: found {} classes during launch",
                lengths.sum::<usize>() + LIBOBJC_CLASSES.len()
            ))
        })?;
    }
    let words = |_: &Machine| {
        Some(Vec::from_iter(
            headers(images.iter().rev(), is_launch).rev(),
        ))
    };
    frames::run_if(m, Step::ReadImages, words, |m| {
        m.nested(m.shows(false), |m| read_images(m, &images, is_launch))
    })?;
    let headers: Vec<_> = images.iter().rev().map(|image| image.base).collect();
    hooks::announce_images(
        m,
        &hooks::hook(m, |hooks| hooks.load_image.clone()),
        &headers,
    )
}

fn print_images(m: &mut Machine, images: Images, is_launch: bool) -> Result<()> {
    log::inform(
        m,
        format!(
            "IMAGES: processing {} newly-mapped images...\n",
            images.len() + usize::from(is_launch)
        ),
    )?;
    if is_launch {
        log::inform(m, format!("IMAGES: loading image for {LIBOBJC_PATH}\n"))?;
    }
    for image in images {
        let bundle = if image::is_bundle(image) {
            " (bundle)"
        } else {
            ""
        };
        let has_properties =
            profile(m).wording.image_has_class_properties && image::has_class_properties(m, image)?;
        let properties = if has_properties {
            " (has class properties)"
        } else {
            ""
        };
        log::inform(
            m,
            format!(
                "IMAGES: loading image for {}{bundle}{properties}\n",
                image.path
            ),
        )?;
    }
    Ok(())
}

fn read_images(m: &mut Machine, images: Images, is_launch: bool) -> Result<()> {
    let reads_categories_last = profile(m).launch_categories == LaunchCategories::WhileReading;
    let categories_wait = is_launch && !reads_categories_last;
    let phases = match reads_categories_last {
        true => [
            CLASSES,
            CLASS_REFERENCES,
            SELECTORS,
            PROTOCOLS,
            PROTOCOL_REFERENCES,
            NON_LAZY_CLASSES,
            CATEGORIES,
        ],
        false => [
            SELECTORS,
            CLASSES,
            CLASS_REFERENCES,
            PROTOCOLS,
            PROTOCOL_REFERENCES,
            CATEGORIES,
            NON_LAZY_CLASSES,
        ],
    };
    for (name, run) in phases {
        if name == CATEGORIES.0 && categories_wait {
            continue;
        }
        trace_phase(m, name)?;
        m.nested(m.shows(false), |m| {
            if name == NON_LAZY_CLASSES.0 && is_launch {
                realize_libobjc_classes(m)?;
            }
            images.iter().try_for_each(|image| run(m, image))
        })?;
        if name == NON_LAZY_CLASSES.0 {
            future::realize_fulfilled(m)?;
        }
    }
    *m.state_mut() = if categories_wait {
        Progress::CategoriesWait
    } else {
        Progress::Launched
    };
    if log::is_set(m, Env::DEBUG_NONFRAGILE_IVARS) {
        realize_all_classes(m)?;
    }
    Ok(())
}

/// Reads the categories that were left waiting at launch, if they still are.
pub fn attach_launch_categories(m: &mut Machine) -> Result<()> {
    if progress(m) != Progress::CategoriesWait {
        return Ok(());
    }
    *m.state_mut() = Progress::Launched;
    frames::run(m, Step::LoadAllCategories, [], load_all_categories)
}

fn load_all_categories(m: &mut Machine) -> Result<()> {
    if profile(m).wording.narrates_loading {
        log::print(m, Env::PRINT_IMAGES, |_| {
            Ok("IMAGES: performing initial category attach\n".to_owned())
        })?;
    }
    trace_phase(m, CATEGORIES.0)?;
    m.nested(m.shows(false), |m| {
        image::read_images(m)
            .iter()
            .try_for_each(|image| categories::discover(m, image))
    })
}

/// Realizes every class of the guest's images, but for those that need Swift.
pub fn realize_all_classes(m: &mut Machine) -> Result<()> {
    for image in image::read_images(m) {
        let links_swift = dyld::links_swift(&image);
        for class in image::classes(m, &image, "__objc_classlist")? {
            let class = registry::remap(m, class);
            if !(class.is_nil() || links_swift && class.is_swift(m)?) {
                realize::realize(m, class)?;
            }
        }
        for stub in image::classes(m, &image, "__objc_stublist")? {
            if !links_swift && registry::remap(m, stub) == stub {
                realize::initialize_stub(m, stub)?;
            }
        }
    }
    Ok(())
}

fn register_method_names(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    let mut names = image.section("__objc_methname");
    while !names.is_empty() {
        let name = CStr(names.start);
        unique_selector(m, name, !image::is_bundle(image))?;
        names.start += name.bytes(m)?.len() as u64 + 1;
    }
    Ok(())
}

fn fix_selectors(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    for (reference, name) in image::pointers(m, image, "__objc_selrefs")? {
        let selector = unique_selector(m, CStr(name), !image::is_bundle(image))?;
        m.mem.patch(reference, selector)?;
    }
    Ok(())
}

fn read_classes(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    for class in image::classes(m, image, "__objc_classlist")? {
        read_class(m, class, image::is_bundle(image))?;
    }
    Ok(())
}

/// `readClass`. Gives the class to use from now on, which is nil if its superclass is missing.
pub fn read_class(m: &mut Machine, class: Class, is_from_bundle: bool) -> Result<Class> {
    let words = [class.0, is_from_bundle.into()];
    frames::run(m, Step::ReadClass, words, |m| {
        register_class(m, class, is_from_bundle)
    })
}

fn register_class(m: &mut Machine, class: Class, is_from_bundle: bool) -> Result<Class> {
    image::check_not_missing(m, class.data().read(m)?.superclass, class.0, |m| {
        Ok(format!("Superclass of {}", class.name(m)?))
    })?;
    if lacks_superclass(m, class)? {
        log::print(m, Env::PRINT_CLASS_SETUP, |m| {
            Ok(format!(
                "CLASS: IGNORING class '{}' with missing weak-linked superclass",
                class.name(m)?
            ))
        })?;
        m.trace_as(false, |m| {
            Ok(Event::Ignore {
                name: class.name(m)?,
            })
        })?;
        registry::add_remapped(m, class, Class::NIL);
        class.set_superclass(m, Class::NIL)?;
        return Ok(Class::NIL);
    }
    let class = future::fulfil(m, class)?;
    registry::add_named(m, class)?;
    if is_from_bundle {
        for side in [class, class.metaclass(m)?] {
            m.mem.patch(
                side.ro_address(m)?.0,
                side.ro(m)?.flags | RoFlags::FROM_BUNDLE,
            )?;
        }
    }
    Ok(class)
}

fn lacks_superclass(m: &mut Machine, class: Class) -> Result<bool> {
    let mut ancestry = class.ancestry();
    while let Some(ancestor) = ancestry.next(m)? {
        if registry::remap(m, ancestor).is_nil() {
            return Ok(true);
        }
        // A class that has been read has a sound ancestry, which keeps deep hierarchies linear.
        if ancestor.is_host() || ancestor.is_stub(m)? || registry::is_named(m, ancestor)? {
            return Ok(false);
        }
        if ancestor.superclass(m)?.is_nil() {
            return Ok(!ancestor.ro(m)?.flags.contains(RoFlags::ROOT) && !ancestor.is_swift(m)?);
        }
    }
    Ok(false)
}

fn remap_class_references(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    if !registry::has_remapped(m) {
        return Ok(());
    }
    for section in ["__objc_classrefs", "__objc_superrefs"] {
        for (reference, class) in image::pointers(m, image, section)? {
            let remapped = registry::remap(m, Class(class));
            if remapped.0 != class {
                m.mem.patch(reference, remapped)?;
            }
        }
    }
    Ok(())
}

fn read_protocols(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    let listed = image::pointers(m, image, "__objc_protolist")?;
    listed
        .into_iter()
        .try_for_each(|(_, protocol)| protocols::read_protocol(m, Protocol(protocol)))
}

fn remap_protocol_references(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    for (reference, protocol) in image::pointers(m, image, "__objc_protorefs")? {
        m.mem.patch(reference, Protocol(protocol).canonical(m)?)?;
    }
    Ok(())
}

fn realize_libobjc_classes(m: &mut Machine) -> Result<()> {
    for name in LIBOBJC_CLASSES {
        let class = host_class::host_class(m, name)?;
        realize::realize(m, class)?;
    }
    Ok(())
}

fn realize_non_lazy_classes(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    for class in image::classes(m, image, "__objc_nlclslist")? {
        let class = registry::remap(m, class);
        let name = |m: &Machine| Ok(format!("the class {}", class.name(m)?));
        dyld::unless_swift(m, name, |m| realize::realize(m, class))?;
    }
    Ok(())
}
