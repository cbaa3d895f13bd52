//! Reads the header and the load commands.

use goblin::mach::header::{self, Header64, SIZEOF_HEADER_64};
use goblin::mach::load_command::{self as lc, Section64, SegmentCommand64, SymtabCommand};
use object::LittleEndian;
use object::macho::{self, DyldInfoCommand, LinkeditDataCommand};
use scroll::ctx::TryFromCtx;
use scroll::{Endian, LE, Pread};

use super::names::{lossy, until_nul};
use super::slice::Architecture;
use super::{Dependency, Error, Kind, Platform};

const TABLE: &str = "load commands";

/// What the load commands say. Addresses and table positions are not checked yet.
pub struct Commands<'a> {
    pub kind: Kind,
    pub arm64e: bool,
    pub header_flags: u32,
    pub platform: Option<Platform>,
    pub min_os: u32,
    pub sdk: u32,
    pub install_name: Option<String>,
    pub dependencies: Vec<Dependency>,
    pub rpaths: Vec<String>,
    pub entry: Option<u64>,
    pub stack_size: u64,
    pub segments: Vec<(SegmentCommand64, Vec<Section64>)>,
    pub symbol_table: Option<SymtabCommand>,
    pub dyld_info: Option<&'a DyldInfoCommand<LittleEndian>>,
    pub chained_fixups: Option<&'a LinkeditDataCommand<LittleEndian>>,
    pub export_trie: Option<&'a LinkeditDataCommand<LittleEndian>>,
    pub function_starts: Option<&'a LinkeditDataCommand<LittleEndian>>,
}

impl<'a> Commands<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let header: Header64 = read(bytes, 0).map_err(|_| Error::Truncated("header"))?;
        let mut commands = Commands::from_header(&header)?;
        let mut rest = bytes[SIZEOF_HEADER_64..]
            .get(..header.sizeofcmds as usize)
            .ok_or(Error::Truncated(TABLE))?;
        for _ in 0..header.ncmds {
            let lc::LoadCommandHeader { cmd, cmdsize } = read(rest, 0)?;
            let (command, after) = rest
                .split_at_checked(cmdsize as usize)
                .filter(|(command, _)| command.len() >= size_of::<lc::LoadCommandHeader>())
                .ok_or_else(|| Error::corrupt(TABLE, "a command has an impossible size"))?;
            commands.add(cmd, command)?;
            rest = after;
        }
        Ok(commands)
    }

    fn from_header(header: &Header64) -> Result<Self, Error> {
        let kind = match header.filetype {
            header::MH_EXECUTE => Kind::Executable,
            header::MH_DYLIB => Kind::Dylib,
            header::MH_BUNDLE => Kind::Bundle,
            header::MH_OBJECT => return Err(Error::ObjectFile),
            header::MH_DSYM => return Err(Error::DebugSymbols),
            other => return Err(Error::OtherFileType(other)),
        };
        if header.flags & macho::MH_DYLIB_IN_CACHE.0 != 0 {
            return Err(Error::FromSharedCache);
        }
        let architecture = Architecture {
            cpu_type: header.cputype,
            cpu_subtype: header.cpusubtype,
        };
        Ok(Commands {
            kind,
            arm64e: architecture.is_arm64e(),
            header_flags: header.flags,
            platform: None,
            min_os: 0,
            sdk: 0,
            install_name: None,
            dependencies: Vec::new(),
            rpaths: Vec::new(),
            entry: None,
            stack_size: 0,
            segments: Vec::new(),
            symbol_table: None,
            dyld_info: None,
            chained_fixups: None,
            export_trie: None,
            function_starts: None,
        })
    }

    fn add(&mut self, cmd: u32, command: &'a [u8]) -> Result<(), Error> {
        match cmd {
            lc::LC_SEGMENT_64 => self.segments.push(segment(command)?),
            lc::LC_LOAD_DYLIB
            | lc::LC_LOAD_WEAK_DYLIB
            | lc::LC_REEXPORT_DYLIB
            | lc::LC_LOAD_UPWARD_DYLIB => self.dependencies.push(dependency(command)?),
            lc::LC_ID_DYLIB => self.install_name = Some(dependency(command)?.path),
            lc::LC_RPATH => {
                let rpath: lc::RpathCommand = read(command, 0)?;
                self.rpaths.push(path(command, rpath.path)?);
            }
            lc::LC_MAIN => {
                let main: lc::EntryPointCommand = read(command, 0)?;
                self.entry = Some(main.entryoff);
                self.stack_size = main.stacksize;
            }
            lc::LC_BUILD_VERSION => {
                let build: lc::BuildVersionCommand = read(command, 0)?;
                self.set_platform(
                    Platform::from_number(build.platform),
                    build.minos,
                    build.sdk,
                );
            }
            lc::LC_VERSION_MIN_MACOSX => self.set_old_platform(Platform::MacOs, command)?,
            lc::LC_VERSION_MIN_IPHONEOS => self.set_old_platform(Platform::Ios, command)?,
            lc::LC_VERSION_MIN_TVOS => self.set_old_platform(Platform::TvOs, command)?,
            lc::LC_VERSION_MIN_WATCHOS => self.set_old_platform(Platform::WatchOs, command)?,
            lc::LC_ENCRYPTION_INFO | lc::LC_ENCRYPTION_INFO_64 => {
                // The 64-bit command only adds padding.
                let encryption: lc::EncryptionInfoCommand32 = read(command, 0)?;
                if encryption.cryptid != 0 {
                    return Err(Error::Encrypted(encryption.cryptid));
                }
            }
            lc::LC_DYSYMTAB => {
                let tables: lc::DysymtabCommand = read(command, 0)?;
                if tables.nextrel != 0 || tables.nlocrel != 0 {
                    return Err(Error::Unsupported("classic relocations".into()));
                }
            }
            lc::LC_SYMTAB => self.symbol_table = Some(read(command, 0)?),
            lc::LC_DYLD_INFO | lc::LC_DYLD_INFO_ONLY => self.dyld_info = Some(view(command)?),
            lc::LC_DYLD_CHAINED_FIXUPS => self.chained_fixups = Some(view(command)?),
            lc::LC_DYLD_EXPORTS_TRIE => self.export_trie = Some(view(command)?),
            lc::LC_FUNCTION_STARTS => self.function_starts = Some(view(command)?),
            _ if cmd & lc::LC_REQ_DYLD != 0 => {
                return Err(Error::Unsupported(format!(
                    "the required load command {cmd:#x}"
                )));
            }
            _ => {}
        }
        Ok(())
    }

    fn set_platform(&mut self, platform: Platform, min_os: u32, sdk: u32) {
        // A library for both macOS and Mac Catalyst has two commands, and counts as macOS.
        if self.platform.is_none() || platform == Platform::MacOs {
            (self.platform, self.min_os, self.sdk) = (Some(platform), min_os, sdk);
        }
    }

    fn set_old_platform(&mut self, platform: Platform, command: &[u8]) -> Result<(), Error> {
        let minimum: lc::VersionMinCommand = read(command, 0)?;
        self.set_platform(platform, minimum.version, minimum.sdk);
        Ok(())
    }
}

