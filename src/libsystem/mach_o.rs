//! `<mach-o/dyld.h>` and `<mach-o/getsect.h>`.

use super::statics::interned;
use crate::dyld::{self, Change, Exports, Header, LoadedImage};
use crate::machine::layout::strip_signature;
use crate::machine::{CStr, Machine, Ptr, Result, Stop};
use crate::macho::Platform;

/// In place of a platform, it makes the version a date that stands for one release of each.
const VERSION_SET: u32 = u32::MAX;

pub fn exports(e: &mut Exports) {
    e.function("_dyld_image_count", |m: &mut Machine| {
        Ok(dyld::headers(m)?.len() as u32)
    });
    e.function("_dyld_get_image_header", |m: &mut Machine, index: u32| {
        Ok(header_at(m, index)?.map_or(0, |header| header.address))
    });
    e.function(
        "_dyld_get_image_vmaddr_slide",
        |m: &mut Machine, index: u32| Ok(header_at(m, index)?.map_or(0, |header| header.slide)),
    );
    e.function("_dyld_get_image_name", |m: &mut Machine, index: u32| {
        let header = header_at(m, index)?;
        path_of(m, header)
    });
    e.function(
        "dyld_image_header_containing_address",
        |m: &mut Machine, address: u64| {
            Ok(header_containing(m, address)?.map_or(0, |header| header.address))
        },
    );
    e.function(
        "dyld_image_path_containing_address",
        |m: &mut Machine, address: u64| {
            let header = header_containing(m, address)?;
            path_of(m, header)
        },
    );
    e.function(
        "_dyld_register_func_for_add_image",
        |m: &mut Machine, function: u64| dyld::observe(m, Change::Added, function),
    );
    e.function(
        "_dyld_register_func_for_remove_image",
        |m: &mut Machine, function: u64| dyld::observe(m, Change::Removed, function),
    );
    for name in ["_NSGetMachExecuteHeader", "_dyld_get_prog_image_header"] {
        e.function(name, |m: &mut Machine| Ok(dyld::main_image(m)?.base));
    }
    e.function("_NSGetExecutablePath", executable_path);
    e.function("dyld_get_active_platform", |m: &mut Machine| {
        Ok(dyld::main_image(m)?.file.platform.number())
    });
    e.function("dyld_get_program_sdk_version", |m: &mut Machine| {
        Ok(dyld::main_image(m)?.file.sdk)
    });
    e.function("dyld_program_sdk_at_least", sdk_at_least);
    e.function("getsectiondata", section_data);
    e.function("getsegmentdata", segment_data);
}

fn header_at(m: &mut Machine, index: u32) -> Result<Option<Header>> {
    Ok(dyld::headers(m)?.into_iter().nth(index as usize))
}

fn header_containing(m: &mut Machine, address: u64) -> Result<Option<Header>> {
    Ok(dyld::owner_of(m, strip_signature(address))?.map(|owner| owner.header))
}

fn path_of(m: &mut Machine, header: Option<Header>) -> Result<CStr> {
    header.map_or(Ok(CStr::NULL), |header| interned(m, &header.path))
}

fn executable_path(m: &mut Machine, buffer: u64, capacity: Ptr<u32>) -> Result<i32> {
    let program = dyld::main_image(m)?;
    let needed = program.path.len() as u32 + 1;
    if capacity.read(m)? < needed {
        return capacity.write(m, needed).map(|()| -1);
    }
    m.mem
        .write_c_str(buffer, program.path.as_bytes())
        .map(|()| 0)
}

/// `build_version` is a `dyld_build_version_t`: the platform, then the version.
fn sdk_at_least(m: &mut Machine, build_version: u64) -> Result<bool> {
    let (platform, version) = (build_version as u32, (build_version >> 32) as u32);
    let program = &dyld::main_image(m)?.file;
    let base = base_platform(program.platform);
    if platform == VERSION_SET {
        return Ok(program.sdk >= autumn_release(base, version)?);
    }
    Ok([program.platform.number(), base.number()].contains(&platform) && program.sdk >= version)
}

fn base_platform(platform: Platform) -> Platform {
    match platform {
        Platform::IosSimulator | Platform::MacCatalyst => Platform::Ios,
        Platform::TvOsSimulator => Platform::TvOs,
        Platform::WatchOsSimulator => Platform::WatchOs,
        Platform::VisionOsSimulator => Platform::VisionOs,
        other => other,
    }
}

/// The version that a platform had in the autumn of `date`'s year.
fn autumn_release(platform: Platform, date: u32) -> Result<u32> {
    let (year, month) = (date >> 16, date >> 8 & 0xff);
    if month != 9 {
        return Err(Stop::unimplemented(
            "dyld_program_sdk_at_least with a version set other than an autumn's",
        ));
    }
    let major = |first_year: u32| year.saturating_sub(first_year) << 16;
    Ok(match platform {
        _ if year >= 2025 => major(1999),
        Platform::MacOs if year <= 2020 => 10 << 16 | year.saturating_sub(2004) << 8,
        Platform::MacOs => major(2009),
        Platform::WatchOs => major(2013),
        Platform::VisionOs => major(2022),
        _ => major(2006),
    })
}

fn section_data(
    m: &mut Machine,
    header: u64,
    segment: CStr,
    section: CStr,
    size: Ptr<u64>,
) -> Result<u64> {
    let (segment, section) = (segment.text(m)?, section.text(m)?);
    part_of(m, header, size, |image| {
        let mut sections = image.file.sections.iter();
        let found = sections.find(|found| found.segment == segment && found.name == section)?;
        Some((found.offset, found.size))
    })
}

fn segment_data(m: &mut Machine, header: u64, segment: CStr, size: Ptr<u64>) -> Result<u64> {
    let segment = segment.text(m)?;
    part_of(m, header, size, |image| {
        let found = image
            .file
            .segments
            .iter()
            .find(|found| found.name == segment)?;
        Some((found.offset, found.size))
    })
}

/// `find` gives an offset and a size. The system libraries have no parts.
fn part_of(
    m: &mut Machine,
    header: u64,
    size: Ptr<u64>,
    find: impl FnOnce(&LoadedImage) -> Option<(u64, u64)>,
) -> Result<u64> {
    let found = dyld::images(m)
        .find(|image| image.base == header)
        .and_then(|image| find(image));
    size.write(m, found.map_or(0, |(_, size)| size))?;
    Ok(found.map_or(0, |(offset, _)| header + offset))
}
