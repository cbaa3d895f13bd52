// The cache grows from 4 to 8 buckets at the fourth fill, and drops what it held.
// cc: --no-arc
// run: --trace=send,fill,grow
// order: -[Cat c]  3/4 | grow        Cat  4 -> 8 | -[Cat d]  1/8 | -[Cat#1 a]  miss
#import "peek.h"

@interface Cat : NSObject
@end

@implementation Cat
- (void)a {}
- (void)b {}
- (void)c {}
- (void)d {}
@end

int main(void) {
    Cat *cat = [Cat alloc];
    Class cls = object_getClass(cat);
    CHECK(mask_of(cls) == 0 && occupied_of(cls) == 0);
    [cat a], [cat b], [cat c], [cat a];
    CHECK(mask_of(cls) == 3 && occupied_of(cls) == 3);
    uint64_t stored = buckets_of(cls)[bucket_holding(cls, @selector(a))].imp;
    CHECK((stored ^ (uint64_t)cls) == (uint64_t)class_getMethodImplementation(cls, @selector(a)));
    [cat d];
    CHECK(mask_of(cls) == 7 && occupied_of(cls) == 1);
    CHECK(bucket_holding(cls, @selector(d)) == ((uintptr_t)sel_registerName("d") & 7));
    CHECK(bucket_holding(cls, @selector(a)) < 0 && bucket_holding(cls, @selector(c)) < 0);
    [cat a];
}
