// Misuse of the runtime gets Apple's diagnostic and a backtrace.
// cc: --no-arc
// run: -- release-in-dealloc
// order: overreleased while already deallocating | -[Cat dealloc] +
// run: --runtime 951 -- release-in-dealloc
// absent: overreleased
// run: -- release-freed
// exit: 134
// order: overreleased: it has already been deallocated | main +
// run: -- pop
// exit: 134
// order: Invalid or prematurely-freed autorelease pool | objc_autoreleasePoolPop
// run: -- pool-page
// exit: 134
// order: autorelease pool page | corrupted
// run: -- cache
// exit: 134
// order: Method cache corrupted | selector 'sleep' | isa 'Cat' | lookUpImpOrForward
// run: -- cycle
// exit: 134
// order: Memory corruption in class list.
// run: -- cycle flush
// exit: 134
// order: Memory corruption in class list. | _objc_flush_caches
// run: -- unknown-class
// exit: 134
// order: Attempt to use unknown class
// run: --runtime 951 -- pop
// exit: 134
// order: Invalid or prematurely-freed autorelease pool | Invalid autorelease pools are a fatal error
// run: --runtime 818 -- fake-realized
// exit: 134
// order: has corrupt data pointer
// run: --runtime 951 -- unregistered-weak
// order: should contain | not in the weak references table | main +
// run: -- alarm
// exit: 142
// run: -- weak-to-dying
// exit: 134
// order: Cannot form weak reference to instance | objc_storeWeak | -[Cat dealloc] +
#import "cat.h"
#include <unistd.h>

static const char *misuse;
#define IS(name) (strcmp(misuse, name) == 0)

@implementation Animal
@end

@implementation Cat
- (void)sleep {}

- (void)dealloc {
    static id weak;
    if (IS("release-in-dealloc")) [self release];
    if (IS("weak-to-dying")) objc_storeWeak(&weak, self);
    [super dealloc];
}
@end

int main(int argc, char **argv) {
    misuse = argv[1];
    Cat *cat = [Cat new];
    Class cls = object_getClass(cat);
    if (IS("pop") || IS("pool-page")) {
        objc_autoreleasePoolPush();
        void *outer = objc_autoreleasePoolPush(), *inner = objc_autoreleasePoolPush();
        if (IS("pool-page")) *(long *)((uintptr_t)outer & ~4095ul) = 0;
        objc_autoreleasePoolPop(outer);
        objc_autoreleasePoolPop(inner);
    }
    if (IS("cache")) {
        for (unsigned n = 0; n <= mask_of(cls); n++) buckets_of(cls)[n].selector = (SEL)1;
        [cat sleep];
    }
    if (IS("cycle")) {
        ((Class *)class_getSuperclass(cls))[1] = cls;
        if (argc > 2) _objc_flush_caches(Nil);
        [cat hash];
    }
    if (IS("unknown-class")) {
        *(void **)cat = memcpy(malloc(40), cls, 40);
        [cat sleep];
    }
    if (IS("fake-realized")) {
        static uint32_t realized_flags[8] __attribute__((aligned(8))) = {1u << 31};
        ((void **)cls)[4] = realized_flags;
        class_createInstance(cls, 0);
    }
    if (IS("unregistered-weak")) {
        id weak = nil;
        objc_storeWeak(&weak, [Animal new]);
        weak = cat;
        CHECK(objc_loadWeak(&weak) == cat);
    }
    if (IS("alarm")) {
        CHECK(alarm(100) == 0 && alarm(2) == 100);
        sleep(3);
    }
    [cat release];
    if (IS("release-freed")) [cat release];
}
