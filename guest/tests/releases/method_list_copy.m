// 646 sorts a copy of a method list; later releases sort the image's own.
// link: opcodes
// run: --runtime 646
// order: on the heap
// run: --runtime 756
// order: in the image
#import "peek.h"

@interface Cat : NSObject
@end

@implementation Cat
- (void)purr {}
@end

extern const uint64_t cat_class[] __asm__("_OBJC_CLASS_$_Cat");

int main(void) {
    uint64_t compiled_list = ((const uint64_t *)cat_class[4])[4];
    Method method = class_getInstanceMethod([Cat class], @selector(purr));
    puts((uint64_t)method == compiled_list + 8 ? "in the image" : "on the heap");
}
