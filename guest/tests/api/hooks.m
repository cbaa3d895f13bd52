// Hooks and handlers.
// cc: --no-arc
// exit: 134
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-internal.h>

@interface Cat : NSObject
@end
@implementation Cat
@end
@interface Dog : NSObject
@end
@implementation Dog
@end

static objc_hook_getClass nextClassHook;
static BOOL findClass(const char *name, Class *found) {
    CHECK(!objc_getClass(name));
    if (strcmp(name, "Alias")) return nextClassHook(name, found);
    *found = [Cat class];
    return YES;
}

static objc_hook_getImageName nextImageHook;
static BOOL findImage(Class cls, const char **name) {
    if (cls != [Cat class]) return nextImageHook(cls, name);
    *name = "basket";
    return YES;
}

static void willInitialize(void *context, Class cls) {
    if (cls == objc_getClass("Cat") || cls == objc_getClass("Dog")) printf("%s %s\n", (char *)context, class_getName(cls));
}

static id noRoom(Class cls) { return cls; }
static void mutated(id collection) { printf("mutated %s\n", object_getClassName(collection)); }

int main(void) {
    objc_setHook_getClass(findClass, &nextClassHook);
    CHECK(objc_getClass("Alias") == [Cat class] && !objc_getClass("Missing"));
    _objc_addWillInitializeClassFunc(willInitialize, "initialize");
    puts("added");
    [Dog class];

    objc_setHook_getImageName(findImage, &nextImageHook);
    CHECK_STRING(class_getImageName([Cat class]), "basket");
    CHECK_STRING(class_getImageName([NSObject class]), "/usr/lib/libobjc.A.dylib");

    Class whale = objc_allocateClassPair([NSObject class], "Whale", 0);
    class_addIvar(whale, "blubber", 3u << 30, 0, "c");
    objc_registerClassPair(whale);
    _objc_setBadAllocHandler(noRoom);
    CHECK([whale alloc] == whale);

    objc_setEnumerationMutationHandler(mutated);
    objc_enumerationMutation([Cat new]);
    objc_setEnumerationMutationHandler(NULL);
    fflush(stdout);
    objc_enumerationMutation(nil);
}
