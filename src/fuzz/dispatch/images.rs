//! Lays out a case's images as a compiler and dyld would have, with no need for either.
//!
//! The process's one real image is a header and an empty data segment. A case's images are written
//! there, and the runtime is told of them as dyld would tell it.

use std::rc::Rc;

use goblin::mach::load_command::{LC_BUILD_VERSION, LC_SEGMENT_64};
use goblin::mach::{cputype, header};

use super::case::{Case, Definition, Image, MAX_SELECTORS, MethodList, SelId, Target};
use super::perform::{Process, World};
use crate::dyld::{self, ImageId, LoadedImage};
use crate::machine::{Machine, Result, Stop};
use crate::macho::{self, Section};
use crate::objc::{Class, Sel};

const DATA_OFFSET: u64 = 0x4000;
const DATA_SIZE: u64 = 16 << 20;
/// Selectors lie this far apart, so that only their placement decides their buckets.
const SELECTOR_STRIDE: u64 = 0x4000;

/// A Mach-O dylib with no code.
pub fn empty_file(target: Target) -> Vec<u8> {
    let words = |words: &[u32]| bytemuck::cast_slice::<_, u8>(words).to_vec();
    let segment = |name: &str, place: [u64; 4], protection| {
        [
            words(&[LC_SEGMENT_64, 72]),
            format!("{name:\0<16}").into_bytes(),
            bytemuck::cast_slice(&place).to_vec(),
            words(&[protection, protection, 0, 0]),
        ]
        .concat()
    };
    let commands = [
        segment("__TEXT", [0, DATA_OFFSET, 0, 32], 5),
        segment("__DATA", [DATA_OFFSET, DATA_SIZE, 0, 0], 3),
        words(&[
            LC_BUILD_VERSION,
            24,
            target.platform.1,
            14 << 16,
            14 << 16,
            0,
        ]),
    ];
    let (count, commands) = (commands.len() as u32, commands.concat());
    let kind = [
        header::MH_MAGIC_64,
        cputype::CPU_TYPE_ARM64,
        0,
        header::MH_DYLIB,
    ];
    let sizes = [count, commands.len() as u32, 0, 0];
    [words(&kind), words(&sizes), commands].concat()
}

fn put(m: &mut Machine, bytes: &[u8]) -> Result<u64> {
    let world = m.state_mut::<World>();
    let address = world.next_free;
    world.next_free += bytes.len().next_multiple_of(8) as u64;
    m.mem.write_bytes(address, bytes).map(|()| address)
}

fn put_words(m: &mut Machine, words: &[u64]) -> Result<u64> {
    put(m, bytemuck::cast_slice(words))
}

fn put_text(m: &mut Machine, text: impl std::fmt::Display) -> Result<u64> {
    put(m, format!("{text}\0").as_bytes())
}

fn image_with(m: &mut Machine, sections: &[(&str, Vec<u64>)]) -> Result<Rc<LoadedImage>> {
    let main = dyld::main_image(m)?;
    let mut file = macho::Image::parse(main.file.bytes.clone())
        .map_err(|error| Stop::internal(error.to_string()))?;
    for (name, pointers) in sections {
        file.sections.push(Section {
            segment: "__DATA".to_owned(),
            name: (*name).to_owned(),
            offset: put_words(m, pointers)? - main.base,
            size: 8 * pointers.len() as u64,
            flags: 0,
        });
    }
    let world = m.state_mut::<World>();
    world.images += 1;
    Ok(Rc::new(LoadedImage {
        id: ImageId(world.images),
        file,
        base: main.base,
        path: format!("/image{}", world.images),
        host_path: main.host_path.clone(),
    }))
}

fn announce(m: &mut Machine, images: &[Rc<LoadedImage>]) -> Result<()> {
    let callbacks =
        dyld::objc_callbacks(m).ok_or_else(|| Stop::internal("the runtime has not started"))?;
    (callbacks.mapped)(m, images)?;
    (images.iter().rev()).try_for_each(|image| (callbacks.init)(m, Some(image)))
}

/// Loads an image that has only the selectors, each at the address that the case asks for.
pub fn place_selectors(m: &mut Machine, case: &Case) -> Result<()> {
    let start = dyld::main_image(m)?.base + DATA_OFFSET;
    m.state_mut::<World>().next_free = start + u64::from(MAX_SELECTORS) * SELECTOR_STRIDE;
    let mut names = Vec::new();
    for (number, &placement) in (0..).zip(&case.placements) {
        let address = start + u64::from(number) * SELECTOR_STRIDE + u64::from(placement);
        (m.mem).write_c_str(address, SelId(number).to_string().as_bytes())?;
        names.push(address);
    }
    let image = image_with(m, &[("__objc_selrefs", names)])?;
    let references = image.section("__objc_selrefs").start;
    announce(m, &[image])?;
    let selectors: Vec<Sel> = m.mem.read_array(references, case.placements.len() as u64)?;
    let world = m.state_mut::<World>();
    (world.selector_references, world.selectors) = (references, selectors);
    Ok(())
}

