//! Maps an image and everything that it depends on.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::images::{Entry, ImageId, Images, LoadedImage, Provider, entries, entry_mut, images};
use super::{bind, missing, search};
use crate::machine::layout::IMAGES;
use crate::machine::{Machine, Protection, Result, Stop};
use crate::macho::{Dependency, Image, Kind, MAX_FILE_SIZE, Segment};
use crate::trace::Event;

const MAX_IMAGES: usize = 1024;

/// Reads and checks a Mach-O file. The error names it.
pub fn read_image(path: &Path) -> Result<Image> {
    let refuse =
        |reason: &dyn std::fmt::Display| Stop::cannot_load(format!("{}: {reason}", path.display()));
    let metadata = std::fs::metadata(path).map_err(|error| refuse(&error))?;
    if !metadata.is_file() {
        return Err(refuse(&"not a regular file"));
    }
    if metadata.len() > MAX_FILE_SIZE {
        return Err(refuse(&format_args!(
            "larger than the limit of {} MB",
            MAX_FILE_SIZE >> 20
        )));
    }
    let bytes = std::fs::read(path).map_err(|error| refuse(&error))?;
    Image::parse(bytes).map_err(|error| refuse(&error))
}

/// Maps and binds `file` and its dependencies, and gives the new images in load order.
/// `host_path` is canonical.
pub fn load(
    m: &mut Machine,
    file: Image,
    host_path: PathBuf,
    loaded_by: Option<ImageId>,
) -> Result<Vec<Rc<LoadedImage>>> {
    let root = map(m, file, host_path, loaded_by)?;
    // As in dyld, an image's dependencies are all mapped before the first of theirs.
    let mut unvisited = vec![root];
    while let Some(id) = unvisited.pop() {
        let first_new = entries(m).len();
        let image = entries(m)[id.0].image.clone();
        for dependency in &image.file.dependencies {
            let provider = provide(m, &image, dependency)?;
            entry_mut(m, id).providers.push(provider);
        }
        unvisited.extend((first_new..entries(m).len()).rev().map(ImageId));
    }
    let loaded: Vec<_> = entries(m)[root.0..]
        .iter()
        .map(|entry| entry.image.clone())
        .collect();
    for image in &loaded {
        bind::apply_fixups(m, image)?;
        for segment in &image.file.segments {
            m.mem.pages.protect(
                image.base + segment.offset,
                segment.size,
                final_protection(segment),
            );
        }
    }
    Ok(loaded)
}

fn provide(m: &mut Machine, loader: &LoadedImage, dependency: &Dependency) -> Result<Provider> {
    if search::is_system_path(&dependency.path) {
        return Ok(Provider::System);
    }
    if let Some(image) =
        images(m).find(|image| image.file.install_name.as_ref() == Some(&dependency.path))
    {
        return Ok(Provider::Image(image.id));
    }
    let candidates = search::candidates(m, loader.id, &dependency.path);
    let Some(host_path) = candidates.iter().find_map(|path| path.canonicalize().ok()) else {
        if !dependency.weak {
            missing::note_library(m, loader, &dependency.path, &candidates);
        }
        return Ok(Provider::Missing);
    };
    if let Some(image) = images(m).find(|image| image.host_path == host_path) {
        return Ok(Provider::Image(image.id));
    }
    let file = read_image(&host_path)?;
    if file.kind != Kind::Dylib {
        return Err(Stop::cannot_load(format!(
            "{} needs {}, which is not a dylib",
            loader.name(),
            dependency.path
        )));
    }
    map(m, file, host_path, Some(loader.id)).map(Provider::Image)
}

fn map(
    m: &mut Machine,
    file: Image,
    host_path: PathBuf,
    loaded_by: Option<ImageId>,
) -> Result<ImageId> {
    let id = ImageId(entries(m).len());
    if images(m).count() >= MAX_IMAGES {
        return Err(Stop::cannot_load(format!("more than {MAX_IMAGES} images")));
    }
    let base = m
        .mem
        .pages
        .map_within(IMAGES, file.vm_size, Protection::empty())
        .ok_or_else(|| {
            let limit = (IMAGES.end - IMAGES.start) >> 20;
            Stop::cannot_load(format!(
                "{}: the images need more than {limit} MB",
                host_path.display()
            ))
        })?;
    for segment in &file.segments {
        m.mem
            .patch_bytes(base + segment.offset, &file.bytes[segment.file.clone()])?;
    }
    let program = images(m).next().map_or(&host_path, |main| &main.host_path);
    let path = search::guest_path(program.parent().unwrap_or(program), &host_path);
    let image = Rc::new(LoadedImage {
        id,
        file,
        base,
        path,
        host_path,
    });
    m.trace(|_| {
        Ok(Event::Map {
            image: image.name().to_owned(),
        })
    })?;
    m.state_mut::<Images>().entries.push(Entry {
        image,
        providers: Vec::new(),
        loaded_by,
        has_begun_initializing: false,
    });
    Ok(id)
}

fn final_protection(segment: &Segment) -> Protection {
    let mut protection = Protection::empty();
    protection.set(Protection::READ, segment.read || segment.execute);
    protection.set(
        Protection::WRITE,
        segment.write && !segment.read_only_after_fixups,
    );
    protection.set(Protection::EXECUTE, segment.execute);
    protection
}
