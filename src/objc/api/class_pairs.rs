//! Making, copying and disposing of classes at run time.

use bytemuck::Zeroable;

use super::support::{keep_string, trace_change, usable};
use super::swift;
use crate::dyld::Exports;
use crate::libsystem::interned;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::class::Trait;
use crate::objc::hooks::hook;
use crate::objc::layout::{ClassData, ClassRo, ClassRw, RoFlags, RwFlags};
use crate::objc::lists::ListKind;
use crate::objc::log::{self, Env};
use crate::objc::profile::ReadClassPair;
use crate::objc::runtime::{profile, runtime};
use crate::objc::{
    Class, associations, check, hierarchy, look_up_class, methods, read_images, realize, registry,
    unload,
};

const CLASS_SIZE: u64 = size_of::<ClassData>() as u64;

pub fn exports(e: &mut Exports) {
    e.function("objc_allocateClassPair", allocate);
    e.function(
        "objc_initializeClassPair",
        |m: &mut Machine, superclass: Class, name: CStr, class: Class, metaclass: Class| {
            if !may_create(m, superclass, name)? {
                return Ok(Class::NIL);
            }
            initialize(
                m,
                superclass,
                name,
                [class, metaclass],
                "objc_initializeClassPair",
            )
        },
    );
    e.function("objc_registerClassPair", register);
    e.function("objc_disposeClassPair", dispose);
    e.function("objc_duplicateClass", duplicate);
    e.function("objc_readClassPair", read);
}

fn is_under_construction(m: &Machine, class: Class) -> Result<bool> {
    Ok(!class.is_nil() && class.flags(m)?.contains(RwFlags::CONSTRUCTING))
}

fn may_create(m: &mut Machine, superclass: Class, name: CStr) -> Result<bool> {
    if look_up_class(m, &name.text(m)?)?.is_some() {
        return Ok(false);
    }
    realize(m, superclass)?;
    Ok(!is_under_construction(m, superclass)?)
}

/// A class modelled on a Swift class begins as a copy of it, for the sake of its vtable.
fn allocate_like(m: &mut Machine, model: Class, extra_bytes: u64) -> Result<Class> {
    if model.is_nil() || !model.is_swift(m)? {
        return m.alloc(CLASS_SIZE.saturating_add(extra_bytes)).map(Class);
    }
    const DESCRIPTION_OFFSET: usize = 64;
    let extent = swift::extent(m, model)?;
    let size = extent.end.wrapping_sub(extent.start);
    let block = m.alloc(size.saturating_add(extra_bytes))?;
    m.mem.copy(block, extent.start, size)?;
    let class = Class(block + model.0.wrapping_sub(extent.start));
    class.data().write(m, ClassData::zeroed())?;
    class.data().field(DESCRIPTION_OFFSET).write(m, 0u64)?;
    for handler in hook(m, |hooks| hooks.class_copy_fixup.clone()) {
        m.call::<()>(handler.0, (model, class))?;
    }
    Ok(class)
}

fn allocate(m: &mut Machine, superclass: Class, name: CStr, extra_bytes: u64) -> Result<Class> {
    if !may_create(m, superclass, name)? {
        return Ok(Class::NIL);
    }
    let pair = [
        allocate_like(m, superclass, extra_bytes)?,
        allocate_like(m, superclass, extra_bytes)?,
    ];
    initialize(m, superclass, name, pair, "objc_allocateClassPair")
}

/// Writes a realized class with an empty cache. `links` holds its isa, superclass and flag bits.
fn write_class(
    m: &mut Machine,
    class: Class,
    links: ClassData,
    flags: RwFlags,
    ro: &ClassRo,
) -> Result<()> {
    let rw = ClassRw {
        flags: flags | RwFlags::REALIZED | RwFlags::COPIED_RO,
        ro_or_ext: m.alloc_bytes(bytemuck::bytes_of(ro))?,
        ..ClassRw::zeroed()
    };
    let bits = links.bits & 7 | m.alloc_bytes(bytemuck::bytes_of(&rw))?;
    let cache = [runtime(m).empty_cache, 0];
    class.data().write(
        m,
        ClassData {
            cache,
            bits,
            ..links
        },
    )?;
    registry::add_allocated(m, class);
    Ok(())
}

