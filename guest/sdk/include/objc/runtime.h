#pragma once
#include <objc/objc.h>
#include <stdarg.h>

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_category *Category;
typedef struct objc_property *objc_property_t;
#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif
struct mach_header;

struct objc_method_description { SEL name; char *types; };
typedef struct { const char *name; const char *value; } objc_property_attribute_t;

typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 0x301,
    OBJC_ASSOCIATION_COPY = 0x303,
};

typedef BOOL (*objc_hook_getImageName)(Class, const char **name);
typedef BOOL (*objc_hook_getClass)(const char *name, Class *found);
typedef const char *(*objc_hook_lazyClassNamer)(Class);
typedef void (*objc_func_loadImage)(const struct mach_header *);
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)

__BEGIN_DECLS
/* Objects */
Class object_getClass(id);
Class object_setClass(id, Class);
BOOL object_isClass(id);
id object_getIvar(id, Ivar);
void object_setIvar(id, Ivar, id value);
void object_setIvarWithStrongDefault(id, Ivar, id value);
Ivar object_getInstanceVariable(id, const char *name, void **value) OBJC_ARC_UNAVAILABLE;
Ivar object_setInstanceVariable(id, const char *name, void *value) OBJC_ARC_UNAVAILABLE;
Ivar object_setInstanceVariableWithStrongDefault(id, const char *name, void *value) OBJC_ARC_UNAVAILABLE;
id class_createInstance(Class, size_t extra) OBJC_RETURNS_RETAINED;
id object_copy(id, size_t extra) OBJC_ARC_UNAVAILABLE;
id object_dispose(id) OBJC_ARC_UNAVAILABLE;
id objc_constructInstance(Class, void *memory) OBJC_ARC_UNAVAILABLE;
void *objc_destructInstance(id) OBJC_ARC_UNAVAILABLE;
id objc_loadWeak(id *location);
id objc_storeWeak(id *location, id value);
id objc_getAssociatedObject(id, const void *key);
void objc_setAssociatedObject(id, const void *key, id value, objc_AssociationPolicy);
void objc_removeAssociatedObjects(id);

/* Finding classes and images */
Class objc_getClass(const char *);
Class objc_getMetaClass(const char *);
Class objc_lookUpClass(const char *);
Class objc_getRequiredClass(const char *);
Class objc_getFutureClass(const char *) OBJC_ARC_UNAVAILABLE;
int objc_getClassList(Class *buffer, int capacity);
Class *objc_copyClassList(unsigned *count);
const char **objc_copyImageNames(unsigned *count);
const char **objc_copyClassNamesForImage(const char *image, unsigned *count);
#ifdef __BLOCKS__
void objc_enumerateClasses(const void *image, const char *prefix, Protocol *conformingTo, Class subclassing,
                           void (__attribute__((noescape)) ^visit)(Class, BOOL *stop));
#endif

/* Reading a class */
const char *class_getName(Class);
const char *class_getImageName(Class);
BOOL class_isMetaClass(Class);
Class class_getSuperclass(Class);
int class_getVersion(Class);
size_t class_getInstanceSize(Class);
Ivar class_getInstanceVariable(Class, const char *name);
Ivar class_getClassVariable(Class, const char *name);
Ivar *class_copyIvarList(Class, unsigned *count);
const uint8_t *class_getIvarLayout(Class);
const uint8_t *class_getWeakIvarLayout(Class);
Method class_getInstanceMethod(Class, SEL);
Method class_getClassMethod(Class, SEL);
IMP class_getMethodImplementation(Class, SEL);
IMP class_lookupMethod(Class, SEL);
BOOL class_respondsToSelector(Class, SEL);
BOOL class_respondsToMethod(Class, SEL);
Method *class_copyMethodList(Class, unsigned *count);
BOOL class_conformsToProtocol(Class, Protocol *);
Protocol *__unsafe_unretained *class_copyProtocolList(Class, unsigned *count);
objc_property_t class_getProperty(Class, const char *name);
objc_property_t *class_copyPropertyList(Class, unsigned *count);

