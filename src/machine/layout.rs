//! The guest's address space.
//!
//! Everything lies in [2^32, 2^33), which fits the isa mask of every objc4 release. The regions
//! start at different offsets modulo 4 MB so that their first pages do not share a TLB entry.

use std::ops::Range;

pub const PAGE_SIZE: u64 = 0x4000;

/// Mach-O images.
pub const IMAGES: Range<u64> = 0x1_0000_0000..0x1_3000_0000;
/// Stacks and `mmap`.
pub const MAPPINGS: Range<u64> = 0x1_3008_0000..0x1_7000_0000;
/// The system libraries that are guest code.
pub const SYSTEM_IMAGES: Range<u64> = 0x1_701c_0000..0x1_7100_0000;
/// One instruction for each host function. Each stop of the CPU looks here, so the first page keeps
/// clear of the heap's and the images' even in the smallest TLB that Unicorn shrinks to, of 1 MB.
pub const STUBS: Range<u64> = 0x1_7115_0000..0x1_7125_0000;
/// Code that objemu assembles, such as the messenger.
pub const SYSTEM_CODE: Range<u64> = 0x1_7128_0000..0x1_7200_0000;
/// The system libraries' data.
pub const SYSTEM_DATA: Range<u64> = 0x1_722c_0000..0x1_7d00_0000;
/// Never mapped: each unknown data import gets one page, so that a fault can name it.
pub const MISSING_DATA: Range<u64> = 0x2_4000_0000..0x3_0000_0000;
pub const HEAP: Range<u64> = 0x1_8030_0000..0x2_0000_0000;
/// The part of the heap that the sanitizer hands out. What lies below it is for method caches.
pub const CHECKED_HEAP: Range<u64> = 0x1_8834_0000..HEAP.end;
/// The heap's records. Covered by checkpoints, but out of the guest's reach.
pub const HEAP_RECORDS: Range<u64> = 0x2_0000_0000..0x2_2000_0000;
/// The sanitizer's shadow bytes, in place of records that it has no use for.
pub const SHADOW: Range<u64> = 0x2_1000_0000..HEAP_RECORDS.end;

/// The range that host memory backs.
pub const BACKED: Range<u64> = IMAGES.start..HEAP_RECORDS.end;

/// Whether code at `address` is the user's rather than the system's.
pub fn is_user_code(address: u64) -> bool {
    !(SYSTEM_IMAGES.start..SYSTEM_CODE.end).contains(&address)
}

/// Data accesses ignore the top byte of an address.
#[inline]
pub fn untagged(address: u64) -> u64 {
    address & (u64::MAX >> 8)
}

/// A code pointer without its pointer-authentication signature.
pub fn strip_signature(address: u64) -> u64 {
    address & ((1 << 47) - 1)
}
