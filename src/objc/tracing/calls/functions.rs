//! Finds the function at an address, and all that it may be called by.

use std::ops::Range;

use cpp_demangle::DemangleOptions;
use goblin::mach::constants::{S_ATTR_PURE_INSTRUCTIONS, S_ATTR_SOME_INSTRUCTIONS, S_SYMBOL_STUBS};
use yaxpeax_arm::armv8::a64::{Opcode, Operand};

use crate::dyld::{self, LoadedImage};
use crate::libsystem::cxxabi;
use crate::machine::Machine;
use crate::machine::layout::{STUBS, strip_signature};
use crate::macho::Section;
use crate::objc::names::known_imp_name;
use crate::objc::tracing::steps::{decode, direct_target};
use crate::trace::{Detail, Spellings};

/// Sends are traced as such.
const MESSENGER: &str = "objc_msgSend";

/// Its code, which for a host function is its stub.
pub fn function_at(m: &mut Machine, address: u64) -> Option<(Range<u64>, Spellings)> {
    let (code, spellings) = match STUBS.contains(&address) {
        true => (address..address + 4, host_function(m, address)?),
        false => {
            let image = dyld::image_containing(m, address)?.clone();
            let code = code_around(&image, address)?;
            let spellings = image_function(m, &image, code.start);
            (code, spellings)
        }
    };
    let is_messenger = spellings.names.iter().any(|it| it.starts_with(MESSENGER));
    (!is_messenger).then_some((code, spellings))
}

/// Every function that a glob for this detail could match, whether or not it has run.
pub fn all_functions(m: &mut Machine, detail: Detail) -> Vec<Spellings> {
    let (mut all, exports) = (Vec::new(), dyld::system_exports(m).completed());
    let images = Vec::from_iter(dyld::all_images(m).cloned());
    for image in &images {
        let symbols = image.file.symbols.iter().map(|symbol| &symbol.offset);
        let mut offsets = Vec::from_iter(symbols.chain(&image.file.function_starts));
        offsets.sort_unstable();
        offsets.dedup();
        let functions = offsets.iter().map(|&offset| image.base + offset);
        all.extend(functions.filter_map(|address| Some(function_at(m, address)?.1)));
    }
    if detail == Detail::Calls {
        let imports = images.iter().flat_map(|image| &image.file.imports);
        let names = (imports.map(|it| dyld::c_name(&it.name))).chain(exports.function_names());
        let names = names.filter(|name| !name.starts_with(MESSENGER) && !name.contains('$'));
        all.extend(names.map(|name| Spellings {
            names: with_demangled(vec![name.to_owned()]),
            address: None,
        }));
    }
    all
}

fn host_function(m: &Machine, stub: u64) -> Option<Spellings> {
    let name = (m.stub_name(stub)).filter(|name| !name.starts_with(['-', '+', '<']))?;
    // That of a `--stub` has a note after it.
    let plain = name.split_once(' ').map(|(plain, _)| plain);
    let aliases = dyld::system_symbols_at(m, stub);
    let names = [name].into_iter().chain(plain).chain(aliases);
    Some(Spellings {
        names: with_demangled(names.map(str::to_owned).collect()),
        address: None,
    })
}

/// Named as in a backtrace.
fn image_function(m: &mut Machine, image: &LoadedImage, start: u64) -> Spellings {
    let (file, offset) = (&image.file, start - image.base);
    let symbols = file.symbols[..file.symbols.partition_point(|it| it.offset <= offset)].iter();
    let symbols = symbols.rev().take_while(|symbol| symbol.offset == offset);
    let mut names = Vec::from_iter(symbols.map(|symbol| dyld::c_name(&symbol.name).to_owned()));
    let unslid = file.preferred_address.wrapping_add(offset);
    if names.is_empty() {
        names.push(known_imp_name(m, start).unwrap_or_else(|| format!("sub_{unslid:x}")));
    }
    names.extend(without_category(&names[0]));
    Spellings {
        names: with_demangled(names),
        address: (!image.is_system()).then_some(unslid),
    }
}

fn without_category(method: &str) -> Option<String> {
    let (class, rest) = (method.split_once('(')).filter(|_| method.starts_with(['-', '+']))?;
    Some(format!("{class}{}", rest.split_once(')')?.1))
}

/// Puts `Signer::sign` before a C++ function's mangled name.
fn with_demangled(mut names: Vec<String>) -> Vec<String> {
    let options = DemangleOptions::new().no_params().no_return_type();
    let mangled = names.first().filter(|name| name.starts_with("_Z"));
    if let Some(name) = mangled.and_then(|name| cxxabi::demangle(name.as_bytes(), &options)) {
        names.insert(0, name);
    }
    names
}

fn section_at(image: &LoadedImage, address: u64) -> Option<&Section> {
    let mut sections = image.file.sections.iter();
    sections.find(|section| (address - image.base).wrapping_sub(section.offset) < section.size)
}

/// A function ends where the next begins, or with its section.
fn code_around(image: &LoadedImage, address: u64) -> Option<Range<u64>> {
    let section = section_at(image, address)
        .filter(|it| it.flags & (S_ATTR_PURE_INSTRUCTIONS | S_ATTR_SOME_INSTRUCTIONS) != 0)?;
    let (symbols, starts) = (&image.file.symbols, &image.file.function_starts);
    let offset = address - image.base;
    let symbols = symbols.split_at(symbols.partition_point(|it| it.offset <= offset));
    let starts = starts.split_at(starts.partition_point(|&start| start <= offset));
    let start = (symbols.0.last().map(|it| it.offset)).max(starts.0.last().copied())?;
    let later = [
        symbols.1.first().map(|it| it.offset),
        starts.1.first().copied(),
    ];
    let end = (later.into_iter().flatten()).fold(section.offset + section.size, u64::min);
    (start >= section.offset).then_some(image.base + start..image.base + end)
}

/// Whether it is one of the linker's stubs that load a selector and send it.
pub fn is_send_stub(m: &Machine, address: u64) -> bool {
    let section = dyld::image_containing(m, address).and_then(|it| section_at(it, address));
    section.is_some_and(|section| section.name == "__objc_stubs")
}

/// Where a call of `address` ends up: at an import, if that is the linker's stub for one.
pub fn callee(m: &Machine, address: u64) -> u64 {
    import_behind(m, address).unwrap_or(address)
}

fn import_behind(m: &Machine, stub: u64) -> Option<u64> {
    section_at(dyld::image_containing(m, stub)?, stub)
        .filter(|section| u32::from(section.section_type()) == S_SYMBOL_STUBS)?;
    let (first, second) = (decode(m, stub)?, decode(m, stub + 4)?);
    let pointer = match (first.opcode, second.operands) {
        (Opcode::ADRP, [_, Operand::RegPreIndex(_, offset, _), ..]) => {
            direct_target(&first, stub)?.wrapping_add_signed(offset.into())
        }
        (Opcode::ADRP, [_, _, Operand::Immediate(offset), _]) => {
            direct_target(&first, stub)?.wrapping_add(offset.into())
        }
        // Within reach, a linker makes the pair into `nop` and the load of a literal.
        _ => direct_target(&second, stub + 4)?,
    };
    m.mem.read(pointer).ok().map(strip_signature)
}
