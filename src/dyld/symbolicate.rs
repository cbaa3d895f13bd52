//! Finds the function that holds an address in an image.

use super::images::image_containing;
use super::system::c_name;
use crate::machine::Machine;

pub struct Place {
    /// `None` when the function's symbol was stripped.
    pub name: Option<String>,
    /// The function's address, or the image's when no function is known.
    pub start: u64,
}

pub fn symbolicate(m: &Machine, address: u64) -> Option<Place> {
    let image = image_containing(m, address)?;
    let (file, offset) = (&image.file, address - image.base);
    let symbol = file.symbols[..file
        .symbols
        .partition_point(|symbol| symbol.offset <= offset)]
        .last();
    let function = file.function_starts[..file
        .function_starts
        .partition_point(|&start| start <= offset)]
        .last();
    let start = symbol
        .map(|symbol| symbol.offset)
        .max(function.copied())
        .unwrap_or(0);
    let name = symbol
        .filter(|symbol| symbol.offset == start)
        .map(|symbol| c_name(&symbol.name).to_owned());
    Some(Place {
        name,
        start: image.base + start,
    })
}