/* Making and changing a class */
Class objc_allocateClassPair(Class superclass, const char *name, size_t extra);
void objc_registerClassPair(Class);
void objc_disposeClassPair(Class);
Class objc_duplicateClass(Class, const char *name, size_t extra);
Class class_setSuperclass(Class, Class superclass);
void class_setVersion(Class, int);
BOOL class_addIvar(Class, const char *name, size_t size, uint8_t log2Alignment, const char *type);
void class_setIvarLayout(Class, const uint8_t *);
void class_setWeakIvarLayout(Class, const uint8_t *);
BOOL class_addMethod(Class, SEL, IMP, const char *types);
IMP class_replaceMethod(Class, SEL, IMP, const char *types);
BOOL class_addProtocol(Class, Protocol *);
BOOL class_addProperty(Class, const char *name, const objc_property_attribute_t *, unsigned count);
void class_replaceProperty(Class, const char *name, const objc_property_attribute_t *, unsigned count);
void _objc_flush_caches(Class);

/* Methods */
SEL method_getName(Method);
IMP method_getImplementation(Method);
IMP method_setImplementation(Method, IMP);
void method_exchangeImplementations(Method, Method);
const char *method_getTypeEncoding(Method);
struct objc_method_description *method_getDescription(Method);
unsigned method_getNumberOfArguments(Method);
char *method_copyReturnType(Method);
char *method_copyArgumentType(Method, unsigned index);
void method_getReturnType(Method, char *buffer, size_t capacity);
void method_getArgumentType(Method, unsigned index, char *buffer, size_t capacity);
BOOL sel_isEqual(SEL, SEL);
IMP imp_implementationWithBlock(id block);
id imp_getBlock(IMP);
BOOL imp_removeBlock(IMP);

/* Instance variables and properties */
const char *ivar_getName(Ivar);
const char *ivar_getTypeEncoding(Ivar);
ptrdiff_t ivar_getOffset(Ivar);
const char *property_getName(objc_property_t);
const char *property_getAttributes(objc_property_t);
objc_property_attribute_t *property_copyAttributeList(objc_property_t, unsigned *count);
char *property_copyAttributeValue(objc_property_t, const char *attribute);

/* Protocols */
Protocol *objc_getProtocol(const char *);
Protocol *__unsafe_unretained *objc_copyProtocolList(unsigned *count);
const char *protocol_getName(Protocol *);
BOOL protocol_isEqual(Protocol *, Protocol *);
BOOL protocol_conformsToProtocol(Protocol *, Protocol *other);
Protocol *__unsafe_unretained *protocol_copyProtocolList(Protocol *, unsigned *count);
struct objc_method_description protocol_getMethodDescription(Protocol *, SEL, BOOL required, BOOL instance);
struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *, BOOL required, BOOL instance,
                                                                   unsigned *count);
objc_property_t protocol_getProperty(Protocol *, const char *name, BOOL required, BOOL instance);
objc_property_t *protocol_copyPropertyList(Protocol *, unsigned *count);
objc_property_t *protocol_copyPropertyList2(Protocol *, unsigned *count, BOOL required, BOOL instance);
Protocol *objc_allocateProtocol(const char *name);
void objc_registerProtocol(Protocol *);
void protocol_addProtocol(Protocol *, Protocol *addition);
void protocol_addMethodDescription(Protocol *, SEL, const char *types, BOOL required, BOOL instance);
void protocol_addProperty(Protocol *, const char *name, const objc_property_attribute_t *, unsigned count,
                          BOOL required, BOOL instance);

/* Handlers and hooks */
void objc_enumerationMutation(id);
void objc_setEnumerationMutationHandler(void (*)(id));
void objc_setForwardHandler(void *handler, void *structHandler);
void objc_setHook_getImageName(objc_hook_getImageName, objc_hook_getImageName *previous);
void objc_setHook_getClass(objc_hook_getClass, objc_hook_getClass *previous);
void objc_setHook_lazyClassNamer(objc_hook_lazyClassNamer, objc_hook_lazyClassNamer *previous);
void objc_addLoadImageFunc(objc_func_loadImage);
__END_DECLS

/* Type encodings */
#define _C_VOID 'v'
#define _C_BOOL 'B'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_PTR '^'
#define _C_UNDEF '?'
#define _C_BFLD 'b'
#define _C_VECTOR '!'
#define _C_COMPLEX 'j'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_UNION_B '('
#define _C_UNION_E ')'
#define _C_CONST 'r'
#define _C_ATOMIC 'A'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'
