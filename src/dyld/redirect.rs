//! Sends the calls of a function, known by its C name, somewhere else.

use rustc_hash::FxHashMap;

use super::addresses::WrittenAddress;
use super::bind;
use super::detour::detour;
use super::images::images;
use super::kinds::is_code;
use super::lookup::find_anywhere;
use super::system::c_name;
use crate::machine::layout::is_user_code;
use crate::machine::{Machine, Result, Stop};

/// What imports of these names are bound to instead.
#[derive(Clone, Default)]
struct Redirected(FxHashMap<String, u64>);

pub(super) fn redirected(m: &Machine, name: &str) -> Option<u64> {
    m.state::<Redirected>()?.0.get(name).copied()
}

/// An image's function, exported or not, or else the system's. It may be named by its address.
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
    if let Some(written) = WrittenAddress::parse(name).filter(|_| in_image.is_none()) {
        return written.code(m).map(Some);
    }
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