fn initialize(
    m: &mut Machine,
    superclass: Class,
    name: CStr,
    [class, metaclass]: [Class; 2],
    change: &str,
) -> Result<Class> {
    check::tell(m, |model| {
        model.allocate_pair([class.0, metaclass.0], superclass.0)
    });
    let mut ro = ClassRo {
        name: keep_string(m, name)?,
        ..ClassRo::zeroed()
    };
    let mut flags = RwFlags::CONSTRUCTING | RwFlags::REALIZING;
    let mut links = ClassData {
        isa: metaclass,
        superclass,
        ..ClassData::zeroed()
    };
    let mut meta_links = ClassData {
        superclass: class,
        ..links
    };
    let mut meta_size = CLASS_SIZE as u32;
    if superclass.is_nil() {
        (ro.flags, ro.instance_size) = (RoFlags::ROOT, 8);
    } else {
        ro.instance_start = superclass.ro(m)?.instance_size;
        ro.instance_size = ro.instance_start;
        meta_links.superclass = superclass.metaclass(m)?;
        meta_links.isa = meta_links.superclass.metaclass(m)?;
        meta_size = meta_links.superclass.ro(m)?.instance_size;
        if superclass.is_swift(m)? {
            links.bits = superclass.data().read(m)?.bits & superclass.swift_bits(m)?;
            meta_links.bits = links.bits;
        }
    }
    let meta_ro = ClassRo {
        flags: ro.flags | RoFlags::META,
        instance_start: meta_size,
        instance_size: meta_size,
        ..ro
    };
    write_class(m, metaclass, meta_links, flags | RwFlags::META, &meta_ro)?;
    metaclass.set_trait(m, Trait::RawIsa, true)?;
    if !superclass.is_nil() {
        flags |= superclass.flags(m)? & RwFlags::FORBIDS_ASSOCIATED_OBJECTS;
    }
    ro.ivar_layout = interned(m, "")?.0;
    ro.weak_ivar_layout = ro.ivar_layout;
    write_class(m, class, links, flags, &ro)?;
    if log::is_set(m, Env::DISABLE_NONPOINTER_ISA) {
        class.set_trait(m, Trait::RawIsa, true)?;
    }
    hierarchy::link(m, superclass, class)?;
    hierarchy::link(m, meta_links.superclass, metaclass)?;
    registry::add_unnamed(m, class)?;
    trace_change(m, class, change, |m| match superclass {
        Class::NIL => Ok(String::new()),
        _ => Ok(format!(": {}", superclass.name(m)?)),
    })?;
    Ok(class)
}

/// The flags of a class and of its metaclass.
fn both_flags(m: &mut Machine, class: Class) -> Result<[RwFlags; 2]> {
    registry::check_is_known(m, class)?;
    Ok([class.flags(m)?, class.metaclass(m)?.flags(m)?])
}

fn complain(m: &mut Machine, function: &str, class: Class, problem: &str) -> Result<()> {
    log::inform(
        m,
        format!("{function}: class '{}' {problem}!", class.name(m)?),
    )
}

const NOT_ALLOCATED: &str = "was not allocated with objc_allocateClassPair";

fn register(m: &mut Machine, class: Class) -> Result<()> {
    const CHANGE: &str = "objc_registerClassPair";
    let [own, meta] = both_flags(m, class)?;
    if (own | meta).contains(RwFlags::CONSTRUCTED) {
        return complain(m, CHANGE, class, "was already registered");
    }
    if !(own & meta).contains(RwFlags::CONSTRUCTING) {
        return complain(m, CHANGE, class, NOT_ALLOCATED);
    }
    for side in [class, class.metaclass(m)?] {
        side.change_flags(
            m,
            RwFlags::CONSTRUCTED,
            RwFlags::CONSTRUCTING | RwFlags::REALIZING,
        )?;
    }
    trace_change(m, class, CHANGE, |_| Ok(String::new()))?;
    registry::add_named(m, class)
}

fn dispose(m: &mut Machine, class: Class) -> Result<()> {
    const CHANGE: &str = "objc_disposeClassPair";
    let is_made = |flags: &RwFlags| flags.intersects(RwFlags::CONSTRUCTED | RwFlags::CONSTRUCTING);
    if !both_flags(m, class)?.iter().all(is_made) {
        return complain(m, CHANGE, class, NOT_ALLOCATED);
    }
    if class.is_meta(m)? {
        return complain(m, CHANGE, class, "is a metaclass, not a class");
    }
    let metaclass = class.metaclass(m)?;
    let mut blocks = Vec::new();
    for side in [class, metaclass] {
        associations::remove_all(m, side.into(), true)?;
        let subclass = match side.rw(m)?.read(m)?.first_subclass {
            first if first == metaclass => first.rw(m)?.read(m)?.next_sibling,
            first => first,
        };
        if !subclass.is_nil() {
            complain(
                m,
                CHANGE,
                class,
                &format!("still has subclasses, including '{}'", subclass.name(m)?),
            )?;
        }
        blocks.push(if side.is_swift(m)? {
            swift::extent(m, side)?.start
        } else {
            side.0
        });
    }
    trace_change(m, class, CHANGE, |_| Ok(String::new()))?;
    unload::detach_class(m, class)?;
    unload::free_class_data(m, class)?;
    blocks
        .into_iter()
        .try_for_each(|block| unload::free_if_allocated(m, block))
}

