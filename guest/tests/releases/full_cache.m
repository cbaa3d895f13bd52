// What a probe of a table with no empty bucket does, and what happens to a table of 65,536 buckets.
// cc: --no-arc
// unchecked: it fills caches by hand
// run: --runtime 646 -- 646 wrap
// exit: 134
// order: Method cache corrupted | objc_msgSend_corrupt_cache_error
// run: --runtime 781 -- 781 wrap
// order: missed
// run: --runtime 951 -- 951 wrap
// order: missed
// run: --runtime 646 -- 646 largest
// order: capacity 131072
// run: --runtime 781 -- 781 largest
// order: capacity 65536, occupied 1
#import "any_cache.h"

@interface Cat : NSObject
@end

@implementation Cat
- (void)purr {}
- (void)sleep {}
@end

int main(int argc, char **argv) {
    Cat *cat = [Cat alloc];
    Class cls = object_getClass(cat);
    uint64_t *words = (uint64_t *)cls;
    [cat purr];
    if (strcmp(argv[2], "largest") == 0) {
        words[2] = (uint64_t)calloc(65536, 16) | (release < 781 ? 0 : 0xffffull << 48);
        words[3] = release < 781 ? 49152ull << 32 | 0xffff : 49152ull << 48 | (words[3] & 0xffffffffffff);
        [cat sleep];
        printf("capacity %u, occupied %u\n", mask(cls) + 1, occupied(cls));
        return 0;
    }
    for (unsigned n = 0; n <= mask(cls); n++) *selector_in(cls, n) = 1;
    // Counted as full, so that the fill after the miss replaces the table.
    ((uint16_t *)cls)[release == 781 ? 15 : 14] = mask(cls) + 1;
    [cat sleep];
    puts("missed");
}
