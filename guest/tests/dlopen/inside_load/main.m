// dlopen inside +load runs the library's constructors, but only queues its +load methods: they run
// after the classes that were already waiting, and before the waiting categories.
// build: --dylib library.m -o $OUT/liblibrary.dylib
// order: First begins | library constructor | First ends | Second | Library | First(Extra) | main
#include "check.h"
#import <dlfcn.h>
#import <objc/NSObject.h>
#import <objc/runtime.h>

@interface First : NSObject
@end
@implementation First
+ (void)load {
    puts("First begins");
    CHECK(dlopen("liblibrary.dylib", RTLD_NOW) && objc_getClass("Library"));
    puts("First ends");
}
@end

@implementation First (Extra)
+ (void)load {
    puts("First(Extra)");
}
@end

@interface Second : NSObject
@end
@implementation Second
+ (void)load {
    puts("Second");
}
@end

int main(void) { puts("main"); }
