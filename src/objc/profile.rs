//! Everything in which objc4's releases differ, as one table.

use std::fmt;

use crate::macho::{Image, Platform};

/// A release of Apple's objc4.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, clap::ValueEnum)]
#[non_exhaustive]
pub enum Release {
    /// objc4-646
    #[value(name = "646")]
    V646,
    /// objc4-756.2
    #[value(name = "756", alias = "756.2")]
    V756,
    /// objc4-781
    #[default]
    #[value(name = "781")]
    V781,
    /// objc4-818.2
    #[value(name = "818", alias = "818.2")]
    V818,
    /// objc4-951.1
    #[value(name = "951", alias = "951.1")]
    V951,
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        clap::ValueEnum::to_possible_value(self)
            .map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}

/// The fields of a packed isa. Bit 0 marks one, and bit 1 says that it has associated objects.
#[derive(Debug, Clone, Copy)]
pub struct IsaLayout {
    pub class_mask: u64,
    pub magic_mask: u64,
    pub magic_value: u64,
    /// Zero where the layout lacks the bit, here and below.
    pub has_cxx_dtor: u64,
    pub weakly_referenced: u64,
    /// With this bit the count field holds the count less one. Without, it holds the count.
    pub deallocating: u64,
    pub has_side_count: u64,
    pub count_shift: u32,
}

/// Where a class keeps its yes-or-no traits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TraitStorage {
    /// In `class_rw_t`, but for default retain and raw isa, which are bits 1 and 2 of `bits`.
    RwAndBits,
    /// In `class_rw_t`, but for default retain, which is bit 2 of `bits`.
    Rw,
    /// In 16 bits of the cache at this offset in the class, but for default retain as in `Rw`.
    Cache(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImpEncoding {
    Raw,
    XorClass,
    /// Signed with key IB. The modifier is an address, xor the selector, and perhaps xor the class.
    Signed {
        from_array_base: bool,
        with_class: bool,
    },
}

/// What ends a probe that has wrapped round without a match or an empty bucket: reaching the
/// first bucket, or the one at which it started.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProbeEnd {
    CorruptAtFirst,
    MissAtFirst,
    MissAtStart,
}

#[derive(Debug, Clone, Copy)]
pub struct CacheLayout {
    /// The mask is the top 16 bits of the bucket pointer, rather than 32 bits after it.
    pub packs_mask: bool,
    pub occupied_offset: u64,
    pub selector_comes_first: bool,
    pub imp_encoding: ImpEncoding,
    pub hash_mixes_selector: bool,
    pub probe_end: ProbeEnd,
    pub first_capacity: u32,
    /// Up to 8 buckets fill completely, and larger tables to 7/8, rather than all to 3/4.
    pub fills_densely: bool,
    pub max_capacity: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flushing {
    /// A change marks only the buckets that it affects; a whole flush makes a fresh table.
    Buckets,
    /// A change to an implementation empties every cache that could hold it.
    Everything,
    /// A change to an implementation empties the caches that do hold it.
    Holders,
}

/// How `lookUpImpOrForward` takes its arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LookupArguments {
    /// Class, selector, object, then initialize, cache and resolver.
    Booleans,
    /// Object, selector, class, and flags in which 4 is CACHE and 8 is NIL.
    FlagsWithCache,
    /// Object, selector, class, and flags in which 4 is NIL and 8 is NOCACHE.
    FlagsWithNoCache,
}

/// When the categories of the images present at launch are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LaunchCategories {
    /// Last in `_read_images`, which also fixes selector references after classes.
    WhileReading,
    AtFirstLoadImages,
    AtFirstLoadMethod,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TagLayout {
    /// The tag is bits 60 to 62.
    High,
    /// As `High`, with extended tags and obfuscation.
    HighExtended,
    /// The tag is bits 0 to 2.
    Split,
}

/// What `objc_readClassPair` does besides reading.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReadClassPair {
    /// As `Realizes`, but gives nil if another class has the name.
    RefusesTakenName,
    Realizes,
    /// Realizes the class only if its ivars must slide.
    RealizesToSlide,
}

/// Which `OBJC_PRINT_*` lines exist, and their wording.
#[derive(Debug, Clone, Copy)]
pub struct Wording {
    pub image_has_class_properties: bool,
    pub class_index: bool,
    pub thread_in_initialize: bool,
    pub duplicate_protocol_address: bool,
    /// Categories are counted as they attach, rather than each named afterwards.
    pub counts_categories: bool,
    pub set_initialized: bool,
    /// Says when an image's +load methods run, and what becomes of each category.
    pub narrates_loading: bool,
    /// A bad pool, or a duplicate or corrupt class, is reported with advice or more detail.
    pub gives_advice: bool,
    /// The warning of a bad pool in an old program gives its SDK's version.
    pub names_old_sdk: bool,
    /// Options take `yes`, `true`, `on`, `y`, `1` and `fatal` in any case, not only `YES`.
    pub lenient_options: bool,
}

