// Which caches each kind of change empties, in each way of flushing.
// cc: --no-arc
// run: --trace=modify,flush --runtime 646
// run: --trace=modify,flush --runtime 781
// run: --trace=modify,flush --runtime 951
#include "check.h"
#include <objc/NSObject.h>
#include <objc/runtime.h>

#define ROOT(name) \
    OBJC_ROOT_CLASS @interface name { Class isa; } @end \
    @implementation name \
    + (void)initialize {} \
    + (void)wake {} \
    - (void)eat {} \
    - (void)sleep {} \
    @end

ROOT(Animal)
ROOT(Robot)
@interface Cat : Animal
@end
@implementation Cat
@end
@interface Dog : Animal
@end
@implementation Dog
- (void)eat {}
@end

static void nibble(id self, SEL _cmd) {}
static void gobble(id self, SEL _cmd) {}

// Leaves -eat, and nothing else, in each class's cache, and +wake in each metaclass's.
static void fillCaches(void) {
    const char *names[] = {"Animal", "Cat", "Dog", "Robot"};
    for (int index = 0; index < 4; index++) {
        id class = objc_getClass(names[index]), instance = class_createInstance(class, 0);
        [class wake];
        [class wake];
        [instance eat];
    }
}

int main(void) {
    Class animal = objc_getClass("Animal"), cat = objc_getClass("Cat");
    Method eat = class_getInstanceMethod(animal, @selector(eat)), sleep = class_getInstanceMethod(animal, @selector(sleep));
    fillCaches();
    class_addMethod(animal, @selector(purr), (IMP)nibble, "v@:");
    fillCaches();
    method_setImplementation(eat, (IMP)nibble);
    fillCaches();
    method_exchangeImplementations(eat, sleep);
    fillCaches();
    class_replaceMethod(animal, @selector(eat), (IMP)gobble, "v@:");
    fillCaches();
    class_addMethod(cat, @selector(eat), (IMP)nibble, "v@:");
    fillCaches();
    class_setSuperclass(cat, objc_getClass("Robot"));
    fillCaches();
    _objc_flush_caches(animal);
    fillCaches();
    class_addProperty(cat, "name", NULL, 0);
    class_addProtocol(cat, @protocol(NSObject));
}
