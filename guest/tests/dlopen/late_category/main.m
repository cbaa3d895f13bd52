// A category that arrives after its class is realized attaches at once and flushes the caches of
// the class and its subclasses. A dylib that holds Objective-C never unloads.
// build: --dylib late.m -o $OUT/liblate.dylib
// run: --trace
// order: Cat sleeps | map | attach | Cat(Late) | flush | +[Cat(Late) load] | sleep]  miss | Cat(Late) sleeps
// absent: unmap
#include "check.h"
#import <dlfcn.h>
#import <objc/NSObject.h>

@interface Cat : NSObject
@end
@implementation Cat
+ (void)sleep {
    puts("Cat sleeps");
}
@end

@interface Kitten : Cat
@end
@implementation Kitten
@end

int main(void) {
    [Kitten sleep];
    CHECK(dlclose(dlopen("liblate.dylib", RTLD_NOW)) == 0);
    [Kitten sleep];
}
