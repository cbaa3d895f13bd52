// Categories, an override, a swizzle, classes made at run time, and a cache that collides and grows.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@interface Animal : NSObject
@end

@implementation Animal
+ (void)load { puts("Animal loaded"); }
- (void)breathe {}
- (void)eat { [self breathe]; }
- (void)sleep { [self breathe]; }
- (void)wake {}
@end

@interface Cat : Animal
@end

@implementation Cat
- (void)eat { [super eat]; }
- (void)sleep { puts("a cat sleeps"); }
- (void)purr {}
- (void)hiss {}
- (void)stalk {}
- (void)pounce {}
- (void)hunt { [self stalk]; [self pounce]; [self eat]; }
- (void)groom { [self purr]; }
- (void)live { [self wake]; [self hunt]; [self groom]; [self sleep]; }
@end

@implementation Cat (White)
+ (void)load {}
- (void)sleep { puts("a white cat sleeps"); }
@end

@implementation Cat (Black)
+ (void)load {}
- (void)sleep { [super sleep]; puts("a black cat sleeps"); }
@end

// Nothing realizes it.
@interface Dog : Animal
@end

@implementation Dog
- (void)bark {}
@end

@implementation Dog (Loud)
- (void)bark {}
@end

static void roar(id self, SEL command) { puts("a lion roars"); }

__attribute__((constructor)) static void open_zoo(void) {}

int main(void) {
    Cat *cat = [Cat new];
    for (int day = 0; day < 3; day++) [cat live];
    method_exchangeImplementations(class_getInstanceMethod(Cat.class, @selector(purr)),
                                   class_getInstanceMethod(Cat.class, @selector(hiss)));
    [cat live];

    Class lion = objc_allocateClassPair(Cat.class, "Lion", 0);
    class_addMethod(lion, @selector(purr), (IMP)roar, "v@:");
    objc_registerClassPair(lion);
    [[lion new] groom];
    objc_disposeClassPair(objc_allocateClassPair(Animal.class, "Dodo", 0));
}