/// A release, on the main image's platform.
#[derive(Debug, Clone, Copy)]
pub struct Profile {
    pub isa: IsaLayout,
    pub traits: TraitStorage,
    pub cache: CacheLayout,
    pub flushing: Flushing,
    pub tags: TagLayout,
    pub launch_categories: LaunchCategories,
    pub lookup_arguments: LookupArguments,
    pub wording: Wording,
    pub read_class_pair: ReadClassPair,
    /// What stands for the module `Swift` in a mangled name.
    pub swift_module_code: &'static str,
    /// A realized class keeps a mangled name unless it is marked as Swift's.
    pub demangles_only_swift_classes: bool,
    /// Rather than only if the class is initialized.
    pub set_superclass_always_flushes: bool,
    /// `_objc_flush_caches` of a metaclass goes on to the root metaclass, and so to all the others.
    pub flushes_isa_of_metaclass: bool,
    /// NSObject is non-lazy through a +load method, rather than an attribute.
    pub root_class_has_load: bool,
    pub sorts_copy_of_method_list: bool,
    pub lookup_rereads_own_cache: bool,
    pub lookup_checks_class_is_known: bool,
    pub caches_send_that_initializes: bool,
    /// A class whose superclass is missing stays, and answers every message with nil.
    pub disables_orphan_classes: bool,
    pub initialize_locks_each_class: bool,
    pub initialize_finishes_on_throw: bool,
    /// `object_setClass` and the weak functions run +initialize.
    pub weak_and_set_class_initialize: bool,
    /// `new`, `self`, `class`, `isKindOfClass:` and `respondsToSelector:` have fast paths, and so
    /// has retaining a class object.
    pub has_core_fast_paths: bool,
    pub opt_new_sends_alloc_with_zone: bool,
    /// The autorelease handshake compares return addresses, rather than reading the caller's code.
    pub elides_by_return_address: bool,
    pub has_custom_dealloc_initiation: bool,
    /// An object with its own retain count is sent `_setWeaklyReferenced` and `_noteAssociatedObjects`.
    pub tells_of_first_use: bool,
    pub coalesces_autoreleases: bool,
    pub has_pool_placeholder: bool,
    pub checks_weak_loads: bool,
    /// A class that claims to be realized must have a `class_rw_t` on the heap. Only on macOS.
    pub validates_realized_classes: bool,
}

const V646: Profile = Profile {
    isa: IsaLayout {
        class_mask: 0x1_ffff_fff8,
        magic_mask: 0x3fe_0000_0001,
        magic_value: 0x1a4_0000_0001,
        has_cxx_dtor: 1 << 2,
        weakly_referenced: 1 << 42,
        deallocating: 1 << 43,
        has_side_count: 1 << 44,
        count_shift: 45,
    },
    traits: TraitStorage::RwAndBits,
    cache: CacheLayout {
        packs_mask: false,
        occupied_offset: 28,
        selector_comes_first: true,
        imp_encoding: ImpEncoding::Raw,
        hash_mixes_selector: false,
        probe_end: ProbeEnd::CorruptAtFirst,
        first_capacity: 4,
        fills_densely: false,
        max_capacity: 1 << 31,
    },
    flushing: Flushing::Buckets,
    flushes_isa_of_metaclass: true,
    tags: TagLayout::High,
    launch_categories: LaunchCategories::WhileReading,
    lookup_arguments: LookupArguments::Booleans,
    wording: Wording {
        image_has_class_properties: false,
        class_index: false,
        thread_in_initialize: false,
        duplicate_protocol_address: false,
        counts_categories: false,
        set_initialized: false,
        narrates_loading: false,
        gives_advice: false,
        names_old_sdk: true,
        lenient_options: false,
    },
    read_class_pair: ReadClassPair::RefusesTakenName,
    swift_module_code: "Ss",
    demangles_only_swift_classes: false,
    set_superclass_always_flushes: false,
    root_class_has_load: true,
    sorts_copy_of_method_list: true,
    lookup_rereads_own_cache: true,
    lookup_checks_class_is_known: false,
    caches_send_that_initializes: true,
    disables_orphan_classes: false,
    initialize_locks_each_class: false,
    initialize_finishes_on_throw: false,
    weak_and_set_class_initialize: false,
    has_core_fast_paths: false,
    opt_new_sends_alloc_with_zone: true,
    elides_by_return_address: false,
    has_custom_dealloc_initiation: false,
    tells_of_first_use: false,
    coalesces_autoreleases: false,
    has_pool_placeholder: false,
    checks_weak_loads: false,
    validates_realized_classes: false,
};

