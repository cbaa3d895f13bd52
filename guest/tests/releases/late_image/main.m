// The order of _read_images' phases, and when categories attach, at launch and in an image loaded later.
// build: --bundle late.m -o $OUT/late.bundle
// run: --runtime 646 --trace=phase,realize,park,attach
// order: phase       classes | selectors | non-lazy classes | categories | load_images (system) | dlopen | realize     Late | attach      Late(Extra)  on existing class
// run: --runtime 756 --trace=phase,realize,park,attach
// order: phase       classes | selectors | non-lazy classes | categories | load_images (system) | dlopen | realize     Late | attach      Late(Extra)  on existing class
// run: --runtime 781 --trace=phase,realize,park,attach
// order: selectors | phase       classes | non-lazy classes | load_images (system) | categories | dlopen | park        Late(Extra) | realize     Late | attach      Late(Extra)
// run: --runtime 951 --trace=phase,realize,park,attach
// order: selectors | phase       classes | non-lazy classes | load_images (system) | categories | dlopen | park        Late(Extra) | realize     Late | attach      Late(Extra)
#import "peek.h"
#include <dlfcn.h>

@implementation NSObject (Early)
- (void)early {}
@end

int main(void) {
    puts("dlopen");
    CHECK(dlopen("@executable_path/late.bundle", RTLD_NOW));
}
