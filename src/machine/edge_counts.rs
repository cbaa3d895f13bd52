//! How often one run has taken each edge.
//!
//! A run takes few of a program's edges. A table of only those stays in the host's cache, where one
//! with a place for every edge would miss at each block.

const FIRST_SLOTS: usize = 1 << 12;
const COUNT_BITS: u32 = u8::BITS;
const MAX_COUNT: u32 = u8::MAX as u32;

/// An edge is a hash of at most 24 bits.
pub(super) struct EdgeCounts {
    /// An edge above its count, or zero. At most half are in use, and their number is a power of two.
    slots: Vec<u32>,
    /// The slots in use, in the order in which their edges were first taken.
    taken: Vec<u32>,
}

impl EdgeCounts {
    pub fn new() -> Self {
        Self {
            slots: vec![0; FIRST_SLOTS],
            taken: Vec::new(),
        }
    }

    #[inline(always)]
    fn slot_of(&self, edge: u32) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = edge as usize & mask;
        while self.slots[slot] != 0 && self.slots[slot] >> COUNT_BITS != edge {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline(always)]
    pub fn count(&mut self, edge: u32) {
        let slot = self.slot_of(edge);
        match &mut self.slots[slot] {
            0 => {
                self.slots[slot] = edge << COUNT_BITS | 1;
                self.taken.push(slot as u32);
                if 2 * self.taken.len() > self.slots.len() {
                    self.grow();
                }
            }
            entry => *entry += u32::from(*entry & MAX_COUNT < MAX_COUNT),
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![0; 4 * self.slots.len()];
        let old = std::mem::replace(&mut self.slots, larger);
        for position in 0..self.taken.len() {
            let entry = old[self.taken[position] as usize];
            let slot = self.slot_of(entry >> COUNT_BITS);
            (self.slots[slot], self.taken[position]) = (entry, slot as u32);
        }
    }

    /// Gives each edge with its count, up to 255, and forgets it.
    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(u32, u8)) {
        for slot in self.taken.drain(..) {
            let entry = std::mem::take(&mut self.slots[slot as usize]);
            visit(entry >> COUNT_BITS, entry as u8);
        }
        self.slots.truncate(FIRST_SLOTS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_survive_collisions_and_growth_and_stop_at_255() {
        let mut counts = EdgeCounts::new();
        for edges in [3, 20_000, 3] {
            let times = |number: u32| if number == 2 { 300 } else { 1 + number % 3 };
            let edge = |number: u32| number * 64;
            for round in 0..300 {
                let taken = (0..edges).filter(|&number| round < times(number));
                taken.for_each(|number| counts.count(edge(number)));
            }
            let mut drained = Vec::new();
            counts.drain(|edge, count| drained.push((edge, u32::from(count))));
            let expected = (0..edges).map(|number| (edge(number), times(number).min(255)));
            assert_eq!(drained, Vec::from_iter(expected));
        }
    }
}
