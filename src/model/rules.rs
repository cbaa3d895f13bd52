//! How the releases differ. Each rule names the function of objc4 that it was read from.

use Release::*;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Release {
    R646,
    R756,
    #[default]
    R781,
    R818,
    R951,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Platform {
    #[default]
    Mac,
    Ios,
    OtherDevice,
    Simulator,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Rules {
    pub release: Release,
    pub platform: Platform,
}

impl Rules {
    /// `cache_hash`, before masking.
    pub(super) fn hash(self, selector: u64) -> u64 {
        let mixes = match self.release {
            R646 | R756 | R781 => false,
            R818 => self.platform == Platform::Ios,
            R951 => self.platform != Platform::Simulator,
        };
        if mixes {
            selector ^ selector >> 7
        } else {
            selector
        }
    }

    /// `cache_t::insert`: how many entries a table may hold.
    pub(super) fn room_in(self, capacity: usize) -> usize {
        match capacity {
            _ if self.release < R818 => capacity / 4 * 3,
            ..=8 => capacity,
            _ => capacity / 8 * 7,
        }
    }

    /// `cache_t::insert`: the size of the table that replaces a full one.
    pub(super) fn capacity_after(self, capacity: usize) -> usize {
        match capacity {
            0 if self.release < R818 => 4,
            0 => 2,
            0x1_0000 if self.release >= R781 => capacity,
            _ => capacity * 2,
        }
    }

    /// `lookUpImpOrForward` and `cache_fill_nolock` both look in the class's own cache again. Later
    /// releases search regardless, and may grow a cache for an entry that it already has.
    pub(super) fn rereads_own_cache(self) -> bool {
        self.release <= R756
    }

    /// `lookUpImpOrForward`: whether a lookup that began before +initialize ended may fill.
    pub(super) fn caches_first_lookup(self) -> bool {
        self.release <= R781
    }

    /// `lookUpImpOrForward`.
    pub(super) fn orphans_answer_nil(self) -> bool {
        self.release == R951
    }

    /// `initializeNonMetaClass`.
    pub(super) fn initialize_ends_on_throw(self) -> bool {
        self.release >= R756
    }

    /// `fixupMethodList` makes a copy, and `getLoadMethod` reads the original, which no swizzle reaches.
    pub(super) fn loads_as_declared(self) -> bool {
        self.release == R646
    }

    /// `object_setClass`.
    pub(super) fn set_class_initializes(self) -> bool {
        self.release >= R756
    }
}
