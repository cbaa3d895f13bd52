//! The images that the debugger is told of: the guest's, and made-up ones that name host functions.
//!
//! Host functions get their addresses as the guest comes to need them, so each made-up library
//! covers those that are new since the last.

use std::ops::Range;
use std::path::PathBuf;

use goblin::mach::header::{MH_BUNDLE, MH_DYLIB, MH_DYLINKER, MH_EXECUTE};

use super::symbol_file::{self, Code};
use super::{expressions, unwind_tables};
use crate::dyld::{self, ImageId, LoadedImage};
use crate::machine::layout::{MISSING_DATA, PAGE_SIZE, STUBS, SYSTEM_CODE};
use crate::machine::{
    MADE_UP_CODE, MADE_UP_FUNCTION_SIZE, Machine, RETURN_TO_HOST, Result, Stop, host_body,
    named_function,
};
use crate::macho::Kind;
use crate::objc;
use crate::trace::printable;

/// From here up are addresses that only the debugger knows.
const WAITS: u64 = MISSING_DATA.end + PAGE_SIZE;
const HEADERS: u64 = WAITS + (STUBS.end - STUBS.start);
/// Where a thread is shown that has lost the CPU just before a breakpoint.
pub const PREEMPTED: u64 = WAITS - 4;

/// Each one costs the debugger a look at all the others. Past this many, new host functions get
/// their names at the next halt instead of causing one.
const MAX_EAGER_LIBRARIES: usize = 256;

const RET: [u8; 4] = 0xd65f_03c0_u32.to_le_bytes();
const NOP: [u8; 4] = 0xd503_201f_u32.to_le_bytes();

/// lldb has `po` only where it finds a library of this name.
const LIBOBJC: &str = "libobjc.A.dylib";
/// It then looks there for these, and complains or checks receivers wrongly if they are missing.
/// `objc_msgSend` is left out, or a step would fill the caches that the user has come to watch.
const SOUGHT_IN_LIBOBJC: [&str; 2] = ["class_getMethodImplementation", "gdb_object_getClass"];

/// Where a thread is shown that waits inside a host function. At the stub itself, it would seem
/// to be making the call, and to hit a breakpoint there.
pub fn waiting_address(stub: u64) -> u64 {
    WAITS + stub.saturating_sub(STUBS.start)
}

#[derive(Clone)]
pub struct Library {
    pub path: PathBuf,
    /// The address of the mach header.
    pub base: u64,
    pub file_type: u32,
    /// Each one's name and its addresses in the file, the header's first.
    pub segments: Vec<(String, Range<u64>)>,
}

impl Library {
    fn of(image: &LoadedImage) -> Self {
        let segments = image.file.segments.iter().map(|segment| {
            let start = image.file.preferred_address.wrapping_add(segment.offset);
            (
                segment.name.clone(),
                start..start.wrapping_add(segment.size),
            )
        });
        Self {
            path: (image.host_path.canonicalize()).unwrap_or_else(|_| image.host_path.clone()),
            base: image.base,
            file_type: match image.file.kind {
                Kind::Executable => MH_EXECUTE,
                Kind::Dylib => MH_DYLIB,
                Kind::Bundle => MH_BUNDLE,
            },
            segments: segments.collect(),
        }
    }
}

pub struct Libraries {
    folder: PathBuf,
    images: Vec<(ImageId, Library)>,
    made_up: Vec<Library>,
    /// Where the stubs and the assembled code that have names end.
    named: [u64; 2],
}

