//! Builds, on the guest's stack, what objc4's functions are passed and objemu has no use for.

use goblin::mach::cputype::CPU_TYPE_ARM64;
use goblin::mach::header::{MH_DYLIB, MH_MAGIC_64};

use crate::dyld;
use crate::machine::{Machine, Result};
use crate::objc::Release;
use crate::objc::image::is_bundle;
use crate::objc::read_images::{LIBOBJC_CLASSES, LIBOBJC_PATH};
use crate::objc::runtime::runtime;

/// In place of an image's address.
pub const LIBOBJC: u64 = 0;

/// Room for a `header_info` of any release.
const HEADER_INFO_WORDS: usize = 12;

/// The numbers are positions among the words of a step.
#[derive(Clone, Copy)]
pub enum Argument {
    Word(usize),
    Is(u64),
    /// The words from here on.
    AddressOf(usize),
    /// Room for a result, or a table that objemu keeps outside the guest.
    Zeros,
    /// What an entry of this kind would begin with, for the first word.
    One(Entry),
    /// How many words there are from here on.
    Count(usize),
    /// An entry for each of those.
    Array(usize, Entry),
    /// As `Array`, after their count.
    CountedArray(usize, Entry),
    /// How many classes the images have.
    ClassCount,
}

/// Made from an address in an image.
#[derive(Clone, Copy)]
pub enum Entry {
    Path,
    MachHeader,
    /// `header_info *`.
    HeaderInfo,
    /// `dyld_image_info`.
    ImageInfo,
    /// `_dyld_objc_notify_mapped_info`.
    MappedInfo,
    /// `mapped_image_info`.
    MappedImage,
    /// `category_pair_t`.
    CategoryPair,
    /// `locstamped_category_t`.
    StampedCategory,
}

pub fn make(m: &mut Machine, list: &[Argument], words: &[u64]) -> Result<Vec<u64>> {
    list.iter().map(|&it| argument(m, it, words)).collect()
}

fn argument(m: &mut Machine, argument: Argument, words: &[u64]) -> Result<u64> {
    match argument {
        Argument::Word(index) => Ok(words[index]),
        Argument::Is(value) => Ok(value),
        Argument::AddressOf(from) => lend(m, &words[from..]),
        Argument::Zeros => lend(m, &[0; 4]),
        Argument::One(kind) => Ok(entry(m, kind, words[0])?[0]),
        Argument::Count(from) => Ok(words[from..].len() as u64),
        Argument::Array(from, kind) | Argument::CountedArray(from, kind) => {
            let is_counted = matches!(argument, Argument::CountedArray(..));
            let mut array = Vec::from_iter(is_counted.then_some(words[from..].len() as u64));
            for &address in &words[from..] {
                array.extend(entry(m, kind, address)?);
            }
            lend(m, &array)
        }
        Argument::ClassCount => {
            let count = |&address: &u64| match dyld::image_containing(m, address) {
                Some(image) => image.section("__objc_classlist").count() / 8,
                None => LIBOBJC_CLASSES.len(),
            };
            Ok(words.iter().map(count).sum::<usize>() as u64)
        }
    }
}

fn lend(m: &mut Machine, words: &[u64]) -> Result<u64> {
    m.lend_to_named_frame(bytemuck::cast_slice(words))
}

fn entry(m: &mut Machine, kind: Entry, address: u64) -> Result<Vec<u64>> {
    Ok(match kind {
        Entry::Path => vec![path(m, address)?],
        Entry::MachHeader => vec![mach_header(m, address)?],
        Entry::HeaderInfo => vec![header_info(m, address)?],
        Entry::ImageInfo => vec![mach_header(m, address)?, path(m, address)?, 0],
        Entry::MappedInfo => vec![mach_header(m, address)?, path(m, address)?, 0, 0],
        Entry::MappedImage => {
            let info = entry(m, Entry::MappedInfo, address)?;
            [vec![header_info(m, address)?], info].concat()
        }
        Entry::CategoryPair => {
            let image = dyld::image_containing(m, address);
            vec![address, image.is_some_and(|it| is_bundle(it)).into()]
        }
        Entry::StampedCategory => vec![address, header_info(m, address)?],
    })
}

fn path(m: &mut Machine, address: u64) -> Result<u64> {
    let path = dyld::image_containing(m, address).map_or(LIBOBJC_PATH, |image| &image.path);
    let text = format!("{path}\0");
    m.lend_to_named_frame(text.as_bytes())
}

/// libobjc's is made here, as making the one that dyld shows would move the guest's data.
fn mach_header(m: &mut Machine, address: u64) -> Result<u64> {
    if let Some(image) = dyld::image_containing(m, address) {
        return Ok(image.base);
    }
    let header = [MH_MAGIC_64, CPU_TYPE_ARM64, 0, MH_DYLIB, 0, 0, 0, 0];
    m.lend_to_named_frame(bytemuck::bytes_of(&header))
}

fn header_info(m: &mut Machine, address: u64) -> Result<u64> {
    let header = mach_header(m, address)?;
    let info = match dyld::image_containing(m, address) {
        Some(image) => image.section("__objc_imageinfo").start,
        None => lend(m, &[0])?,
    };
    if runtime(m).release == Release::V646 {
        let (next, path, is_loaded) = (0, path(m, address)?, 1);
        return lend(m, &[next, header, info, path, is_loaded]);
    }
    // Each field holds the distance from itself.
    let start = lend(m, &[0; HEADER_INFO_WORDS])?;
    let offsets = [header.wrapping_sub(start), info.wrapping_sub(start + 8)];
    m.mem.write(start, offsets).map(|()| start)
}
