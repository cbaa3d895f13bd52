#pragma once
/* Entry points that compilers and system libraries call. Those that count references are for --no-arc. */
#include <objc/maptable.h>
#include <objc/message.h>

typedef uint16_t objc_tag_index_t;
enum {
    OBJC_TAG_NSString = 2,
    OBJC_TAG_NSNumber = 3,
    OBJC_TAG_NSIndexPath = 4,
    OBJC_TAG_NSDate = 6,
    OBJC_TAG_First60BitPayload = 0,
    OBJC_TAG_Last60BitPayload = 6,
    OBJC_TAG_First52BitPayload = 8,
    OBJC_TAG_Last52BitPayload = 263,
};

typedef enum {
    objc_ivar_memoryUnknown,
    objc_ivar_memoryStrong,
    objc_ivar_memoryWeak,
    objc_ivar_memoryUnretained,
} objc_ivar_memory_management_t;

typedef struct objc_imp_cache_entry { SEL sel; IMP imp; } objc_imp_cache_entry;
struct objc_image_info;

__BEGIN_DECLS
/* Dispatch. Cast the void(void) functions before calling. */
void objc_msgSendSuper2(void);
void objc_msgLookup(void);
void objc_msgLookupSuper2(void);
IMP object_getMethodImplementation(id, SEL);
objc_imp_cache_entry *class_copyImpCache(Class, int *count);
SEL sel_lookUpByName(const char *);
unsigned long sel_hash(SEL);
void _method_setImplementationRawUnsafe(Method, IMP);
void instrumentObjcMessageSends(BOOL);

/* Shortcuts for common messages */
id objc_alloc(Class) OBJC_RETURNS_RETAINED;
id objc_allocWithZone(Class) OBJC_RETURNS_RETAINED;
id objc_alloc_init(Class) OBJC_RETURNS_RETAINED;
id objc_opt_new(Class) OBJC_RETURNS_RETAINED;
id objc_opt_self(id);
Class objc_opt_class(id);
BOOL objc_opt_isKindOfClass(id, Class);
BOOL objc_opt_respondsToSelector(id, SEL);

/* Reference counting */
id objc_retain(id);
void objc_release(id);
id objc_autorelease(id);
id objc_retainBlock(id);
id objc_retainAutorelease(id);
id objc_autoreleaseReturnValue(id);
id objc_retainAutoreleaseReturnValue(id);
id objc_retainAutoreleasedReturnValue(id);
id objc_claimAutoreleasedReturnValue(id);
id objc_unsafeClaimAutoreleasedReturnValue(id);
void objc_storeStrong(id *location, id value);
BOOL objc_isUniquelyReferenced(id);
void objc_clear_deallocating(id);
void *objc_autoreleasePoolPush(void);
void objc_autoreleasePoolPop(void *token);
void *_objc_autoreleasePoolPush(void);
void _objc_autoreleasePoolPop(void *token);
void _objc_autoreleasePoolPrint(void);

/* Weak references */
id objc_initWeak(id *location, id value);
id objc_initWeakOrNil(id *location, id value);
id objc_storeWeakOrNil(id *location, id value);
id objc_loadWeakRetained(id *location) OBJC_RETURNS_RETAINED;
void objc_copyWeak(id *to, id *from);
void objc_moveWeak(id *to, id *from);
void objc_destroyWeak(id *location);

/* NSObject's behaviour, for other root classes */
id _objc_rootAlloc(Class) OBJC_RETURNS_RETAINED;
id _objc_rootAllocWithZone(Class, void *zone) OBJC_RETURNS_RETAINED;
id _objc_rootInit(id);
void _objc_rootDealloc(id);
id _objc_rootRetain(id);
bool _objc_rootTryRetain(id);
void _objc_rootRelease(id);
bool _objc_rootReleaseWasZero(id);
id _objc_rootAutorelease(id);
uintptr_t _objc_rootRetainCount(id);
bool _objc_rootIsDeallocating(id);
uintptr_t _objc_rootHash(id);
void *_objc_rootZone(id);