impl Libraries {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            images: Vec::new(),
            made_up: Vec::new(),
            named: [STUBS.start, SYSTEM_CODE.start],
        }
    }

    /// The program first.
    pub fn all(&self) -> Vec<Library> {
        let images = self.images.iter().map(|(_, library)| library);
        images.chain(&self.made_up).cloned().collect()
    }

    pub fn lacks_system_code(&self, m: &Machine, pc: u64) -> bool {
        if pc < self.named[0] || self.made_up.len() >= MAX_EAGER_LIBRARIES {
            return false;
        }
        self.unnamed(m).iter().any(|range| range.contains(&pc))
    }

    pub fn images_have_changed(&self, m: &Machine) -> bool {
        let known = self.images.iter().map(|(id, _)| *id);
        !dyld::all_images(m).map(|image| image.id).eq(known)
    }

    fn unnamed(&self, m: &Machine) -> [Range<u64>; 2] {
        let [stubs, code] = m.system_code();
        [self.named[0]..stubs.end, self.named[1]..code.end]
    }

    /// Catches up with the guest, and gives whether anything changed.
    pub fn update(&mut self, m: &Machine) -> Result<bool> {
        let images_have_changed = self.images_have_changed(m);
        if images_have_changed {
            self.images = dyld::all_images(m)
                .map(|image| (image.id, Library::of(image)))
                .collect();
        }
        let [stubs, code] = self.unnamed(m);
        if stubs.is_empty() && code.is_empty() {
            return Ok(images_have_changed);
        }
        self.named = [stubs.end, code.end];
        let is_first = stubs.contains(&RETURN_TO_HOST);
        let code = describe_code(m, stubs, code);
        if !is_first {
            let name = format!("objemu.{}.dylib", self.made_up.len() - 1);
            return self.add(&name, MH_DYLIB, &code).map(|()| true);
        }
        // lldb takes an entry point only from a program or from dyld.
        let file_type = match dyld::main_image(m)?.file.entry {
            Some(_) => MH_DYLIB,
            None => MH_DYLINKER,
        };
        self.add("objemu.dylib", file_type, &code)?;
        let names = objc::function_names(m).chain(SOUGHT_IN_LIBOBJC);
        let runtime = made_up_code(named_function(0), names.map(String::from));
        self.add(LIBOBJC, MH_DYLIB, &[runtime]).map(|()| true)
    }

    fn add(&mut self, name: &str, file_type: u32, code: &[Code]) -> Result<()> {
        let mut table = Vec::new();
        for code in code {
            let addresses = code.start..code.start + code.bytes.len() as u64;
            if MADE_UP_CODE.contains(&code.start) {
                table.extend(unwind_tables::made_up_functions(addresses));
            } else if addresses.contains(&RETURN_TO_HOST) {
                table.extend(unwind_tables::call_from_host());
            }
        }
        let path = self.folder.join(name);
        let base = HEADERS + self.made_up.len() as u64 * PAGE_SIZE;
        let (bytes, segments) = symbol_file::write(base, file_type, code, &table);
        std::fs::write(&path, bytes).map_err(|error| {
            Stop::cannot_load(format!("cannot write {}: {error}", path.display()))
        })?;
        self.made_up.push(Library {
            path,
            base,
            file_type: MH_DYLIB,
            segments,
        });
        Ok(())
    }
}

fn made_up_code(start: u64, names: impl Iterator<Item = String>) -> Code {
    let starts = (start..).step_by(MADE_UP_FUNCTION_SIZE as usize);
    let symbols = Vec::from_iter(starts.zip(names));
    Code {
        segment: "__STEPS",
        start,
        bytes: NOP.repeat(symbols.len() * MADE_UP_FUNCTION_SIZE as usize / NOP.len()),
        symbols,
        is_private: true,
    }
}

/// The space after each name keeps a breakpoint on the function from stopping here as well.
fn host_bodies(m: &Machine, stubs: Range<u64>) -> Code {
    let names = stubs.clone().step_by(4).map(|stub| match stub {
        RETURN_TO_HOST => "<start>".to_owned(),
        _ => format!("{} ", printable(m.stub_name(stub).unwrap_or_default())),
    });
    made_up_code(host_body(stubs.start), names)
}

fn describe_code(m: &Machine, stubs: Range<u64>, assembled: Range<u64>) -> Vec<Code> {
    let code = |segment, range: &Range<u64>| Code {
        segment,
        start: range.start,
        bytes: (m.peek(range.start, range.end - range.start).unwrap_or(&[])).to_vec(),
        symbols: Vec::new(),
        is_private: false,
    };
    let mut calls = code("__STUBS", &stubs);
    let mut waits = Code {
        segment: "__WAITS",
        start: waiting_address(stubs.start),
        bytes: RET.repeat(calls.bytes.len() / 4),
        symbols: Vec::new(),
        is_private: false,
    };
    for stub in stubs.clone().step_by(4).filter(|&at| at != RETURN_TO_HOST) {
        let name = printable(m.stub_name(stub).unwrap_or_default());
        if m.is_probe(stub) {
            // A breakpoint on the function that it observes must not stop here as well.
            calls.symbols.push((stub, format!("<probe in {name}>")));
        } else if name == objc::THROW {
            calls.symbols.push((stub, format!("<call of {name}>")));
        } else {
            let waiting = format!("<waiting in {name}>");
            waits.symbols.push((waiting_address(stub), waiting));
            calls.symbols.push((stub, name.into_owned()));
        }
    }
    let mut gates = None;
    if stubs.contains(&RETURN_TO_HOST) {
        // A debugger looks up the instruction before a return address.
        calls.prepend(RET, "<call from host>");
        waits.symbols.push((WAITS, "<waiting>".to_owned()));
        waits.prepend(RET, "<preempted>");
        gates = Some(expressions::gates(m));
    }
    let mut functions = code("__CODE", &assembled);
    functions.symbols = (assembled.step_by(4))
        .filter_map(|at| m.assembled_function(at).filter(|found| found.1 == at))
        .map(|(name, start)| (start, name.to_owned()))
        .collect();
    let all = [calls, waits, functions, host_bodies(m, stubs)]
        .into_iter()
        .chain(gates);
    all.filter(|code| !code.bytes.is_empty()).collect()
}
