// The linker folds a lazy category into its class's base list, so nothing attaches.
// cc: -- -Wl,-objc_category_merging
// run: --trace=realize,park,attach
// order: realize     Cat | 2 methods in the base list
// absent: attach
// absent: park
#import "peek.h"

@interface Cat : NSObject
@end

@implementation Cat
- (int)legs { return 4; }
@end

@implementation Cat (White)
- (int)spots { return 0; }
@end

extern const uint64_t cat_class[] __asm__("_OBJC_CLASS_$_Cat");

int main(void) {
    const uint64_t *ro = (const uint64_t *)(cat_class[4] & ~7ull);
    unsigned in_base_list = ((const uint32_t *)ro[4])[1];
    CHECK([[Cat new] legs] == 4 && [[Cat new] spots] == 0);
    printf("%u methods in the base list\n", in_base_list);
}
