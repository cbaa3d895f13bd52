//! Which function does each step in each release, and what it is passed.

use std::ops::RangeInclusive;

use super::arguments::Argument::{self, *};
use super::arguments::Entry::*;
use crate::objc::Release::{self, *};
use Step::*;

/// Each is described by its words. An image is the address of its header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Start,
    /// The images, in load order.
    MapImages,
    /// The images, in the order in which they are read.
    ReadImages,
    /// The class, and whether it is a bundle's.
    ReadClass,
    /// The image and its slide.
    UnmapImage,
    /// The class.
    Realize,
    /// The class, its superclass and its `class_ro_t`.
    ReconcileIvars,
    /// The class.
    Methodize,
    LoadAllCategories,
    /// The image.
    LoadCategories,
    /// The class.
    Remethodize,
    /// The class, whether it exists, its `ATTACH_` flags, the key of the list, and the categories.
    AttachCategories,
    /// The image.
    LoadImages,
    /// The image.
    PrepareLoads,
    /// The class.
    ScheduleLoad,
    /// The class.
    AddLoadableClass,
    /// The category.
    AddLoadableCategory,
    CallLoads,
    CallClassLoads,
    CallCategoryLoads,
    /// The class.
    Initialize,
    /// The class.
    CallInitialize,
    /// The receiver, selector, class and flags; then whether to initialize, use the cache and resolve.
    LookUp,
    /// The class and the selector.
    SearchClass,
    /// The receiver, selector, class and flags.
    Resolve,
    /// The receiver, selector and class.
    ResolveInstanceMethod,
    /// The receiver, selector and class.
    ResolveClassMethod,
    /// The class, implementation, selector and receiver, and the class that had the method.
    LogAndFill,
    /// The class, selector, implementation and receiver, and the cache.
    Fill,
    /// The class, selector, implementation and receiver, and the cache.
    Insert,
    /// The cache.
    Expand,
    /// The cache, its old and new capacities, and whether the old buckets are to be freed.
    Reallocate,
    /// The class, or nil for all; then the name of the caller, eight bytes to a word.
    Flush,
    /// The class.
    RootAlloc,
    /// The class, the extra bytes and the `OBJECT_CONSTRUCT_` flags.
    CreateInstance,
    /// The object, the class and the `OBJECT_CONSTRUCT_` flags.
    Construct,
    /// The object.
    RootDealloc,
    /// The object.
    Dispose,
    /// The object.
    Destruct,
    /// The object and its class.
    DestroyIvars,
    /// The object.
    ClearDeallocating,
    /// The variable and the object.
    StoreWeak,
    /// The object, the variable, and what to do if the object is deallocating.
    RegisterWeak,
    /// The object and the variable.
    UnregisterWeak,
    /// The object.
    ClearWeak,
    /// The object, key, value and policy.
    SetAssociation,
    /// The object and the key.
    GetAssociation,
    /// The object, and whether it is deallocating.
    RemoveAssociations,
    /// The object.
    Throw,
}

pub type Function = (
    Step,
    RangeInclusive<Release>,
    &'static str,
    &'static [Argument],
);

/// lldb's exception breakpoints look for this one in libobjc alone. So it has a frame even when the
/// guest calls it, and the debugger is not to stop at its stub.
pub const THROW: &str = "objc_exception_throw";

const ALL: RangeInclusive<Release> = V646..=V951;
const NULL: Argument = Is(0);
/// Two values of `dyld_image_states`.
const BOUND: Argument = Is(40);
const DEPENDENTS_INITIALIZED: Argument = Is(45);
const FIRST: &[Argument] = &[Word(0)];
const FIRST_TWO: &[Argument] = &[Word(0), Word(1)];
const FIRST_THREE: &[Argument] = &[Word(0), Word(1), Word(2)];
const FIRST_FOUR: &[Argument] = &[Word(0), Word(1), Word(2), Word(3)];
const CLASS_FIRST: &[Argument] = &[Word(2), Word(1), Word(0)];

