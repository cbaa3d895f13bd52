// Classes made, copied, re-parented and disposed of at run time.
// cc: --no-arc
// run:
// run: --runtime 646
// run: --runtime 951
#include "check.h"
#include <malloc/malloc.h>
#include <objc/NSObject.h>
#include <objc/objc-internal.h>

@protocol Pet
@end
@interface Animal : NSObject
@end
@implementation Animal
- (int)legs { return 4; }
@end
@interface Bird : NSObject
@end
@implementation Bird
- (int)legs { return 2; }
@end

static int six(id self, SEL _cmd) { return 6; }

// Caches hold memory too, and outgrown ones are freed late.
static size_t heapInUse(void) {
    _objc_flush_caches(Nil);
    malloc_statistics_t statistics;
    malloc_zone_statistics(NULL, &statistics);
    return statistics.size_in_use;
}

static void lifeCycle(void) {
    char name[] = "Ant";
    Class ant = objc_allocateClassPair([Animal class], name, 16);
    name[0] = 'X';
    CHECK_STRING(class_getName(ant), "Ant");
    CHECK(!objc_getClass("Ant") && !objc_allocateClassPair(ant, "Worker", 0));
    CHECK(object_getIndexedIvars(ant) == (char *)ant + 40);
    CHECK(class_addIvar(ant, "flag", 1, 0, "c") && class_addIvar(ant, "queen", 8, 3, "@"));
    CHECK(!class_addIvar(ant, "flag", 1, 0, "c") && !class_addIvar(object_getClass(ant), "other", 1, 0, "c"));
    CHECK(!class_addIvar(ant, "huge", 1ul << 32, 0, "c"));
    CHECK(ivar_getOffset(class_getInstanceVariable(ant, "queen")) == 16 && class_getInstanceSize(ant) == 24);
    CHECK_STRING((const char *)class_getIvarLayout(ant), "");
    class_setIvarLayout(ant, (const uint8_t *)"\x11");
    class_setWeakIvarLayout(ant, NULL);
    CHECK(class_getIvarLayout(ant)[0] == 0x11 && !class_getWeakIvarLayout(ant));
    CHECK(class_addMethod(ant, @selector(legs), (IMP)six, name));
    CHECK(class_addProtocol(ant, @protocol(Pet)) && !class_addProtocol(ant, @protocol(Pet)));
    CHECK(class_addProperty(ant, name, (objc_property_attribute_t[]){{"T", "i"}}, 1));
    objc_registerClassPair(ant);
    CHECK(objc_getClass("Ant") == ant && !class_addIvar(ant, "late", 1, 0, "c"));
    Animal *instance = [ant new];
    CHECK([instance legs] == 6 && [instance conformsToProtocol:@protocol(Pet)]);
    [instance release];
    objc_disposeClassPair(ant);
    CHECK(!objc_getClass("Ant"));
}

int main(void) {
    lifeCycle();
    size_t before = heapInUse();
    for (int round = 0; round < 20; round++) lifeCycle();
    CHECK(heapInUse() == before);
    CHECK(!objc_allocateClassPair([NSObject class], "Animal", 0));

    Class root = objc_allocateClassPair(Nil, "Root", 0);
    Class rootMeta = object_getClass(root);
    CHECK(class_getInstanceSize(root) == 8 && class_getSuperclass(rootMeta) == root && object_getClass(rootMeta) == rootMeta);
    CHECK(class_getVersion(root) == 0 && class_getVersion(rootMeta) == 7);
    objc_registerClassPair(root);
    objc_registerClassPair(root);
    class_setIvarLayout(root, NULL);
    objc_disposeClassPair(rootMeta);
    objc_disposeClassPair(root);
    objc_registerClassPair([Animal class]);
    objc_disposeClassPair([Animal class]);

    Class placed = objc_initializeClassPair([Bird class], "Placed", calloc(1, 256), calloc(1, 256));
    objc_registerClassPair(placed);
    Animal *instance = [placed new];
    CHECK([instance legs] == 2);
    CHECK(class_setSuperclass(placed, [Animal class]) == [Bird class] && [instance legs] == 4);
    CHECK(class_getSuperclass(object_getClass(placed)) == objc_getMetaClass("Animal"));

    class_setVersion([Animal class], 3);
    Class twin = objc_duplicateClass([Animal class], "Twin", 0);
    CHECK(objc_getClass("Twin") == twin && object_getClass(twin) == objc_getMetaClass("Animal") && class_getVersion(twin) == 3);
    method_setImplementation(class_getInstanceMethod(twin, @selector(legs)), (IMP)six);
    CHECK([instance legs] == 4);
    CHECK(object_setClass(instance, twin) == placed && [instance legs] == 6);
    puts("ok");
}
