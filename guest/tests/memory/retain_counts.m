// Counts live in the isa, spill to the side table and come back; dealloc is sent once, at the end.
// cc: --no-arc
// link: chained
// run: --runtime 646
// run: --runtime 781
// run: --runtime 951
// run: --runtime 951 --env OBJC_DISABLE_NONPOINTER_ISA=YES -- raw
#import "peek.h"

static int deallocations;

@interface Cat : NSObject
@end

@implementation Cat
- (void)dealloc {
    deallocations++;
    CHECK(!_objc_rootTryRetain(self) && _objc_rootIsDeallocating(self));
    [[self retain] release];
    [super dealloc];
}
@end

int main(int argc, char **argv) {
    enum { MORE_THAN_FITS = (1 << 19) + 5, HAS_SIDE_COUNT = 44 };
    Cat *cat = [Cat new];
    int is_packed = argc == 1;
    CHECK((words_of(cat)[0] & 1) == is_packed && cat.retainCount == 1);
    int extra = is_packed ? MORE_THAN_FITS : 100;
    for (int n = 0; n < extra; n++) objc_retain(cat);
    CHECK(cat.retainCount == extra + 1 && (words_of(cat)[0] >> HAS_SIDE_COUNT & 1) == is_packed);
    for (int n = 0; n < extra; n++) objc_release(cat);
    CHECK(cat.retainCount == 1 && deallocations == 0);

    register id in_x20 __asm__("x20") = cat;
    __asm__ volatile("bl _objc_retain_x20" : : "r"(in_x20) : "x0", "x1", "x16", "x17", "lr", "memory");
    CHECK(cat.retainCount == 2);
    __asm__ volatile("bl _objc_release_x20" : : "r"(in_x20) : "x0", "x1", "x16", "x17", "lr", "memory");
    [cat release];
    CHECK(deallocations == 1);
    puts("deallocated once");
}
