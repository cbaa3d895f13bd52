//! The objects freed last, whose blocks wait a while before they are reused.

/// One more than `u8::MAX`, so that the position wraps by itself.
const LENGTH: usize = 256;

/// A ring of blocks, each as its granule plus one, with its size class.
#[derive(Clone)]
pub(super) struct Quarantine {
    blocks: [u32; LENGTH],
    classes: [u8; LENGTH],
    oldest: u8,
}

impl Quarantine {
    pub const EMPTY: Self = Self {
        blocks: [0; LENGTH],
        classes: [0; LENGTH],
        oldest: 0,
    };

    /// Adds a block, and gives the one whose wait is over.
    #[inline(always)]
    pub fn exchange(&mut self, block: u32, class: usize) -> Option<(u32, usize)> {
        let position = usize::from(self.oldest);
        self.oldest = self.oldest.wrapping_add(1);
        let block = std::mem::replace(&mut self.blocks[position], block);
        let class = std::mem::replace(&mut self.classes[position], class as u8);
        (block != 0).then_some((block, class.into()))
    }

    pub fn newest_first(&self) -> impl Iterator<Item = u32> {
        let (newer, older) = self.blocks.split_at(self.oldest.into());
        let blocks = older.iter().chain(newer).rev();
        blocks.copied().filter(|&block| block != 0)
    }
}