fn segment(command: &[u8]) -> Result<(SegmentCommand64, Vec<Section64>), Error> {
    let segment: SegmentCommand64 = read(command, 0)?;
    let sections = (lc::SIZEOF_SEGMENT_COMMAND_64..)
        .step_by(lc::SIZEOF_SECTION_64)
        .take(segment.nsects as usize)
        .map(|at| read(command, at))
        .collect::<Result<_, _>>()?;
    Ok((segment, sections))
}

fn dependency(command: &[u8]) -> Result<Dependency, Error> {
    const FLAGS_AT: usize = 24;
    const PATH_AFTER_FLAGS: u32 = 28;
    let lc::DylibCommand { cmd, dylib, .. } = read(command, 0)?;
    // Since Xcode 16, a marker in place of the timestamp announces a word of flags.
    let has_flags = dylib.timestamp == macho::DYLIB_USE_MARKER && dylib.name == PATH_AFTER_FLAGS;
    let flags: u32 = if has_flags {
        read(command, FLAGS_AT)?
    } else {
        0
    };
    Ok(Dependency {
        path: path(command, dylib.name)?,
        weak: cmd == lc::LC_LOAD_WEAK_DYLIB || flags & macho::DYLIB_USE_WEAK_LINK.0 != 0,
        reexport: cmd == lc::LC_REEXPORT_DYLIB || flags & macho::DYLIB_USE_REEXPORT.0 != 0,
        upward: cmd == lc::LC_LOAD_UPWARD_DYLIB || flags & macho::DYLIB_USE_UPWARD.0 != 0,
    })
}

fn path(command: &[u8], at: u32) -> Result<String, Error> {
    match command.get(at as usize..) {
        Some(text) if text.contains(&0) => Ok(lossy(until_nul(text))),
        _ => Err(Error::corrupt(TABLE, "a path runs out of its command")),
    }
}

/// Copies out one of goblin's layouts.
fn read<'a, T: TryFromCtx<'a, Endian>>(bytes: &'a [u8], at: usize) -> Result<T, Error>
where
    T::Error: From<scroll::Error>,
{
    bytes.pread_with(at, LE).map_err(|_| too_short())
}

/// Borrows one of `object`'s layouts.
fn view<T: object::Pod>(command: &[u8]) -> Result<&T, Error> {
    object::from_bytes(command)
        .map(|(layout, _)| layout)
        .map_err(|()| too_short())
}

fn too_short() -> Error {
    Error::corrupt(TABLE, "a command is too short for its contents")
}