/// A pointer list has its own copies of the names, for the runtime to unique.
fn put_methods(
    m: &mut Machine,
    process: &Process,
    (methods, is_meta): (&MethodList, bool),
    is_relative: bool,
) -> Result<u64> {
    let methods = Vec::from_iter(methods.iter().filter(|each| each.0.is_meta == is_meta));
    if methods.is_empty() {
        return Ok(0);
    }
    let (types, count) = (put_text(m, "Q@:Q")?, methods.len() as u32);
    if !is_relative {
        let mut words = vec![24 | u64::from(count) << 32];
        for &(_, selector, body) in methods {
            words.extend([put_text(m, selector)?, types, process.imp(body)]);
        }
        return put_words(m, &words);
    }
    let world = m.state_mut::<World>();
    let mut words = vec![12 | 1 << 31, count];
    for &(_, selector, body) in methods {
        let reference = world.selector_references + 8 * u64::from(selector.0);
        for target in [reference, types, process.imp(body)] {
            words.push(target.wrapping_sub(world.next_free + 4 * words.len() as u64) as u32);
        }
    }
    put(m, bytemuck::cast_slice(&words))
}

/// Gives the class, unless it exists already or its superclass does not.
fn put_class(
    m: &mut Machine,
    process: &Process,
    definition: &Definition,
    lists: [u64; 2],
) -> Result<Option<u64>> {
    const META: u64 = 1;
    const ROOT: u64 = 2;
    let &Definition::Class(id, superclass, _) = definition else {
        return Ok(None);
    };
    let Some(above) = m.state_mut::<World>().room_for(id, superclass) else {
        return Ok(None);
    };
    let (name, root) = (put_text(m, id)?, if above.is_nil() { ROOT } else { 0 });
    let start = if above.is_nil() { 0 } else { 8 };
    let data = put_words(m, &[root | start << 32, 8, 0, name, lists[0], 0, 0, 0, 0])?;
    let meta_flags = root | META | 40 << 32;
    let meta_data = put_words(m, &[meta_flags, 40, 0, name, lists[1], 0, 0, 0, 0])?;
    let class = m.state_mut::<World>().next_free;
    let metaclass = class + 40;
    let (meta_above, root_metaclass) = match above {
        Class::NIL => (class, metaclass),
        _ => (above.metaclass(m)?.0, above.metaclass(m)?.metaclass(m)?.0),
    };
    put_words(m, &[metaclass, above.0, process.empty_cache, 0, data])?;
    put_words(
        m,
        &[
            root_metaclass,
            meta_above,
            process.empty_cache,
            0,
            meta_data,
        ],
    )?;
    m.state_mut::<World>().classes[usize::from(id.0)] = Class(class);
    Ok(Some(class))
}

fn put_image(m: &mut Machine, process: &Process, image: &Image) -> Result<Rc<LoadedImage>> {
    let names = [
        "__objc_classlist",
        "__objc_nlclslist",
        "__objc_catlist",
        "__objc_nlcatlist",
    ];
    let mut sections = names.map(|name| (name, Vec::new()));
    for definition in &image.definitions {
        let (Definition::Class(id, _, methods) | Definition::Category(id, methods)) = definition;
        let lists = [
            put_methods(m, process, (methods, false), image.has_relative_lists)?,
            put_methods(m, process, (methods, true), image.has_relative_lists)?,
        ];
        let (section, address) = match (definition, m.state_mut::<World>().class(*id)) {
            (Definition::Class(..), _) => (0, put_class(m, process, definition, lists)?),
            (Definition::Category(..), None) => continue,
            (Definition::Category(..), Some(class)) => {
                let name = put_text(m, "Category")?;
                let words = [name, class.0, lists[0], lists[1], 0, 0];
                (2, Some(put_words(m, &words)?))
            }
        };
        sections[section].1.extend(address);
        if methods.iter().any(|method| method.1 == SelId::LOAD) {
            sections[section + 1].1.extend(address);
        }
    }
    // A superclass may well be linked after its subclass.
    if image.definitions.len().is_multiple_of(2) {
        sections[0].1.reverse();
        sections[1].1.reverse();
    }
    image_with(m, &sections)
}

pub fn open(m: &mut Machine, process: &Process, images: &[Image]) -> Result<()> {
    let mut loaded = (images.iter().rev())
        .map(|image| put_image(m, process, image))
        .collect::<Result<Vec<_>>>()?;
    loaded.reverse();
    announce(m, &loaded)
}
