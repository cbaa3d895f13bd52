//! Makes test inputs: with clang and lld, or byte by byte for what they cannot produce.

use std::process::Command;

use goblin::mach::load_command as lc;

pub const ARM64: u32 = 0x0100_000c;
pub const X86_64: u32 = 0x0100_0007;
pub const BASE: u64 = 0x1_0000_0000;
/// The offset of an assembled image's `__DATA`.
pub const DATA: u64 = 0x4000;

const STUB: &str = "--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos ]
install-name: /usr/lib/libSystem.B.dylib
exports:
  - targets: [ arm64-macos ]
    symbols: [ _puts, _table, _optional, __tlv_bootstrap, dyld_stub_binder ]
...
";

/// Compiles C and links it against a small libSystem.
pub fn link(source: &str, linker_flags: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.c"), source).unwrap();
    std::fs::write(folder.path().join("system.tbd"), STUB).unwrap();
    let run = |tool: &str, arguments: &str| {
        let path = (15..=30)
            .rev()
            .find_map(|version| which::which(format!("{tool}-{version}")).ok())
            .unwrap_or_else(|| which::which(tool).expect(tool));
        let output = Command::new(path)
            .args(arguments.split_whitespace())
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    };
    run("clang", "-target arm64-apple-macos13 -nostdinc -g -c a.c");
    run(
        "ld64.lld",
        &format!("-arch arm64 -platform_version macos 13.0 14.2 a.o system.tbd {linker_flags}"),
    );
    std::fs::read(folder.path().join("a.out")).unwrap()
}

pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn quads(quads: &[u64]) -> Vec<u8> {
    quads.iter().flat_map(|quad| quad.to_le_bytes()).collect()
}

pub fn universal(wide: bool, slices: &[Vec<u8>]) -> Vec<u8> {
    let mut header = vec![0xcafe_babe + u32::from(wide), slices.len() as u32];
    let mut body = Vec::new();
    for slice in slices {
        let word = |at: usize| u32::from_le_bytes(slice[at..at + 4].try_into().unwrap());
        let (offset, size) = (0x100 + body.len() as u32, slice.len() as u32);
        header.extend([word(4), word(8)]);
        header.extend(if wide {
            vec![0, offset, 0, size, 0, 0]
        } else {
            vec![offset, size, 0]
        });
        body.extend(slice);
    }
    let mut file: Vec<u8> = header.iter().flat_map(|word| word.to_be_bytes()).collect();
    file.resize(0x100, 0);
    [file, body].concat()
}

/// A dylib with `__TEXT` (segment 0), `__DATA` (segment 1) and one dependency.
pub struct Assembler {
    commands: Vec<Vec<u8>>,
    contents: Vec<u8>,
}

/// The tables of `LC_DYLD_INFO`, in its order.
#[derive(Clone, Copy)]
pub enum Table {
    Rebase,
    Bind,
    WeakBind,
    LazyBind,
    Export,
}

impl Assembler {
    const TEXT_SIZE: u64 = 0x200;

    pub fn new(data: &[u64]) -> Self {
        let contents = quads(data);
        let data_size = contents.len() as u64;
        Assembler {
            commands: Vec::new(),
            contents,
        }
        .segment("__TEXT", [BASE, 0x4000, 0, Self::TEXT_SIZE], 5)
        .segment(
            "__DATA",
            [BASE + DATA, 0x4000, Self::TEXT_SIZE, data_size],
            3,
        )
        .command(
            lc::LC_LOAD_DYLIB,
            &[&words(&[24, 0, 0, 0]), &b"/libA\0\0\0"[..]].concat(),
        )
    }

    pub fn command(mut self, cmd: u32, body: &[u8]) -> Self {
        self.commands
            .push([&words(&[cmd, 8 + body.len() as u32]), body].concat());
        self
    }

    /// `place` is the address and size in memory, then in the file.
    pub fn segment(self, name: &str, place: [u64; 4], protection: u32) -> Self {
        let name = format!("{name:\0<16}").into_bytes();
        let body = [name, quads(&place), words(&[protection, protection, 0, 0])];
        self.command(lc::LC_SEGMENT_64, &body.concat())
    }

    /// Adds a table to the file, and returns its offset and size.
    fn append(&mut self, table: &[u8]) -> [u32; 2] {
        let offset = Self::TEXT_SIZE as usize + self.contents.len();
        self.contents.extend(table);
        [offset as u32, table.len() as u32]
    }

    pub fn dyld_info(mut self, table: Table, opcodes: &[u8]) -> Self {
        let mut places = [[0; 2]; 5];
        places[table as usize] = self.append(opcodes);
        self.command(lc::LC_DYLD_INFO_ONLY, &words(places.as_flattened()))
    }

    pub fn symbols(mut self, entries: &[u8], strings: &[u8]) -> Self {
        let [offset, size] = self.append(entries);
        let places = [[offset, size / 16], self.append(strings)];
        self.command(lc::LC_SYMTAB, &words(places.as_flattened()))
    }

    /// One chain from the start of `__DATA`. `imports` is in the format `import_format`.
    pub fn chained(
        mut self,
        pointer_format: u32,
        import_format: u32,
        imports: &[u32],
        names: &[u8],
    ) -> Self {
        let count = imports.len() as u32 >> (import_format - 1);
        let names_at = 64 + 4 * imports.len() as u32;
        let header = words(&[0, 28, 64, names_at, count, import_format, 0]);
        let starts = words(&[
            2,
            0,
            12,
            24,
            0x4000 | pointer_format << 16,
            DATA as u32,
            0,
            0,
            1,
        ]);
        let place = self.append(&[&header, &starts, &words(imports), names].concat());
        self.command(lc::LC_DYLD_CHAINED_FIXUPS, &words(&place))
    }

    pub fn finish(self) -> Vec<u8> {
        let commands = self.commands.concat();
        let (count, size) = (self.commands.len() as u32, commands.len() as u32);
        let mut file = [
            words(&[0xfeed_facf, ARM64, 0, 6, count, size, 0, 0]),
            commands,
        ]
        .concat();
        assert!(file.len() <= Self::TEXT_SIZE as usize);
        file.resize(Self::TEXT_SIZE as usize, 0);
        [file, self.contents].concat()
    }
}

/// The smallest image, with words of its header replaced: (index, value).
pub fn with_header(changes: &[(usize, u32)]) -> Vec<u8> {
    let mut file = Assembler::new(&[]).finish();
    for &(index, value) in changes {
        file[4 * index..][..4].copy_from_slice(&value.to_le_bytes());
    }
    file
}
