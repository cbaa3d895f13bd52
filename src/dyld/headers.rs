//! The images as the guest's introspection sees them, the system libraries among them.

use goblin::mach::cputype::CPU_TYPE_ARM64;
use goblin::mach::header::{MH_DYLIB, MH_MAGIC_64};
use goblin::mach::load_command::LC_ID_DYLIB;
use indexmap::IndexMap;

use super::images::{Entry, LoadedImage, Origin, entries, image_containing};
use super::search::is_system_path;
use super::system::{c_name, system_exports, system_symbol_at};
use super::system_images::is_part_of_host_library;
use crate::machine::{Machine, Result};

/// Names that stand for libSystem on a device.
const LIBSYSTEM_ALIASES: [&str; 5] = ["libc", "libdl", "libinfo", "libm", "libpthread"];

pub struct Header {
    pub address: u64,
    pub slide: u64,
    pub path: String,
}

/// What holds an address.
pub struct Owner {
    pub header: Header,
    /// The closest symbol at or before the address, by its C name.
    pub symbol: Option<(String, u64)>,
}

#[derive(Clone, Default)]
struct SystemHeaders(IndexMap<String, u64>);

impl Header {
    fn of(image: &LoadedImage) -> Self {
        Self {
            address: image.base,
            slide: image.slide(),
            path: image.path.clone(),
        }
    }

    fn of_system(m: &mut Machine, install_name: &str) -> Result<Self> {
        Ok(Self {
            address: system_header(m, install_name)?,
            slide: 0,
            path: install_name.to_owned(),
        })
    }
}

/// The address of a system library's mach header, whose only load command is its name.
pub fn system_header(m: &mut Machine, install_name: &str) -> Result<u64> {
    const HEADER_SIZE: u32 = 32;
    const NAME_OFFSET: u32 = 24;
    const VERSION: u32 = 1 << 16;
    if let Some(&address) = m
        .state::<SystemHeaders>()
        .and_then(|all| all.0.get(install_name))
    {
        return Ok(address);
    }
    let size = (NAME_OFFSET + install_name.len() as u32 + 1).next_multiple_of(8);
    let header = [MH_MAGIC_64, CPU_TYPE_ARM64, 0, MH_DYLIB, 1, size, 0, 0];
    let command = [LC_ID_DYLIB, size, NAME_OFFSET, 0, VERSION, VERSION];
    let bytes = [
        bytemuck::bytes_of(&header),
        bytemuck::bytes_of(&command),
        install_name.as_bytes(),
    ]
    .concat();
    let address = m.alloc_static((HEADER_SIZE + size).into(), 8)?;
    m.mem.write_bytes(address, &bytes)?;
    m.state_mut::<SystemHeaders>()
        .0
        .insert(install_name.to_owned(), address);
    Ok(address)
}

/// The system library whose header is at `address`.
pub(super) fn system_library_at(m: &Machine, address: u64) -> Option<&str> {
    let mut all = m.state::<SystemHeaders>()?.0.iter();
    all.find(|(_, header)| **header == address)
        .map(|(name, _)| name.as_str())
}

/// The system libraries that the guest has a header or a handle of.
pub(super) fn opened_system_libraries(m: &Machine) -> impl Iterator<Item = &str> {
    let all = m.state::<SystemHeaders>().into_iter();
    all.flat_map(|all| all.0.keys().map(String::as_str))
}

/// `libobjc` for `/usr/lib/libobjc.A.dylib`, `Foundation` for that framework's binary.
pub fn stem(path: &str) -> &str {
    path.rsplit('/')
        .next()
        .and_then(|leaf| leaf.split('.').next())
        .unwrap_or_default()
}

fn library_with_stem(m: &Machine, wanted: &str) -> Option<&'static str> {
    let exports = system_exports(m);
    let mut names = exports
        .libraries()
        .iter()
        .map(|library| library.install_name);
    names.find(|name| stem(name) == wanted)
}

/// The install name of the system library that `path` stands for, if objemu has it.
pub(super) fn system_library_named(m: &Machine, path: &str) -> Option<&'static str> {
    let is_in_usr_lib = !path.contains('/') && path.ends_with(".dylib");
    if !is_system_path(path) && !is_in_usr_lib {
        return None;
    }
    let is_libsystem =
        LIBSYSTEM_ALIASES.contains(&stem(path)) || path.starts_with("/usr/lib/system/");
    library_with_stem(
        m,
        if is_libsystem {
            "libSystem"
        } else {
            stem(path)
        },
    )
}

/// The program first. What `dlopen` adds comes last, so that earlier positions hold.
pub fn headers(m: &mut Machine) -> Result<Vec<Header>> {
    let listed = |m: &Machine, is_late: bool| {
        let chosen = entries(m).filter(|Entry { image, origin, .. }| {
            (*origin == Origin::Dlopen) == is_late && !is_part_of_host_library(m, image)
        });
        Vec::from_iter(chosen.map(|entry| Header::of(&entry.image)))
    };
    let mut all = listed(m, false);
    for library in system_exports(m).libraries() {
        all.push(Header::of_system(m, library.install_name)?);
    }
    all.extend(listed(m, true));
    Ok(all)
}

pub fn owner_of(m: &mut Machine, address: u64) -> Result<Option<Owner>> {
    if let Some(image) = image_containing(m, address) {
        let symbols = &image.file.symbols;
        let before = symbols.partition_point(|symbol| symbol.offset <= address - image.base);
        let symbol = symbols[..before].last().filter(|symbol| symbol.offset != 0);
        return Ok(Some(Owner {
            header: Header::of(image),
            symbol: symbol
                .map(|symbol| (c_name(&symbol.name).to_owned(), image.base + symbol.offset)),
        }));
    }
    let symbol = (m
        .stub_name(address)
        .or_else(|| system_symbol_at(m, address)))
    .map(|name| (name, address))
    .or_else(|| m.assembled_function(address))
    .map(|(name, start)| (name.to_owned(), start));
    let library = match &symbol {
        Some((name, _)) => library_holding(m, name),
        None => system_library_at(m, address),
    };
    let Some(library) = library.map(str::to_owned) else {
        return Ok(None);
    };
    Ok(Some(Owner {
        header: Header::of_system(m, &library)?,
        symbol,
    }))
}

/// What is not exported is the runtime's, unless it is a method of a class other than NSObject.
fn library_holding(m: &Machine, function: &str) -> Option<&'static str> {
    system_exports(m).library_of(function).or_else(|| {
        let class = function
            .split(['[', ' '])
            .nth(1)
            .filter(|_| function.ends_with(']'));
        let is_runtime = class.is_none_or(|class| class == "NSObject");
        library_with_stem(m, if is_runtime { "libobjc" } else { "Foundation" })
    })
}
