// What Foundation sends to its own objects follows swizzles and changes of class, however warm the caches are, and may raise.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include "check.h"

static int hashes, copies;
static IMP originalHash;

static NSUInteger countedHash(id self, SEL selector) {
    hashes++;
    return ((NSUInteger(*)(id, SEL))originalHash)(self, selector);
}

static id countedCopy(id self, SEL selector, void *zone) {
    copies++;
    return @"copied";
}

static NSDictionary *fill(id key) {
    NSMutableDictionary *dictionary;
    for (int round = 0; round < 3; round++) (dictionary = [NSMutableDictionary dictionary])[key] = @1;
    return dictionary;
}

int main(void) {
    NSString *key = [NSString stringWithFormat:@"a key that is not tagged %d", 1];
    fill(key);
    Method hash = class_getInstanceMethod(NSString.class, @selector(hash));
    originalHash = method_setImplementation(hash, (IMP)countedHash);
    fill(key);
    CHECK(hashes == 3);
    method_setImplementation(hash, originalHash);
    fill(key);
    CHECK(hashes == 3);

    // One host method in the place of another.
    NSNumber *number = @2.5;
    fill(number);
    IMP numberHash = method_setImplementation(class_getInstanceMethod(NSNumber.class, @selector(hash)),
                                              class_getMethodImplementation(NSObject.class, @selector(hash)));
    CHECK(fill(number)[number] && !fill(number)[[NSNumber numberWithFloat:2.5]]);
    method_setImplementation(class_getInstanceMethod(NSNumber.class, @selector(hash)), numberHash);
    CHECK(fill(number)[[NSNumber numberWithFloat:2.5]]);

    NSUUID *uuid = [NSUUID UUID];
    fill(uuid);
    Class subclass = objc_allocateClassPair(object_getClass(uuid), "Counted", 0);
    class_addMethod(subclass, @selector(copyWithZone:), (IMP)countedCopy, "@@:^v");
    objc_registerClassPair(subclass);
    object_setClass(uuid, subclass);
    CHECK([fill(uuid).allKeys[0] isEqual:@"copied"] && copies == 3);

    for (int round = 0; round < 3; round++) {
        NSString *name;
        @try {
            [@[ @[ @1, @2 ] ] makeObjectsPerformSelector:@selector(objectAtIndex:) withObject:key];
        } @catch (NSException *exception) {
            name = exception.name;
        }
        CHECK([name isEqual:NSRangeException]);
    }
    puts("ok");
}
