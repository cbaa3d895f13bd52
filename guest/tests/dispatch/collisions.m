// Selectors that start at the same bucket probe downwards, and wrap to the last one. The messenger finds them all.
// cc: --no-arc
// unchecked: it plants an implementation in a bucket
// order: bucket 1 | bucket 0 | bucket 3
#import "peek.h"

@interface Cat : NSObject
@end

@implementation Cat
@end

static int planted_calls;
static void planted(void) { planted_calls++; }
static void nothing(void) {}

int main(void) {
    Cat *cat = [Cat alloc];
    Class cls = object_getClass(cat);
    SEL colliding[3];
    for (int found = 0, number = 0; found < 3; number++) {
        char name[16];
        snprintf(name, sizeof name, "made%02d", number);
        SEL selector = sel_registerName(name);
        if (((uintptr_t)selector & 3) == 1) colliding[found++] = selector;
    }
    for (int n = 0; n < 3; n++) class_addMethod(cls, colliding[n], nothing, "v@:");
    for (int n = 0; n < 3; n++) {
        send(cat, colliding[n]);
        printf("bucket %d\n", bucket_holding(cls, colliding[n]));
    }
    // Only a probe of these very buckets can reach what is planted in them.
    for (int n = 0; n < 3; n++) {
        buckets_of(cls)[bucket_holding(cls, colliding[n])].imp = (uint64_t)planted ^ (uint64_t)cls;
        send(cat, colliding[n]);
        CHECK(planted_calls == n + 1);
    }
}
