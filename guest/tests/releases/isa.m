// Each release's packed isa.
// cc: --no-arc
// run: --runtime 646
// order: class mask 1fffffff8, magic 1a400000001 of 3fe00000001 | new count field 0 | deallocating bit 1
// run: --runtime 756
// order: class mask ffffffff8, magic 1a000000001 of 3f000000001 | new count field 0 | deallocating bit 1
// run: --runtime 781
// order: class mask ffffffff8, magic 1a000000001 of 3f000000001 | new count field 0 | deallocating bit 1
// run: --runtime 818
// order: class mask ffffffff8 | new count field 1 | deallocating bit 0
// run: --runtime 951
// order: class mask ffffffff8 | new count field 1 | deallocating bit 0
#import "peek.h"

extern const uintptr_t objc_debug_isa_class_mask, objc_debug_isa_magic_mask, objc_debug_isa_magic_value;

@interface Cat : NSObject
@end

@implementation Cat
- (void)dealloc {
    printf("deallocating bit %llu\n", words_of(self)[0] >> 43 & 1);
    [super dealloc];
}
@end

int main(void) {
    Cat *cat = [Cat new];
    uint64_t isa = words_of(cat)[0];
    int is_wide = objc_debug_isa_magic_mask == 1;
    printf("class mask %lx, magic %lx of %lx\n", objc_debug_isa_class_mask, objc_debug_isa_magic_value, objc_debug_isa_magic_mask);
    CHECK((Class)(isa & objc_debug_isa_class_mask) == [Cat class]);
    CHECK((isa & objc_debug_isa_magic_mask) == objc_debug_isa_magic_value);
    printf("new count field %llu\n", isa >> (is_wide ? 56 : 45));
    id weak = nil;
    objc_storeWeak(&weak, cat);
    CHECK((words_of(cat)[0] ^ isa) == 1ull << (is_wide ? 2 : 42));
    [cat release];
    CHECK(!weak);
}
