//! The objects freed last, whose blocks wait a while before they are reused.

const LENGTH: usize = 256;

/// A ring of blocks, each as its granule plus one, with its size class.
#[derive(Clone)]
pub(super) struct Quarantine {
    blocks: [u32; LENGTH],
    classes: [u8; LENGTH],
    /// How many blocks it has been given.
    added: u64,
}

impl Quarantine {
    pub const EMPTY: Self = Self {
        blocks: [0; LENGTH],
        classes: [0; LENGTH],
        added: 0,
    };

    /// Adds a block, and gives the one whose wait is over.
    #[inline(always)]
    pub fn exchange(&mut self, block: u32, class: usize) -> Option<(u32, usize)> {
        let position = self.added as usize % LENGTH;
        self.added += 1;
        let block = std::mem::replace(&mut self.blocks[position], block);
        let class = std::mem::replace(&mut self.classes[position], class as u8);
        (block != 0).then_some((block, class.into()))
    }

    /// `saved` is an earlier state of this one.
    pub fn rewind_to(&mut self, saved: &Self) {
        for position in (saved.added..self.added).take(LENGTH) {
            let position = position as usize % LENGTH;
            self.blocks[position] = saved.blocks[position];
            self.classes[position] = saved.classes[position];
        }
        self.added = saved.added;
    }

    pub fn newest_first(&self) -> impl Iterator<Item = u32> {
        let (newer, older) = self.blocks.split_at(self.added as usize % LENGTH);
        let blocks = older.iter().chain(newer).rev();
        blocks.copied().filter(|&block| block != 0)
    }
}