/// The copy has methods of its own, and shares the original's metaclass.
fn duplicate(m: &mut Machine, original: Class, name: CStr, extra_bytes: u64) -> Result<Class> {
    let original = usable(m, original)?.unwrap_or_default();
    let class = allocate_like(m, original, extra_bytes)?;
    check::tell(m, |model| model.duplicate(original.0, class.0));
    let ro = ClassRo {
        name: keep_string(m, name)?,
        methods: 0,
        protocols: 0,
        properties: 0,
        ..original.ro(m)?
    };
    let superclass = original.superclass(m)?;
    write_class(
        m,
        class,
        original.data().read(m)?,
        original.flags(m)? - RwFlags::REALIZING,
        &ro,
    )?;
    for kind in [ListKind::Methods, ListKind::Properties, ListKind::Protocols] {
        let mut lists = original.lists(m, kind)?;
        if kind == ListKind::Methods {
            lists = lists
                .into_iter()
                .map(|list| methods::copy_of_list(m, list))
                .collect::<Result<_>>()?;
        }
        class.prepend_lists(m, kind, &lists)?;
    }
    if let Some(ext) = original.ext(m)? {
        let version = ext.read(m)?.version;
        class
            .ensure_ext(m)?
            .update(m, |ext| ext.version = version)?;
    }
    hierarchy::link(m, superclass, class)?;
    registry::add_named(m, class)?;
    log::print(m, Env::PRINT_CLASS_SETUP, |m| {
        Ok(format!(
            "CLASS: realizing class '{}' (duplicate of {}) {:#x} {:#x}",
            class.name(m)?,
            original.name(m)?,
            class.0,
            class.ro_address(m)?.0
        ))
    })?;
    trace_change(m, class, "objc_duplicateClass", |m| original.name(m))?;
    Ok(class)
}

/// Takes in a class that is laid out as a compiler would, but that no image lists.
fn read(m: &mut Machine, class: Class, _image_info: Ptr<()>) -> Result<Class> {
    let (style, superclass, name) = (
        profile(m).read_class_pair,
        class.superclass(m)?,
        class.name(m)?,
    );
    let is_orphan = superclass.is_nil() && !class.ro(m)?.flags.contains(RoFlags::ROOT);
    let is_refused =
        style == ReadClassPair::RefusesTakenName && registry::class_named(m, &name)?.is_some();
    if is_orphan || is_refused || is_under_construction(m, superclass)? {
        return Ok(Class::NIL);
    }
    check::class_declared(m, class);
    let read = read_images::read_class(m, class, false)?;
    if read != class {
        return Err(log::fatal(
            m,
            format!(
                "objc_readClassPair for class {name} changed {:#x} to {:#x}",
                class.0, read.0
            ),
        ));
    }
    for side in [class, class.metaclass(m)?] {
        registry::add_allocated(m, side);
    }
    trace_change(m, class, "objc_readClassPair", |_| Ok(String::new()))?;
    if style == ReadClassPair::RealizesToSlide && !must_slide(m, class)? {
        return Ok(class);
    }
    realize::realize_without_swift(m, class)
}

/// Whether the ivars of a class or of an unrealized superclass overlap those that it inherits.
fn must_slide(m: &mut Machine, class: Class) -> Result<bool> {
    let mut start = class.ro(m)?.instance_start;
    let mut ancestry = class.superclass(m)?.ancestry();
    while let Some(ancestor) = ancestry.next(m)? {
        let ro = ancestor.ro(m)?;
        if start < ro.instance_size {
            log::print(m, Env::PRINT_CLASS_SETUP, |m| {
                Ok(format!(
                    "CLASS: eagerly realizing class '{}' in objc_readClassPair, overlap found with superclass '{}' - subclass start {start} < superclass size {}",
                    class.name(m)?,
                    ancestor.name(m)?,
                    ro.instance_size
                ))
            })?;
            return Ok(true);
        }
        if ancestor.is_realized(m)? {
            break;
        }
        start = ro.instance_start;
    }
    Ok(false)
}
