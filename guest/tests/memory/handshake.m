// An object returned to an ARC caller skips the pool. From 951 on that holds without the caller's marker too.
// run: --runtime 781
// order: with a marker: skipped the pool | without one: pooled
// run: --runtime 951
// order: with a marker: skipped the pool | without one: skipped the pool
#import "peek.h"

static int freed;

@interface Cat : NSObject
@end

@implementation Cat
+ (Cat *)stray { return [Cat new]; }
- (void)dealloc { freed++; }
@end

id stray(void) { return [Cat new]; }

__attribute__((naked)) static void claim_without_marker(void) {
    __asm__("stp x29, x30, [sp, #-16]!\n bl _stray\n bl _objc_claimAutoreleasedReturnValue\n"
            "ldp x29, x30, [sp], #16\n b _objc_release");
}

int main(void) {
    @autoreleasepool {
        { __unused Cat *cat = [Cat stray]; }
        printf("with a marker: %s\n", freed == 1 ? "skipped the pool" : "pooled");
        claim_without_marker();
        printf("without one: %s\n", freed == 2 ? "skipped the pool" : "pooled");
        ((void (*)(void))stray)();
        CHECK(freed < 3);
    }
    CHECK(freed == 3);
}
