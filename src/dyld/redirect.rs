//! Sends the calls of a function, known by its C name, somewhere else.

use rustc_hash::FxHashMap;

use super::bind;
use super::images::images;
use super::kinds::is_code;
use super::lookup::find_anywhere;
use super::system::c_name;
use crate::machine::layout::{IMAGES, PAGE_SIZE, is_user_code};
use crate::machine::{Machine, Protection, Result, Stop};

/// How far `b` reaches.
const BRANCH_RANGE: u64 = 128 << 20;
const B: u32 = 0x1400_0000;
const BR_X16: u32 = 0xd61f_0200;
const X16: u32 = 16;

/// What imports of these names are bound to instead.
#[derive(Clone, Default)]
struct Redirected(FxHashMap<String, u64>);

pub(super) fn redirected(m: &Machine, name: &str) -> Option<u64> {
    m.state::<Redirected>()?.0.get(name).copied()
}

/// An image's function, exported or not, or else the system's.
pub fn find_function(m: &mut Machine, name: &str) -> Result<Option<u64>> {
    if let Some(address) = redirected(m, name) {
        return Ok(Some(address));
    }
    let symbol = format!("_{name}");
    let in_image = images(m).find_map(|image| {
        let found = image
            .file
            .symbols
            .iter()
            .find(|found| found.name == symbol)?;
        Some(image.base + found.offset)
    });
    if in_image.is_none() && find_anywhere(m, &symbol).is_none() {
        super::system_images::map_for_symbol(m, &symbol)?;
    }
    match in_image {
        Some(address) => Ok(Some(address)),
        None => find_anywhere(m, &symbol)
            .map(|found| found.address(m, &symbol))
            .transpose(),
    }
}

/// Gives an address at which the function still does what it did, unless it is missing.
pub fn redirect_function(m: &mut Machine, name: &str, target: u64) -> Result<Option<u64>> {
    let original = find_function(m, name)?;
    if let Some(address) = original {
        if !is_code(m, address) {
            return Err(Stop::usage(format!("{name} is not a function")));
        }
        if is_user_code(address) {
            return detour(m, name, address, target).map(Some);
        }
    }
    redirect_imports(m, name, target).map(|()| original)
}

/// Makes every import of this name, and `dlsym`, give `address`.
pub fn redirect_imports(m: &mut Machine, name: &str, address: u64) -> Result<()> {
    (m.state_mut::<Redirected>().0).insert(name.to_owned(), address);
    bind::rebind(m, |import| c_name(import) == name, address)
}

/// Calls within an image go through no pointer, so the function's first instruction becomes a
/// branch to a nearby page. That page also holds the displaced instruction.
fn detour(m: &mut Machine, name: &str, function: u64, target: u64) -> Result<u64> {
    let refused = |why: &str| Stop::unimplemented(format!("hooking {name}, {why}"));
    let displaced = relocate(m.mem.read(function)?, function)
        .ok_or_else(|| refused("whose first instruction cannot be moved"))?;
    let near = function & !(PAGE_SIZE - 1);
    let reach = near
        .saturating_sub(BRANCH_RANGE - PAGE_SIZE)
        .max(IMAGES.start)..(near + BRANCH_RANGE).min(IMAGES.end);
    let page = m
        .mem
        .pages
        .map_within(reach, PAGE_SIZE, Protection::READ_EXECUTE);
    let page = page.ok_or_else(|| refused("near which no page is free"))?;
    let entry = jump(target);
    let original = page + 4 * entry.len() as u64;
    m.mem.patch_bytes(
        page,
        bytemuck::cast_slice(&[entry, displaced, jump(function + 4)].concat()),
    )?;
    m.mem.patch(
        function,
        B | (page.wrapping_sub(function) >> 2) as u32 & 0x03ff_ffff,
    )?;
    Ok(original)
}

/// `ldr register, value`, with the value in line.
fn load(register: u32, value: u64) -> Vec<u32> {
    vec![
        0x5800_0040 | register,
        B | 3,
        value as u32,
        (value >> 32) as u32,
    ]
}

fn jump(target: u64) -> Vec<u32> {
    [load(X16, target), vec![BR_X16]].concat()
}

/// Code that does anywhere what `word` does at `pc`.
fn relocate(word: u32, pc: u64) -> Option<Vec<u32>> {
    let field =
        |shift: u32, bits: u32| i64::from((word << (32 - shift - bits)) as i32 >> (32 - bits));
    let conditional = |bits: u32| {
        // When taken it skips the next branch, which otherwise skips the jump.
        let taken = jump(pc.wrapping_add_signed(field(5, bits) << 2));
        let test = word & !(((1 << bits) - 1) << 5) | 2 << 5;
        [vec![test, B | (taken.len() as u32 + 1)], taken].concat()
    };
    let offset = field(5, 19) << 2 | i64::from(word >> 29 & 3);
    Some(match word {
        _ if word & 0x9f00_0000 == 0x1000_0000 => load(word & 31, pc.wrapping_add_signed(offset)),
        _ if word & 0x9f00_0000 == 0x9000_0000 => {
            load(word & 31, (pc & !0xfff).wrapping_add_signed(offset << 12))
        }
        _ if word & 0xfc00_0000 == B => jump(pc.wrapping_add_signed(field(0, 26) << 2)),
        _ if word & 0x7e00_0000 == 0x3400_0000 || word >> 24 == 0x54 => conditional(19),
        _ if word & 0x7e00_0000 == 0x3600_0000 => conditional(14),
        // `bl`, and loads of a literal.
        _ if word & 0xfc00_0000 == 0x9400_0000 || word & 0x3b00_0000 == 0x1800_0000 => return None,
        _ => vec![word],
    })
}
