//! `load_images` and +load.

use std::collections::VecDeque;

use super::frames::{self, Step};
use super::image::{self, Category, NON_LAZY_CATEGORIES};
use super::layout::RwFlags;
use super::lists::{EntryList, ListKind};
use super::log::{self, Env};
use super::profile::LaunchCategories;
use super::runtime::{profile, runtime, trace_phase};
use super::selectors::{find_selector, selector};
use super::types::{Class, Imp, Method};
use super::{check, pool, read_images, realize, registry};
use crate::dyld::{self, LoadedImage};
use crate::machine::{Machine, Result};
use crate::trace::Event;

#[derive(Clone)]
struct Loadable {
    class: Class,
    /// `Cat` or `Cat(White)`.
    owner: String,
    imp: Imp,
}

/// Threads take turns here through dyld's lock.
#[derive(Clone, Default)]
struct Queues {
    classes: VecDeque<Loadable>,
    categories: Vec<Loadable>,
    is_calling: bool,
}

/// dyld's second callback; `None` stands for the system libraries.
pub fn load_images(m: &mut Machine, image: Option<&LoadedImage>) -> Result<()> {
    let words = |m: &Machine| match image {
        Some(image) => Some([image.base]),
        None => (!profile(m).root_class_has_load).then_some([frames::LIBOBJC]),
    };
    frames::run_if(m, Step::LoadImages, words, |m| start_image(m, image))
}

fn start_image(m: &mut Machine, image: Option<&LoadedImage>) -> Result<()> {
    check::image_starts(m, image);
    trace_phase(
        m,
        &format!(
            "load_images {}",
            image.map_or("(system)", LoadedImage::name)
        ),
    )?;
    if profile(m).wording.narrates_loading {
        let path = image.map_or(read_images::LIBOBJC_PATH, |image| &image.path);
        log::print(m, Env::PRINT_IMAGES, |_| {
            Ok(format!("IMAGES: calling +load methods in {path}\n"))
        })?;
    }
    m.nested(m.shows(false), |m| {
        // On a device some system library always has a +load method.
        let has_loads = image.is_none_or(|image| {
            ["__objc_nlclslist", "__objc_nlcatlist"]
                .iter()
                .any(|name| !image.section(name).is_empty())
        });
        if has_loads || profile(m).launch_categories == LaunchCategories::AtFirstLoadImages {
            read_images::attach_launch_categories(m)?;
        }
        let Some(image) = image.filter(|_| has_loads) else {
            return Ok(());
        };
        frames::run(m, Step::PrepareLoads, [image.base], |m| prepare(m, image))?;
        frames::run(m, Step::CallLoads, [], call_load_methods)
    })
}

/// For the releases in which NSObject has a +load method of its own.
pub fn load_root_class(m: &mut Machine) -> Result<()> {
    let (words, root) = ([frames::LIBOBJC], runtime(m).ns_object);
    frames::run(m, Step::LoadImages, words, |m| {
        frames::run(m, Step::PrepareLoads, words, |m| schedule_class(m, root))?;
        frames::run(m, Step::CallLoads, [], call_load_methods)
    })
}

/// The first implementation of each +load method that has since been changed, in a release that
/// changes only its copy of a list and takes +load from the original.
#[derive(Clone, Default)]
struct Originals(imbl::HashMap<Method, Imp>);

/// Call before a method's implementation changes.
pub fn keep_original(m: &mut Machine, method: Method) -> Result<()> {
    if profile(m).sorts_copy_of_method_list
        && Some(method.selector(m)?) == find_selector(m, b"load")
    {
        let imp = method.imp(m)?;
        m.state_mut::<Originals>().0.entry(method).or_insert(imp);
    }
    Ok(())
}

fn load_method(m: &Machine, list: u64) -> Result<Option<Imp>> {
    let original = |method| m.state::<Originals>()?.0.get(&method).copied();
    EntryList::read(m, list)?
        .find_method_named(m, "load")?
        .map(|method| original(method).map_or_else(|| method.imp(m), Ok))
        .transpose()
}

/// `prepare_load_methods`.
fn prepare(m: &mut Machine, image: &LoadedImage) -> Result<()> {
    for class in image::classes(m, image, "__objc_nlclslist")? {
        schedule_class(m, registry::remap(m, class))?;
    }
    for category in image::categories(m, image, NON_LAZY_CATEGORIES)? {
        let class = registry::remap(m, category.data.class);
        let name = |m: &Machine| Ok(format!("+[{}({}) load]", class.name(m)?, category.name(m)?));
        let Some(class) = dyld::unless_swift(m, name, |m| realize::realize(m, class))? else {
            continue;
        };
        if !class.is_nil() {
            frames::run(m, Step::AddLoadableCategory, [category.address], |m| {
                queue_category(m, class, &category)
            })?;
        }
    }
    Ok(())
}

fn queue_category(m: &mut Machine, class: Class, category: &Category) -> Result<()> {
    let Some(imp) = load_method(m, category.list(ListKind::Methods, true))? else {
        return Ok(());
    };
    let owner = format!("{}({})", class.name(m)?, category.name(m)?);
    log::print(m, Env::PRINT_LOAD_METHODS, |_| {
        Ok(format!("LOAD: category '{owner}' scheduled for +load"))
    })?;
    m.state_mut::<Queues>()
        .categories
        .push(Loadable { class, owner, imp });
    Ok(())
}

