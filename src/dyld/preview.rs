//! What a launch will do, for tools that run no guest code.

use rustc_hash::FxHashSet;

use super::bind;
use super::images::{ImageId, LoadedImage, Provider, entry};
use super::launch::roots;
use crate::machine::Machine;
use crate::macho::{Import, Library};

/// The order in which the images' +load methods and initializers will run.
pub fn initialization_order(m: &Machine) -> Vec<ImageId> {
    let mut walk = Walk::default();
    for root in roots(m) {
        walk.upward = vec![root];
        let mut next = 0;
        while let Some(&id) = walk.upward.get(next) {
            walk.visit(m, id);
            next += 1;
        }
    }
    walk.order
}

#[derive(Default)]
struct Walk {
    begun: FxHashSet<ImageId>,
    upward: Vec<ImageId>,
    order: Vec<ImageId>,
}

impl Walk {
    /// The limit on images bounds the recursion.
    fn visit(&mut self, m: &Machine, id: ImageId) {
        let Some(entry) = entry(m, id).filter(|_| self.begun.insert(id)) else {
            return;
        };
        for (dependency, provider) in entry.image.file.dependencies.iter().zip(&entry.providers) {
            match *provider {
                Provider::Image(child) if dependency.upward => self.upward.push(child),
                Provider::Image(child) => self.visit(m, child),
                Provider::System | Provider::Missing => {}
            }
        }
        self.order.push(id);
    }
}

/// The imports that nothing defines, weak ones included.
pub fn unresolved_imports<'a>(
    m: &Machine,
    image: &'a LoadedImage,
) -> impl Iterator<Item = &'a Import> {
    image.file.imports.iter().filter(move |import| {
        // With opcodes, such an entry only offers to replace a pointer that is already set.
        let is_optional = import.library == Library::WeakLookup && !image.file.has_chained_fixups;
        !is_optional && bind::find(m, image, import).is_none()
    })
}
