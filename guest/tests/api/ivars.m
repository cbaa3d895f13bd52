// Ivars under ARC's layouts, and making and copying instances.
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-internal.h>

// Declared with plain pointers, which ARC leaves alone.
void *copyObject(void *, size_t) __asm__("_object_copy");
void *construct(Class, void *) __asm__("_objc_constructInstance");
void *destruct(void *) __asm__("_objc_destructInstance");
unsigned createInstances(Class, size_t, void **, unsigned) __asm__("_class_createInstances");
BOOL isUnique(void *) __asm__("_objc_isUniquelyReferenced");

static int freed;
@interface Toy : NSObject
@end
@implementation Toy
- (void)dealloc { freed++; }
@end

@interface Cat : NSObject {
@public
    int age;
    id strong;
    __weak id weak;
    __unsafe_unretained id unretained;
}
@end
@implementation Cat
@end

int main(void) {
    Class cls = [Cat class];
    unsigned count;
    Ivar *ivars = class_copyIvarList(cls, &count);
    CHECK(count == 4 && !ivars[4] && ivars[1] == class_getInstanceVariable(cls, "strong"));
    CHECK_STRING(ivar_getName(ivars[0]), "age");
    CHECK_STRING(ivar_getTypeEncoding(ivars[0]), "i");
    CHECK(!ivar_getName(NULL) && !ivar_getOffset(NULL) && !class_getInstanceVariable(cls, NULL) && !object_getIvar(nil, ivars[1]));
    CHECK(class_getIvarLayout(cls)[0] == 0x11 && class_getWeakIvarLayout(cls)[0] == 0x21);
    CHECK(_class_getIvarMemoryManagement(cls, ivars[1]) == objc_ivar_memoryStrong);
    CHECK(_class_getIvarMemoryManagement(cls, ivars[2]) == objc_ivar_memoryWeak);
    CHECK(_class_getIvarMemoryManagement(cls, ivars[3]) == objc_ivar_memoryUnretained);
    CHECK_STRING(ivar_getTypeEncoding(class_getInstanceVariable(cls, "isa")), "#");

    Cat *cat = [Cat new], *copy;
    @autoreleasepool {
        Toy *toy = [Toy new];
        CHECK(isUnique((__bridge void *)toy));
        for (int index = 1; index < 4; index++) object_setIvar(cat, ivars[index], toy);
        CHECK(!isUnique((__bridge void *)toy) && object_getIvar(cat, ivars[2]) == toy && cat->unretained == toy);
        cat->age = 3;
        copy = (__bridge_transfer Cat *)copyObject((__bridge void *)cat, 0);
    }
    object_setIvar(cat, ivars[1], nil);
    CHECK(freed == 0 && copy->age == 3 && copy->weak == copy->strong);
    copy->strong = nil;
    CHECK(freed == 1 && !cat->weak && !copy->weak);

    void *memory = calloc(1, class_getInstanceSize(cls));
    CHECK(construct(cls, memory) == memory && !construct(Nil, memory));
    ((__bridge Cat *)memory)->strong = [Toy new];
    CHECK(destruct(memory) == memory && freed == 2);
    free(memory);

    void *toys[3];
    CHECK(createInstances([Toy class], 8, toys, 3) == 3 && *(void **)toys[2] == (__bridge void *)[Toy class]);
    for (int index = 0; index < 3; index++) (void)(__bridge_transfer id)toys[index];
    CHECK(freed == 5);
    puts("ok");
}
