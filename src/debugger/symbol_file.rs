//! Writes a Mach-O library that gives a debugger the names of code which is in no file.

use std::ops::Range;

use goblin::mach::constants::S_ATTR_PURE_INSTRUCTIONS;
use goblin::mach::cputype::CPU_TYPE_ARM64;
use goblin::mach::header::MH_MAGIC_64;
use goblin::mach::load_command::{LC_SEGMENT_64, LC_SYMTAB};
use goblin::mach::symbols::{N_EXT, N_SECT};

use crate::machine::Protection;

/// Room for the header and the load commands.
const COMMANDS_END: usize = 1024;
/// A segment's command with one section.
const SEGMENT_COMMAND_SIZE: u32 = 72 + 80;
const SYMTAB_COMMAND_SIZE: u32 = 24;

/// A run of instructions, which becomes a segment.
pub struct Code {
    pub segment: &'static str,
    pub start: u64,
    pub bytes: Vec<u8>,
    pub symbols: Vec<(u64, String)>,
    /// An expression then prefers any other function of the same name.
    pub is_private: bool,
}

impl Code {
    pub fn prepend(&mut self, instruction: [u8; 4], name: &str) {
        self.start -= 4;
        self.bytes.splice(..0, instruction);
        self.symbols.push((self.start, name.to_owned()));
    }
}

#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn words(&mut self, words: &[u32]) {
        self.0.extend(words.iter().flat_map(|it| it.to_le_bytes()));
    }

    fn longs(&mut self, longs: &[u64]) {
        self.0.extend(longs.iter().flat_map(|it| it.to_le_bytes()));
    }

    fn name(&mut self, name: &str) {
        self.0.extend(format!("{name:\0<16}").bytes());
    }
}

struct Segment<'a> {
    name: &'static str,
    address: u64,
    /// What precedes the section, which only the segment with the header has.
    lead: usize,
    section: &'static str,
    flags: u32,
    contents: &'a [u8],
}

/// The file, and each segment's name and addresses. The header has a segment to itself at `base`.
pub fn write(
    base: u64,
    file_type: u32,
    code: &[Code],
    unwind_table: &[u8],
) -> (Vec<u8>, Vec<(String, Range<u64>)>) {
    let header = Segment {
        name: "__TEXT",
        address: base,
        lead: COMMANDS_END,
        section: "__eh_frame",
        flags: 0,
        contents: unwind_table,
    };
    let segments = code.iter().map(|code| Segment {
        name: code.segment,
        address: code.start,
        lead: 0,
        section: "__text",
        flags: S_ATTR_PURE_INSTRUCTIONS,
        contents: &code.bytes,
    });

    let count = 1 + code.len() as u32;
    let size = count * SEGMENT_COMMAND_SIZE + SYMTAB_COMMAND_SIZE;
    let mut commands = Bytes::default();
    commands.words(&[MH_MAGIC_64, CPU_TYPE_ARM64, 0, file_type]);
    commands.words(&[count + 1, size, 0, 0]);
    let mut file = Bytes::default();
    let mut ranges = Vec::new();
    for segment in std::iter::once(header).chain(segments) {
        let (offset, lead) = (file.0.len() as u64, segment.lead as u64);
        let size = lead + segment.contents.len() as u64;
        let protection = Protection::READ_EXECUTE.bits().into();
        commands.words(&[LC_SEGMENT_64, SEGMENT_COMMAND_SIZE]);
        commands.name(segment.name);
        commands.longs(&[segment.address, size, offset, size]);
        commands.words(&[protection, protection, 1, 0]);
        commands.name(segment.section);
        commands.name(segment.name);
        commands.longs(&[segment.address + lead, size - lead]);
        commands.words(&[(offset + lead) as u32, 2, 0, 0, segment.flags, 0, 0, 0]);
        file.0.resize(file.0.len() + segment.lead, 0);
        file.0.extend(segment.contents);
        let addresses = segment.address..segment.address + size;
        ranges.push((segment.name.to_owned(), addresses));
    }

    let symbols_at = file.0.len() as u32;
    let mut names = vec![0];
    let mut symbol_count = 0;
    // Sections count from 1, which is the header's.
    for (section, code) in (2..).zip(code) {
        for (address, name) in &code.symbols {
            let scope = if code.is_private { 0 } else { N_EXT };
            let kind = u32::from_le_bytes([N_SECT | scope, section, 0, 0]);
            file.words(&[names.len() as u32, kind]);
            file.longs(&[*address]);
            names.extend(format!("_{name}\0").bytes());
            symbol_count += 1;
        }
    }
    commands.words(&[LC_SYMTAB, SYMTAB_COMMAND_SIZE, symbols_at, symbol_count]);
    commands.words(&[file.0.len() as u32, names.len() as u32]);
    file.0.extend(names);
    file.0[..commands.0.len()].copy_from_slice(&commands.0);
    (file.0, ranges)
}
