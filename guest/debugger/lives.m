// Takes the runtime through loading, lookup, and an object's life.
#import <Foundation/Foundation.h>
#include <objc/runtime.h>

@interface Pet : NSObject
@property(copy) NSString *name;
@end

@implementation Pet
+ (void)load { puts("Pet loaded"); }
- (NSString *)description { return [@"a pet called " stringByAppendingString:self.name ?: @"nothing"]; }
@end

@interface Dog : Pet
@end

@interface Dog (Tricks)
- (void)beg;
@end

static void beg(id self, SEL _cmd) { puts("Dog begs"); }

@implementation Dog
+ (void)initialize { puts("Dog initialized"); }
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return selector == @selector(beg) && class_addMethod(self, selector, (IMP)beg, "v@:");
}
@end

@implementation Dog (Sitting)
- (void)sit { puts("Dog sits"); }
@end

@implementation Pet (Loading)
+ (void)load { puts("Pet(Loading) loaded"); }
@end

void show(Pet *pet) { puts(pet.description.UTF8String); }

int main(void) {
    __weak Pet *weak;
    @autoreleasepool {
        Dog *dog = [[Dog alloc] init];
        dog.name = @"Rex";
        weak = dog;
        [dog beg];
        show(dog);
    }
    return weak != nil;
}
