// Both resolvers, then each step of forwarding, in Apple's order.
// run: --env OBJC_PRINT_RESOLVED_METHODS=YES --trace=forward
// order: RESOLVE: method -[Cat purr] | RESOLVE: method +[Cat litter] | but no new implementation of -[Cat bark]
// order: -[Cat bark]  forwardingTargetForSelector: | -[Cat fetch:]  methodSignatureForSelector: | -[Cat fetch:]  forwardInvocation:
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include "check.h"

@interface Dog : NSObject
@end
@implementation Dog
- (int)bark { return 3; }
- (int)fetch:(int)sticks { return sticks + 1; }
+ (int)pack { return 9; }
@end

@interface Cat : NSObject
@property Dog *dog;
@end
@interface Cat (Unwritten)
- (int)purr;
+ (int)litter;
- (int)bark;
- (int)fetch:(int)sticks;
+ (int)pack;
@end

static int seven(id self, SEL selector) { return 7; }

@implementation Cat
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    if (selector == @selector(purr)) class_addMethod(self, selector, (IMP)seven, "i@:");
    return selector == @selector(purr) || selector == @selector(bark);
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    return selector == @selector(litter) && class_addMethod(object_getClass(self), selector, (IMP)seven, "i@:");
}
+ (id)forwardingTargetForSelector:(SEL)selector { return Dog.class; }
- (id)forwardingTargetForSelector:(SEL)selector { return selector == @selector(bark) ? _dog : self; }
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [_dog methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation {
    CHECK(invocation.target == self && invocation.selector == @selector(fetch:));
    int sticks;
    [invocation getArgument:&sticks atIndex:2];
    sticks *= 10;
    [invocation setArgument:&sticks atIndex:2];
    [invocation invokeWithTarget:_dog];
}
@end

int main(void) {
    @autoreleasepool {
        Cat *cat = [Cat new];
        cat.dog = [Dog new];
        CHECK([cat purr] == 7 && [Cat litter] == 7);
        CHECK([cat bark] == 3 && [cat bark] == 3 && [Cat pack] == 9);
        CHECK([cat fetch:4] == 41);
        CHECK(![cat respondsToSelector:@selector(fetch:)]);
    }
}
