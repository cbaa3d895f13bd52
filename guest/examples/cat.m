// Three implementations of -sleep, and the steps by which the runtime picks one.
// Try: objemu run --trace guest/examples/cat.m
#import <Foundation/Foundation.h>

@interface Animal : NSObject
@end

@implementation Animal
+ (void)load { puts("Animal loaded"); }
@end

@interface Cat : Animal
- (void)sleep;
@end

@implementation Cat
- (void)sleep { puts("a cat sleeps"); }
@end

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@implementation Cat (White)
- (void)sleep { puts("a white cat sleeps"); }
@end

// The last category to be linked wins.
@implementation Cat (Black)
+ (void)initialize { puts("Cat initialized"); }
- (void)sleep { puts("a black cat sleeps"); }
@end

int main(void) {
    Cat *cat = [[Cat alloc] init];
    [cat sleep];
    [cat sleep];
}
