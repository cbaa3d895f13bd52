// Hand-made classes that take the paths which Swift's do.
// cc: --no-arc
// run:
// run: --runtime 951
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-internal.h>

struct ReadOnly {
    uint32_t flags, start, size, reserved;
    void *layoutOrClass;
    const char *name;
    void *lists[5];
    Class (*initializer)(Class, void *);
};
struct Metadata {
    void *isa, *superclass, *cache, *mask;
    char *data;
    uint32_t swift[4], size, offset;
    void *description, *vtable;
};
enum { Meta = 1, HasInitializer = 1 << 6, StableSwift = 2 };
extern char _objc_empty_cache;

static Class make(const char *name, Class (*initializer)(Class, void *)) {
    struct Metadata *class = calloc(2, sizeof *class), *meta = class + 1;
    struct ReadOnly *data = calloc(2, sizeof *data);
    Class rootMeta = objc_getMetaClass("NSObject");
    data[0] = (struct ReadOnly){initializer ? HasInitializer : 0, 8, 8, .name = name, .initializer = initializer};
    data[1] = (struct ReadOnly){Meta, 40, 40, .layoutOrClass = class, .name = name};
    *class = (struct Metadata){meta, [NSObject class], &_objc_empty_cache, .data = (char *)data + StableSwift, .size = sizeof *class, .vtable = make};
    *meta = (struct Metadata){rootMeta, rootMeta, &_objc_empty_cache, .data = (char *)&data[1]};
    return (Class)class;
}

static const char *namer(Class cls) { return "Lazy"; }
static int copies;
static void copied(Class original, Class copy) { copies++; }
static Class fromStub(Class stub, void *unused) { return _objc_realizeClassFromSwift(make("Stubbed", NULL), stub); }

static int initialized;
static Class initialize(Class cls, void *unused) {
    initialized++;
    return _objc_realizeClassFromSwift(cls, cls);
}

int main(void) {
    Class cat = objc_readClassPair(make("_TtC4Farm3Cat", NULL), NULL);
    CHECK(objc_getClass("Farm.Cat") == cat && objc_getClass("_TtC4Farm3Cat") == cat && _class_isSwift(cat));
    CHECK_STRING(class_getName(cat), "Farm.Cat");
    CHECK_STRING(class_getName(objc_readClassPair(make("_TtCs5Array", NULL), NULL)), "Swift.Array");
    CHECK_STRING(class_getName(objc_readClassPair(make("_TtC4Farm9Cut", NULL), NULL)), "_TtC4Farm9Cut");

    // Reading a class again counts as a second class of that name.
    CHECK(objc_readClassPair(cat, NULL) == cat);

    _objc_setClassCopyFixupHandler(copied);
    Class kitten = objc_allocateClassPair(cat, "Kitten", 8);
    CHECK(copies == 2 && ((struct Metadata *)kitten)->vtable == make);
    CHECK(object_getIndexedIvars(kitten) == (struct Metadata *)kitten + 1);
    objc_disposeClassPair(kitten);

    objc_hook_lazyClassNamer previous;
    objc_setHook_lazyClassNamer(namer, &previous);
    Class lazy = objc_readClassPair(make(NULL, NULL), NULL);
    CHECK([lazy class] == lazy && !objc_getClass("Lazy") && !previous(lazy));
    CHECK_STRING(object_getClassName(lazy), "Lazy");
    CHECK(objc_getClass("Lazy") == lazy);

    void *stub[] = {(void *)1, fromStub};
    Class reference = (Class)((char *)stub + 1);
    CHECK(objc_loadClassref(&reference) == objc_getClass("Stubbed") && reference == objc_getClass("Stubbed"));

    // Only the newest release leaves a class unrealized, and so to its initializer.
    objc_readClassPair(make("Late", initialize), NULL);
    CHECK([objc_getClass("Late") new]);
    printf("initializer calls: %d\n", initialized);
}