const V756: Profile = Profile {
    isa: IsaLayout {
        class_mask: 0xf_ffff_fff8,
        magic_mask: 0x3f0_0000_0001,
        magic_value: 0x1a0_0000_0001,
        ..V646.isa
    },
    traits: TraitStorage::Rw,
    cache: CacheLayout {
        selector_comes_first: false,
        probe_end: ProbeEnd::MissAtFirst,
        ..V646.cache
    },
    flushing: Flushing::Everything,
    tags: TagLayout::HighExtended,
    wording: Wording {
        image_has_class_properties: true,
        class_index: true,
        thread_in_initialize: true,
        duplicate_protocol_address: true,
        ..V646.wording
    },
    read_class_pair: ReadClassPair::Realizes,
    swift_module_code: "s",
    set_superclass_always_flushes: true,
    sorts_copy_of_method_list: false,
    lookup_checks_class_is_known: true,
    initialize_finishes_on_throw: true,
    weak_and_set_class_initialize: true,
    has_pool_placeholder: true,
    ..V646
};

pub const V781: Profile = Profile {
    traits: TraitStorage::Cache(28),
    cache: CacheLayout {
        packs_mask: true,
        occupied_offset: 30,
        imp_encoding: ImpEncoding::XorClass,
        max_capacity: 1 << 16,
        ..V756.cache
    },
    launch_categories: LaunchCategories::AtFirstLoadImages,
    lookup_arguments: LookupArguments::FlagsWithCache,
    wording: Wording {
        counts_categories: true,
        ..V756.wording
    },
    demangles_only_swift_classes: true,
    root_class_has_load: false,
    lookup_rereads_own_cache: false,
    has_core_fast_paths: true,
    ..V756
};

const V818: Profile = Profile {
    isa: IsaLayout {
        deallocating: 0,
        ..V781.isa
    },
    cache: CacheLayout {
        probe_end: ProbeEnd::MissAtStart,
        first_capacity: 2,
        fills_densely: true,
        ..V781.cache
    },
    flushing: Flushing::Holders,
    flushes_isa_of_metaclass: false,
    tags: TagLayout::Split,
    lookup_arguments: LookupArguments::FlagsWithNoCache,
    wording: Wording {
        set_initialized: true,
        names_old_sdk: false,
        ..V781.wording
    },
    caches_send_that_initializes: false,
    opt_new_sends_alloc_with_zone: false,
    tells_of_first_use: true,
    coalesces_autoreleases: true,
    ..V781
};

const V951: Profile = Profile {
    traits: TraitStorage::Cache(30),
    cache: CacheLayout {
        occupied_offset: 28,
        hash_mixes_selector: true,
        ..V818.cache
    },
    launch_categories: LaunchCategories::AtFirstLoadMethod,
    wording: Wording {
        narrates_loading: true,
        gives_advice: true,
        lenient_options: true,
        ..V818.wording
    },
    read_class_pair: ReadClassPair::RealizesToSlide,
    disables_orphan_classes: true,
    initialize_locks_each_class: true,
    elides_by_return_address: true,
    has_custom_dealloc_initiation: true,
    checks_weak_loads: true,
    ..V818
};

/// For arm64e and simulators, from 818 on.
const WIDE_ISA: IsaLayout = IsaLayout {
    class_mask: 0x007f_ffff_ffff_fff8,
    magic_mask: 1,
    magic_value: 1,
    has_cxx_dtor: 0,
    weakly_referenced: 1 << 2,
    deallocating: 0,
    has_side_count: 1 << 55,
    count_shift: 56,
};

impl Profile {
    /// `None` when the release has no pointer authentication and `pac` asks for it.
    pub fn new(release: Release, main: &Image, pac: bool) -> Option<Self> {
        use Platform::{IosSimulator, TvOsSimulator, VisionOsSimulator, WatchOsSimulator};
        let signed = |from_array_base, with_class| {
            Some(ImpEncoding::Signed {
                from_array_base,
                with_class,
            })
        };
        let (mut profile, signed_imps, follows_platform) = match release {
            Release::V646 => (V646, None, false),
            Release::V756 => (V756, signed(false, false), false),
            Release::V781 => (V781, signed(false, true), false),
            Release::V818 => (V818, signed(true, true), true),
            Release::V951 => (V951, signed(true, true), true),
        };
        match signed_imps {
            Some(encoding) if pac || main.arm64e => profile.cache.imp_encoding = encoding,
            None if pac => return None,
            _ => {}
        }
        if follows_platform {
            let is_simulator = matches!(
                main.platform,
                IosSimulator | TvOsSimulator | WatchOsSimulator | VisionOsSimulator
            );
            if main.arm64e || is_simulator {
                profile.isa = WIDE_ISA;
            }
            profile.validates_realized_classes = main.platform == Platform::MacOs;
            profile.cache.hash_mixes_selector |= main.platform == Platform::Ios;
            profile.cache.hash_mixes_selector &= !is_simulator;
        }
        Some(profile)
    }
}