/// Where a release has several for one step, each calls the next. A debugger finds a member
/// function only by its mangled name.
#[rustfmt::skip]
pub static FUNCTIONS: &[Function] = &[
    (Start, ALL, "_objc_init", &[]),
    (MapImages, V646..=V646, "map_images", &[BOUND, Count(0), Array(0, ImageInfo)]),
    (MapImages, V646..=V646, "map_images_nolock", &[BOUND, Count(0), Array(0, ImageInfo)]),
    (MapImages, V756..=V818, "map_images", &[Count(0), Array(0, Path), Array(0, MachHeader)]),
    (MapImages, V756..=V818, "map_images_nolock", &[Count(0), Array(0, Path), Array(0, MachHeader)]),
    (MapImages, V951..=V951, "map_images", &[Count(0), Array(0, MappedInfo), NULL]),
    (MapImages, V951..=V951, "map_images_nolock", &[Count(0), Array(0, MappedInfo), Zeros, NULL]),
    (ReadImages, V646..=V646, "_read_images", &[Array(0, HeaderInfo), Count(0)]),
    (ReadImages, V756..=V818, "_read_images", &[Array(0, HeaderInfo), Count(0), ClassCount, ClassCount]),
    (ReadImages, V951..=V951, "_read_images", &[Array(0, MappedImage), Count(0), ClassCount, ClassCount, NULL]),
    (ReadClass, ALL, "readClass", &[Word(0), Word(1), Is(0)]),
    (UnmapImage, V646..=V646, "unmap_image", &[One(MachHeader), Word(1)]),
    (UnmapImage, V756..=V951, "unmap_image", &[One(Path), One(MachHeader)]),
    (UnmapImage, ALL, "unmap_image_nolock", &[One(MachHeader)]),
    (UnmapImage, ALL, "_unload_image", &[One(HeaderInfo)]),

    (Realize, V646..=V646, "realizeClass", FIRST),
    (Realize, V756..=V756, "realizeClassWithoutSwift", FIRST),
    (Realize, V781..=V951, "realizeClassWithoutSwift", &[Word(0), NULL]),
    (ReconcileIvars, ALL, "reconcileInstanceVariables", &[Word(0), Word(1), AddressOf(2)]),
    (Methodize, V646..=V756, "methodizeClass", FIRST),
    (Methodize, V781..=V951, "methodizeClass", &[Word(0), NULL]),
    (LoadAllCategories, V781..=V818, "loadAllCategories", &[]),
    (LoadAllCategories, V951..=V951, "loadAllCategoriesIfNeeded", &[]),
    (LoadCategories, V781..=V951, "load_categories_nolock", &[One(HeaderInfo)]),
    (Remethodize, V646..=V756, "remethodizeClass", FIRST),
    (AttachCategories, V646..=V646, "attachCategoryMethods", &[Word(0), CountedArray(4, CategoryPair), Word(1)]),
    (AttachCategories, V756..=V756, "attachCategories", &[Word(0), CountedArray(4, StampedCategory), Word(1)]),
    (AttachCategories, V781..=V818, "attachCategories", &[Word(0), Array(4, StampedCategory), Count(4), Word(2)]),
    (AttachCategories, V951..=V951, "attachCategories", &[Word(0), Array(4, StampedCategory), Count(4), Word(3), Word(2)]),

    (LoadImages, V646..=V646, "load_images", &[DEPENDENTS_INITIALIZED, Is(1), Array(0, ImageInfo)]),
    (LoadImages, V756..=V818, "load_images", &[One(Path), One(MachHeader)]),
    (LoadImages, V951..=V951, "load_images", &[Array(0, MappedInfo)]),
    (PrepareLoads, V646..=V646, "load_images_nolock", &[DEPENDENTS_INITIALIZED, Is(1), Array(0, ImageInfo)]),
    (PrepareLoads, V646..=V646, "prepare_load_methods", &[One(HeaderInfo)]),
    (PrepareLoads, V756..=V818, "prepare_load_methods", &[One(MachHeader)]),
    (PrepareLoads, V951..=V951, "prepare_load_methods", &[One(MachHeader), NULL]),
    (ScheduleLoad, ALL, "schedule_class_load", FIRST),
    (AddLoadableClass, ALL, "add_class_to_loadable_list", FIRST),
    (AddLoadableCategory, ALL, "add_category_to_loadable_list", FIRST),
    (CallLoads, ALL, "call_load_methods", &[]),
    (CallClassLoads, ALL, "call_class_loads", &[]),
    (CallCategoryLoads, ALL, "call_category_loads", &[]),
    (Initialize, V646..=V646, "_class_initialize", FIRST),
    (Initialize, V756..=V951, "initializeNonMetaClass", FIRST),
    (CallInitialize, V756..=V951, "callInitialize", FIRST),

    (LookUp, V646..=V756, "lookUpImpOrForward", &[Word(2), Word(1), Word(0), Word(4), Word(5), Word(6)]),
    (LookUp, V781..=V951, "lookUpImpOrForward", FIRST_FOUR),
    (SearchClass, ALL, "getMethodNoSuper_nolock", FIRST_TWO),
    (Resolve, V646..=V646, "_class_resolveMethod", CLASS_FIRST),
    (Resolve, V756..=V756, "resolveMethod", CLASS_FIRST),
    (Resolve, V781..=V951, "resolveMethod_locked", FIRST_FOUR),
    (ResolveInstanceMethod, V646..=V646, "_class_resolveInstanceMethod", CLASS_FIRST),
    (ResolveInstanceMethod, V756..=V756, "resolveInstanceMethod", CLASS_FIRST),
    (ResolveInstanceMethod, V781..=V951, "resolveInstanceMethod", FIRST_THREE),
    (ResolveClassMethod, V646..=V646, "_class_resolveClassMethod", CLASS_FIRST),
    (ResolveClassMethod, V756..=V756, "resolveClassMethod", CLASS_FIRST),
    (ResolveClassMethod, V781..=V951, "resolveClassMethod", FIRST_THREE),
    (LogAndFill, V646..=V646, "log_and_fill_cache", &[Word(0), Word(4), Word(1), Word(2)]),
    (LogAndFill, V756..=V951, "log_and_fill_cache", &[Word(0), Word(1), Word(2), Word(3), Word(4)]),
    (Fill, V646..=V646, "cache_fill", FIRST_THREE),
    (Fill, V646..=V646, "cache_fill_nolock", FIRST_THREE),
    (Fill, V756..=V781, "cache_fill", FIRST_FOUR),
    (Fill, V756..=V756, "cache_fill_nolock", FIRST_FOUR),
    (Fill, V818..=V951, "_ZN7cache_t6insertEP13objc_selectorPFvvEP11objc_object", &[Word(4), Word(1), Word(2), Word(3)]),
    (Insert, V781..=V781, "_ZN7cache_t6insertEP10objc_classP13objc_selectorPFvvEP11objc_object", &[Word(4), Word(0), Word(1), Word(2), Word(3)]),
    (Expand, V646..=V756, "_ZN7cache_t6expandEv", FIRST),
    (Reallocate, V646..=V756, "_ZN7cache_t10reallocateEjj", FIRST_THREE),
    (Reallocate, V781..=V951, "_ZN7cache_t10reallocateEjjb", FIRST_FOUR),
    (Flush, V646..=V781, "flushCaches", FIRST),
    (Flush, V818..=V951, "flushCaches", &[Word(0), AddressOf(1), NULL]),

    (RootAlloc, V781..=V951, "_objc_rootAllocWithZone", &[Word(0), NULL]),
    (CreateInstance, V646..=V756, "class_createInstance", FIRST_TWO),
    (CreateInstance, V646..=V646, "_class_createInstanceFromZone", &[Word(0), Word(1), NULL]),
    (CreateInstance, V756..=V756, "_class_createInstanceFromZone", &[Word(0), Word(1), NULL, Is(1), NULL]),
    (CreateInstance, V781..=V818, "_class_createInstanceFromZone", &[Word(0), Word(1), NULL, Word(2), Is(1), NULL]),
    (CreateInstance, V951..=V951, "_class_createInstance_realized", &[Word(0), Word(1), Word(2), Is(1), NULL]),
    (Construct, V646..=V756, "object_cxxConstructFromClass", FIRST_TWO),
    (Construct, V781..=V951, "object_cxxConstructFromClass", FIRST_THREE),
    (RootDealloc, ALL, "_objc_rootDealloc", FIRST),
    (RootDealloc, ALL, "_ZN11objc_object11rootDeallocEv", FIRST),
    (Dispose, V646..=V818, "object_dispose", FIRST),
    (Dispose, V951..=V951, "_object_dispose_nonnull_realized", FIRST),
    (Destruct, V646..=V818, "objc_destructInstance", FIRST),
    (Destruct, V951..=V951, "objc_destructInstance_nonnull_realized", FIRST),
    (DestroyIvars, ALL, "object_cxxDestruct", FIRST),
    (DestroyIvars, ALL, "object_cxxDestructFromClass", FIRST_TWO),
    (ClearDeallocating, ALL, "_ZN11objc_object17clearDeallocatingEv", FIRST),

    (StoreWeak, V756..=V951, "storeWeak", FIRST_TWO),
    (RegisterWeak, V646..=V646, "weak_register_no_lock", &[Zeros, Word(0), Word(1)]),
    (RegisterWeak, V756..=V951, "weak_register_no_lock", &[Zeros, Word(0), Word(1), Word(2)]),
    (UnregisterWeak, ALL, "weak_unregister_no_lock", &[Zeros, Word(0), Word(1)]),
    (ClearWeak, ALL, "weak_clear_no_lock", &[Zeros, Word(0)]),
    (SetAssociation, ALL, "_object_set_associative_reference", FIRST_FOUR),
    (GetAssociation, ALL, "_object_get_associative_reference", FIRST_TWO),
    (RemoveAssociations, V646..=V781, "_object_remove_assocations", FIRST),
    (RemoveAssociations, V818..=V818, "_object_remove_assocations", FIRST_TWO),
    (RemoveAssociations, V951..=V951, "_object_remove_associations", FIRST_TWO),
    (Throw, ALL, THROW, FIRST),
];
