// What starts +initialize, and what becomes of a class whose +initialize throws.
// cc: --no-arc
// run: --runtime 646
// order: object_setClass 0 | weak store 0 | autoreleased return 0 | after a throw: uncached
// run: --runtime 756
// order: object_setClass 1 | weak store 1 | autoreleased return 0 | after a throw: cached
// run: --runtime 818
// order: object_setClass 1 | weak store 1 | autoreleased return 0 | after a throw: cached
// run: --runtime 951
// order: object_setClass 1 | weak store 1 | autoreleased return 1 | after a throw: cached
#import "peek.h"

static int initialized;

@interface Counted : NSObject
@end

@implementation Counted
+ (void)initialize { initialized = self != objc_getClass("Counted"); }
- (BOOL)allowsWeakReference { return YES; }
@end

// An instance of a new class, which has had no message.
static id fresh_object(const char *name) {
    Class cls = objc_allocateClassPair(objc_getClass("Counted"), name, 0);
    objc_registerClassPair(cls);
    initialized = 0;
    return class_createInstance(cls, 0);
}

@interface Thrower : NSObject
@end

@implementation Thrower
+ (void)initialize { @throw [NSObject new]; }
@end

int main(void) {
    id plain = [NSObject new], weak = nil;
    object_setClass(plain, object_getClass(fresh_object("First")));
    printf("object_setClass %d\n", initialized);
    objc_storeWeak(&weak, fresh_object("Second"));
    printf("weak store %d\n", initialized);
    _objc_rootAutorelease(fresh_object("Third"));
    printf("autoreleased return %d\n", initialized);

    @try {
        [Thrower self];
    } @catch (id thrown) {
        Class metaclass = object_getClass([Thrower self]);
        extern char _objc_empty_cache;
        printf("after a throw: %s\n", (void *)buckets_of(metaclass) == &_objc_empty_cache ? "uncached" : "cached");
    }
}
