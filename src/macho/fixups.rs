//! Collects and checks fixups, whichever table they come from.

use indexmap::IndexSet;
use object::macho::{self, BindDylib};

use super::layout::Layout;
use super::names::NameBudget;
use super::{Fixup, Import, Library, PointerAuth, Segment, Target};

pub const POINTER_SIZE: u8 = 8;
/// One slot can have a rebase, a lazy bind and a weak bind.
const MAX_FIXUPS_PER_SLOT: usize = 3;
const ADDRESS_MASK: u64 = u64::MAX >> 8;

/// What is wrong with an entry. The caller knows which table it is in.
pub type Problem = &'static str;

/// A pointer's place, as the tables give it.
#[derive(Clone, Copy)]
pub struct Slot {
    pub segment: usize,
    pub offset: u64,
}

pub struct FixupList<'a> {
    bytes: &'a [u8],
    layout: &'a Layout,
    dependency_count: usize,
    budget: &'a NameBudget,
    /// Repeat counts and chains could otherwise visit the same slots without end.
    max_fixups: usize,
    imports: IndexSet<Import>,
    fixups: Vec<Fixup>,
}

impl<'a> FixupList<'a> {
    pub fn new(
        bytes: &'a [u8],
        layout: &'a Layout,
        dependency_count: usize,
        budget: &'a NameBudget,
    ) -> Self {
        let writable = layout.mapped().filter(|segment| segment.write);
        let data_size: usize = writable.map(|segment| segment.file.len()).sum();
        let slots = data_size.min(bytes.len()) / usize::from(POINTER_SIZE);
        FixupList {
            bytes,
            layout,
            dependency_count,
            budget,
            max_fixups: slots * MAX_FIXUPS_PER_SLOT,
            imports: IndexSet::new(),
            fixups: Vec::new(),
        }
    }

    pub fn finish(self) -> (Vec<Import>, Vec<Fixup>) {
        (self.imports.into_iter().collect(), self.fixups)
    }

    pub fn preferred_address(&self) -> u64 {
        self.layout.preferred_address
    }

    pub fn segment_contents(&self, index: usize) -> Result<&'a [u8], Problem> {
        Ok(&self.bytes[self.segment(index)?.file.clone()])
    }

    /// What the file holds in a slot.
    pub fn stored(&self, slot: Slot) -> Result<u64, Problem> {
        let contents = self.segment_contents(slot.segment)?;
        usize::try_from(slot.offset)
            .ok()
            .and_then(|at| contents.get(at..)?.first_chunk())
            .map(|&pointer| u64::from_le_bytes(pointer))
            .ok_or("a fixup is outside its segment")
    }

    /// The import's index, which is the same for equal imports.
    pub fn import(
        &mut self,
        name: &[u8],
        ordinal: BindDylib,
        weak_import: bool,
    ) -> Result<usize, Problem> {
        let library = match ordinal {
            macho::BIND_SPECIAL_DYLIB_SELF => Library::This,
            macho::BIND_SPECIAL_DYLIB_MAIN_EXECUTABLE => Library::MainExecutable,
            macho::BIND_SPECIAL_DYLIB_FLAT_LOOKUP => Library::Flat,
            macho::BIND_SPECIAL_DYLIB_WEAK_LOOKUP => Library::WeakLookup,
            BindDylib(ordinal) if ordinal > 0 && ordinal as usize <= self.dependency_count => {
                Library::Dependency(ordinal as usize - 1)
            }
            _ => return Err("an import names a library that is not linked"),
        };
        let name = self.budget.copy(name)?;
        Ok(self
            .imports
            .insert_full(Import {
                name,
                library,
                weak_import,
            })
            .0)
    }

    /// `target` is an offset in the image, with the pointer's top byte above it.
    pub fn rebase(
        &mut self,
        slot: Slot,
        target: u64,
        auth: Option<PointerAuth>,
    ) -> Result<(), Problem> {
        let (offset, high8) = (target & ADDRESS_MASK, (target >> 56) as u8);
        if offset > self.layout.vm_size {
            return Err("a pointer leads outside the image");
        }
        self.push(slot, Target::Rebase { offset, high8 }, auth)
    }

    pub fn push(
        &mut self,
        slot: Slot,
        target: Target,
        auth: Option<PointerAuth>,
    ) -> Result<(), Problem> {
        self.stored(slot)?;
        if self.fixups.len() >= self.max_fixups {
            return Err("there are more fixups than pointers");
        }
        let offset = self.segment(slot.segment)?.offset + slot.offset;
        self.fixups.push(Fixup {
            offset,
            target,
            auth,
        });
        Ok(())
    }

    fn segment(&self, index: usize) -> Result<&'a Segment, Problem> {
        match self.layout.segments.get(index) {
            Some(Some(segment)) if segment.write => Ok(segment),
            Some(Some(_)) => Err("a fixup is in a read-only segment"),
            _ => Err("a fixup names a segment that does not exist"),
        }
    }
}
