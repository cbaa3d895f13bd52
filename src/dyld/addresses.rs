//! Addresses as a disassembler shows them: `sub_4F20`, `FUN_00004f20`, `0x4f20`, `Kit!sub_4f20`.

use std::rc::Rc;

use super::images::{LoadedImage, all_images, image_containing, main_image};
use super::kinds::is_code;
use super::symbolicate::symbolicate;
use crate::machine::{Machine, Result, Stop};

pub struct WrittenAddress<'a> {
    text: &'a str,
    /// `None` for the main image.
    pub image: Option<&'a str>,
    pub address: u64,
    names_a_function: bool,
}

impl<'a> WrittenAddress<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (image, name) = match text.rsplit_once('!') {
            Some((image, name)) => (Some(image.trim()), name),
            None => (None, text),
        };
        let name = name.trim().to_ascii_lowercase();
        let (prefix, digits) = ["sub_", "fun_", "loc_", "lab_", "0x"]
            .into_iter()
            .find_map(|prefix| Some((prefix, name.strip_prefix(prefix)?)))?;
        Some(Self {
            text,
            image,
            address: u64::from_str_radix(digits, 16).ok()?,
            names_a_function: matches!(prefix, "sub_" | "fun_"),
        })
    }

    fn image(&self, m: &Machine) -> Result<Rc<LoadedImage>> {
        let Some(name) = self.image else {
            return main_image(m);
        };
        let is_meant = |image: &&Rc<LoadedImage>| {
            let stem = image.name().strip_suffix(".dylib").unwrap_or_default();
            [image.name(), stem]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name))
        };
        let found = all_images(m).find(is_meant).cloned();
        found.ok_or_else(|| Stop::usage(format!("no image is named {name}")))
    }

    /// Where it lies in the running guest. An offset from the image's start will do as well, and so
    /// will an address that the guest has given.
    pub fn resolve(&self, m: &Machine) -> Result<u64> {
        let image = self.image(m)?;
        let slid = self.address.wrapping_add(image.slide());
        let offset = image.base.wrapping_add(self.address);
        let live =
            (self.image.is_none() && m.peek(self.address, 1).is_some()).then_some(self.address);
        let found = [slid, offset].into_iter().find(|&it| image.contains(it));
        found.or(live).ok_or_else(|| {
            let start = image.file.preferred_address;
            Stop::usage(format!(
                "{} is outside {}, which spans {start:#x} to {:#x}",
                self.text,
                image.name(),
                start.wrapping_add(image.file.vm_size)
            ))
        })
    }

    /// Like [`Self::resolve`], for an instruction.
    pub fn code(&self, m: &Machine) -> Result<u64> {
        let address = self.resolve(m)?;
        if !address.is_multiple_of(4) || !is_code(m, address) {
            return Err(Stop::usage(format!("no instruction lies at {}", self.text)));
        }
        match symbolicate(m, address) {
            Some(place) if self.names_a_function && !is_function_start(m, address) => {
                let shown = self.address.wrapping_sub(address - place.start);
                let name = place.name.unwrap_or_else(|| format!("sub_{shown:x}"));
                Err(Stop::usage(format!(
                    "{} is inside {name}; write {:#x} if that instruction is meant",
                    self.text, self.address
                )))
            }
            _ => Ok(address),
        }
    }
}

/// Where an image does not list its functions, or has its stubs, any address may be one.
pub fn is_function_start(m: &Machine, address: u64) -> bool {
    let is_listed = image_containing(m, address).is_some_and(|image| {
        !image.file.function_starts.is_empty() && image.section("__text").contains(&address)
    });
    !is_listed || symbolicate(m, address).is_some_and(|place| place.start == address)
}
