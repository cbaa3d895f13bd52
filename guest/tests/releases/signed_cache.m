// With --pac a cached IMP is signed with key IB and each release's modifier, so a forged entry faults.
// cc: --no-arc -- -march=armv8.3-a
// unchecked: it forges a bucket
// run: --runtime 756 --pac -- 756
// order: modifier: bucket, selector
// absent: class
// run: --runtime 781 --pac -- 781
// order: modifier: bucket, selector, class
// run: --runtime 818 --pac -- 818
// order: modifier: table, selector, class
// run: --runtime 951 --pac -- 951 forge
// exit: 139
// order: modifier: table, selector, class | pointer authentication failed
// absent: reached
// run: --runtime 781 --pac --trace=send --only '-[Cat *]' -- 781 forge
// exit: 139
// order: hit | pointer authentication failed
// absent: reached
// run: --runtime 646 --pac -- 646
// exit: 2
// order: --pac
#import "any_cache.h"

@interface Cat : NSObject
@end

@implementation Cat
@end

static void nothing(void) {}
static void forged(void) { puts("reached"); }

static uint64_t sign(uint64_t pointer, uint64_t modifier) {
    __asm__("pacib %0, %1" : "+r"(pointer) : "r"(modifier));
    return pointer;
}

int main(int argc, char **argv) {
    Cat *cat = [Cat alloc];
    Class cls = object_getClass(cat);
    // Two entries, so that one is not in the first bucket, whose address is the table's.
    for (int n = 0; n < 2; n++) class_addMethod(cls, numbered(n), nothing, "v@:");
    for (int n = 0; n < 4; n++) send(cat, numbered(n % 2));
    SEL selector = numbered(index_of(cls, numbered(0)) == 0);
    uint64_t *imp = imp_in(cls, index_of(cls, selector)), mixed = (uint64_t)selector ^ (uint64_t)cls;
    if (*imp == sign((uint64_t)nothing, (uint64_t)imp ^ (uint64_t)selector)) puts("modifier: bucket, selector");
    if (*imp == sign((uint64_t)nothing, (uint64_t)imp ^ mixed)) puts("modifier: bucket, selector, class");
    if (*imp == sign((uint64_t)nothing, (uint64_t)table(cls) ^ mixed)) puts("modifier: table, selector, class");
    if (argc > 2) {
        *imp = (uint64_t)forged;
        send(cat, selector);
    }
}
