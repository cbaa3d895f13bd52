// Each release's cache: its layout, its hash, when it grows, and whether the send that initializes is cached.
// cc: --no-arc
// run: --runtime 646 -- 646
// order: first send cached | raw IMP | capacity 4 | grows at 4 10 22 | hash is the selector
// run: --runtime 756 -- 756
// order: first send cached | raw IMP | capacity 4 | grows at 4 10 22 | hash is the selector
// run: --runtime 781 -- 781
// order: first send cached | IMP xor class | capacity 4 | grows at 4 10 22 | hash is the selector
// run: --runtime 818 -- 818
// order: first send not cached | IMP xor class | capacity 2 | grows at 3 7 15 29 | hash is the selector
// run: --runtime 951 -- 951
// order: first send not cached | IMP xor class | capacity 2 | grows at 3 7 15 29 | hash is mixed
#import "any_cache.h"

@interface Cat : NSObject
@end

@implementation Cat
@end

static void nothing(void) {}

int main(void) {
    Class cls = objc_getClass("Cat");
    for (int n = 1; n <= 30; n++) class_addMethod(cls, numbered(n), nothing, "v@:");
    Cat *cat = [Cat alloc];
    printf("first send %s\n", occupied(object_getClass(cls)) ? "cached" : "not cached");

    send(cat, numbered(1));
    uint64_t stored = *imp_in(cls, index_of(cls, numbered(1)));
    puts(stored == (uint64_t)nothing ? "raw IMP" : stored == ((uint64_t)nothing ^ (uint64_t)cls) ? "IMP xor class" : "?");
    printf("capacity %u\ngrows at", mask(cls) + 1);
    for (int n = 2; n <= 30; n++) {
        unsigned before = mask(cls);
        send(cat, numbered(n));
        if (mask(cls) != before) printf(" %d", n);
    }

    int is_plain = 1, is_mixed = 1;
    for (int n = 1; n <= 30; n++) {
        _objc_flush_caches(cls);
        uintptr_t selector = (uintptr_t)numbered(n);
        send(cat, (SEL)selector);
        is_plain &= index_of(cls, (SEL)selector) == (selector & mask(cls));
        is_mixed &= index_of(cls, (SEL)selector) == ((selector ^ selector >> 7) & mask(cls));
    }
    CHECK(is_plain != is_mixed);
    printf("\nhash is %s\n", is_plain ? "the selector" : "mixed");
}