/* Synthesized accessors */
id objc_getProperty(id, SEL, ptrdiff_t offset, BOOL atomic);
void objc_setProperty(id, SEL, ptrdiff_t offset, id value, BOOL atomic, signed char copy);
void objc_setProperty_atomic(id, SEL, id value, ptrdiff_t offset);
void objc_setProperty_nonatomic(id, SEL, id value, ptrdiff_t offset);
void objc_setProperty_atomic_copy(id, SEL, id value, ptrdiff_t offset);
void objc_setProperty_nonatomic_copy(id, SEL, id value, ptrdiff_t offset);
void objc_copyStruct(void *to, const void *from, ptrdiff_t size, BOOL atomic, BOOL hasStrong);
void objc_copyCppObjectAtomic(void *to, const void *from, void (*copy)(void *, const void *));
BOOL objc_sync_try_enter(id);

/* Classes */
Class objc_initializeClassPair(Class superclass, const char *name, Class cls, Class metaclass);
Class objc_readClassPair(Class, const struct objc_image_info *);
Class *objc_copyRealizedClassList(unsigned *count);
Class *objc_copyClassesForImage(const char *image, unsigned *count);
const char **objc_copyClassNamesForImageHeader(const struct mach_header *, unsigned *count);
unsigned class_createInstances(Class, size_t extra, id *results, unsigned count) OBJC_ARC_UNAVAILABLE;
SEL *class_addMethodsBulk(Class, const SEL *, const IMP *, const char **types, uint32_t count, uint32_t *failed);
void class_replaceMethodsBulk(Class, const SEL *, const IMP *, const char **types, uint32_t count);
objc_ivar_memory_management_t _class_getIvarMemoryManagement(Class, Ivar);
void _class_setCustomDeallocInitiation(Class);
const char *_protocol_getMethodTypeEncoding(Protocol *, SEL, BOOL required, BOOL instance);
size_t _objc_getRealizedClassList_trylock(Class *buffer, size_t capacity);
BOOL _class_isFutureClass(Class);

/* Swift's classes */
BOOL _class_isSwift(Class);
Class _objc_realizeClassFromSwift(Class, void *previously);
Class objc_loadClassref(Class *reference);
void _objc_setClassCopyFixupHandler(void (*)(Class original, Class copy));

/* Hooks */
void _objc_setBadAllocHandler(id (*)(Class));
void _objc_addWillInitializeClassFunc(void (*)(void *context, Class), void *context);
void objc_addLoadImageFunc2(void (*)(const struct mach_header *, void *sections));

/* What debuggers read */
extern NXMapTable *gdb_objc_realized_classes;
Class gdb_class_getClass(Class);
Class gdb_object_getClass(id);
const char *objc_debug_class_getNameRaw(Class);
extern uintptr_t objc_debug_realized_class_generation_count;
extern const uintptr_t objc_debug_class_rw_data_mask, objc_debug_swift_stable_abi_bit;
extern const uint32_t objc_class_abi_version;
extern const uintptr_t objc_debug_isa_class_mask, objc_debug_isa_magic_mask, objc_debug_isa_magic_value;

/* Tagged pointers. Their layout depends on the release, and these variables describe it. */
void _objc_registerTaggedPointerClass(objc_tag_index_t, Class);
Class _objc_getClassForTag(objc_tag_index_t);
extern uintptr_t objc_debug_taggedpointer_obfuscator;
extern uintptr_t objc_debug_taggedpointer_mask, objc_debug_taggedpointer_ext_mask;
extern uintptr_t objc_debug_taggedpointer_slot_mask, objc_debug_taggedpointer_ext_slot_mask;
extern unsigned objc_debug_taggedpointer_slot_shift, objc_debug_taggedpointer_ext_slot_shift;
extern unsigned objc_debug_taggedpointer_payload_lshift, objc_debug_taggedpointer_payload_rshift;
extern unsigned objc_debug_taggedpointer_ext_payload_lshift, objc_debug_taggedpointer_ext_payload_rshift;
extern Class objc_debug_taggedpointer_classes[], objc_debug_taggedpointer_ext_classes[];
extern uint8_t objc_debug_tag60_permutations[8];
__END_DECLS