/// Queues a class after those of its superclasses that are not queued yet.
fn schedule_class(m: &mut Machine, class: Class) -> Result<()> {
    let mut unscheduled = Vec::new();
    let mut ancestry = class.ancestry();
    while let Some(ancestor) = ancestry.next(m)? {
        if !ancestor.is_realized(m)? || ancestor.flags(m)?.contains(RwFlags::LOADED) {
            break;
        }
        unscheduled.push(ancestor);
    }
    let queue = |m: &mut Machine, &class: &Class| {
        frames::run(m, Step::AddLoadableClass, [class.0], |m| {
            queue_class(m, class)
        })?;
        class.change_flags(m, RwFlags::LOADED, RwFlags::empty())?;
        Ok(true)
    };
    frames::run_recursively(m, Step::ScheduleLoad, &unscheduled, |it| [it.0], queue).map(drop)
}

fn queue_class(m: &mut Machine, class: Class) -> Result<()> {
    // In later releases NSObject's +load belongs to a category of CoreFoundation's.
    if class.is_host() && !profile(m).root_class_has_load {
        return Ok(());
    }
    if let Some(imp) = load_method(m, class.metaclass(m)?.base_list(m, ListKind::Methods)?)? {
        let owner = class.name(m)?;
        log::print(m, Env::PRINT_LOAD_METHODS, |_| {
            Ok(format!("LOAD: class '{owner}' scheduled for +load"))
        })?;
        m.state_mut::<Queues>()
            .classes
            .push_back(Loadable { class, owner, imp });
    }
    Ok(())
}

/// A `dlopen` inside +load only adds to the queues, which the outer call goes on to drain.
fn call_load_methods(m: &mut Machine) -> Result<()> {
    if std::mem::replace(&mut m.state_mut::<Queues>().is_calling, true) {
        return Ok(());
    }
    let result = pool::with_pool(m, |m| {
        #[cfg(test)]
        if check::bugs::Bug::CategoriesLoadFirst.is_in(m) {
            let queues = m.state_mut::<Queues>();
            let first = queues.categories.drain(..).rev();
            first.for_each(|category| queues.classes.push_front(category));
        }
        loop {
            while !m.state_mut::<Queues>().classes.is_empty() {
                frames::run(m, Step::CallClassLoads, [], call_class_loads)?;
            }
            frames::run(m, Step::CallCategoryLoads, [], call_category_loads)?;
            let queues = m.state_mut::<Queues>();
            if queues.classes.is_empty() && queues.categories.is_empty() {
                return check::next_load(m, None);
            }
        }
    });
    m.state_mut::<Queues>().is_calling = false;
    result
}

/// Leaves those that are queued meanwhile.
fn call_class_loads(m: &mut Machine) -> Result<()> {
    for _ in 0..m.state_mut::<Queues>().classes.len() {
        if let Some(loadable) = m.state_mut::<Queues>().classes.pop_front() {
            call_load(m, &loadable)?;
        }
    }
    Ok(())
}

fn call_category_loads(m: &mut Machine) -> Result<()> {
    let categories = std::mem::take(&mut m.state_mut::<Queues>().categories);
    (categories.iter()).try_for_each(|loadable| call_load(m, loadable))
}

/// What `--skip-init` may call the +load method of `Cat` or `Cat(White)`.
fn names_of_load(owner: &str) -> Vec<String> {
    let class = owner.split('(').next().unwrap_or_default();
    vec![
        format!("+[{owner} load]"),
        format!("+[{class} load]"),
        class.to_owned(),
    ]
}

/// The +load methods of the images that have been read, each with its names.
pub fn load_methods(m: &Machine) -> Result<Vec<(u64, Vec<String>)>> {
    let mut lists = Vec::new();
    for image in image::read_images(m) {
        for class in image::classes(m, &image, "__objc_nlclslist")? {
            let list = class.metaclass(m)?.base_list(m, ListKind::Methods)?;
            lists.push((class.name(m)?, list));
        }
        for category in image::categories(m, &image, NON_LAZY_CATEGORIES)? {
            // The category of a missing weak class has no +load that could run.
            if let Ok(class) = registry::remap(m, category.data.class).name(m) {
                let owner = format!("{class}({})", category.name(m)?);
                lists.push((owner, category.list(ListKind::Methods, true)));
            }
        }
    }
    let mut all = Vec::new();
    for (owner, list) in lists {
        all.extend(load_method(m, list)?.map(|imp| (imp.0, names_of_load(&owner))));
    }
    Ok(all)
}

/// A direct call: no send, no cache and no +initialize.
fn call_load(m: &mut Machine, Loadable { class, owner, imp }: &Loadable) -> Result<()> {
    check::next_load(m, Some((*class, *imp)))?;
    if dyld::is_skipped(m, imp.0, || names_of_load(owner)) {
        return Ok(());
    }
    log::print(m, Env::PRINT_LOAD_METHODS, |_| {
        Ok(format!("LOAD: +[{owner} load]\n"))
    })?;
    m.trace_as(false, |m| {
        Ok(Event::Load {
            class: class.name(m)?,
            imp: format!("+[{owner} load]"),
        })
    })?;
    let load = selector(m, "load")?;
    let call = |m: &mut Machine| m.nested(m.shows(false), |m| m.call::<()>(imp.0, (*class, load)));
    dyld::unless_swift(m, |_| Ok(format!("+[{owner} load]")), call).map(drop)
}

/// Drops the queued +load methods that lie in an image.
pub fn forget_image(m: &mut Machine, image: &LoadedImage) {
    let queues = m.state_mut::<Queues>();
    queues
        .classes
        .retain(|loadable| !image.contains(loadable.imp.0));
    queues
        .categories
        .retain(|loadable| !image.contains(loadable.imp.0));
}
