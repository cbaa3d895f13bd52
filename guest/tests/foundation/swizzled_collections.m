// What a crash guard replaces is reached from literals, factories and -addObject:, as on a device.
#import "text_check.h"
#import <objc/runtime.h>

typedef const void *Raw;

// Has the initializer of a placeholder drop nil objects.
static void guard_objects(const char *class) {
    SEL name = @selector(initWithObjects:count:);
    Method method = class_getInstanceMethod(objc_getClass(class), name);
    Raw (*original)(Raw, SEL, Raw *, NSUInteger) = (void *)method_getImplementation(method);
    method_setImplementation(method, imp_implementationWithBlock(^Raw(Raw this, Raw *objects, NSUInteger count) {
        printf("%s: %lu\n", class, count);
        Raw kept[8];
        NSUInteger length = 0;
        for (NSUInteger index = 0; index < count; index++)
            if (objects[index]) kept[length++] = objects[index];
        return original(this, name, kept, length);
    }));
}

static Raw (*make_dictionary)(Raw, SEL, Raw *, Raw *, NSUInteger);
static Raw guarded_dictionary(Raw this, SEL name, Raw *objects, Raw *keys, NSUInteger count) {
    printf("dictionary: %lu\n", count);
    return make_dictionary(this, name, objects, keys, objects[count - 1] ? count : count - 1);
}

@implementation NSMutableArray (Guard)
- (void)guardedInsert:(id)object at:(NSUInteger)index {
    printf("insert at %lu\n", index);
    if (object) [self guardedInsert:object at:index];
}
@end

int main(void) {
    @autoreleasepool {
        id nothing = nil;
        guard_objects("__NSPlaceholderArray"), guard_objects("__NSPlaceholderSet");
        CHECK_PARTS((@[ @"a", nothing, @"b" ]), "a|b");
        CHECK([NSArray arrayWithObject:nothing].count == 0);
        NSMutableArray *list = [[NSMutableArray alloc] initWithObjects:@"a", @"b", nil];
        CHECK([NSSet setWithObject:nothing].count == 0);

        make_dictionary = (void *)class_replaceMethod(objc_getClass("__NSPlaceholderDictionary"),
            @selector(initWithObjects:forKeys:count:), (IMP)guarded_dictionary, "@@:^@^@Q");
        CHECK_PARTS((@{@"a" : @1, @"b" : nothing}).allKeys, "a");
        NSMutableDictionary *table = [NSMutableDictionary dictionaryWithObject:nothing forKey:@"a"];
        table[@"b"] = @2;
        CHECK(table.count == 1);

        Class concrete = objc_getClass("__NSArrayM");
        method_exchangeImplementations(class_getInstanceMethod(concrete, @selector(insertObject:atIndex:)),
            class_getInstanceMethod(concrete, @selector(guardedInsert:at:)));
        [list addObject:nothing], [list addObject:@"c"];
        CHECK_PARTS(list, "a|b|c");
    }
}
