// A send to nil gives zeros. A send to super fills the superclass's cache, and nests in the trace.
// cc: --no-arc
// run: --trace=send,fill --only '-[* *]'
// order: -[nil size]  nil | -[Cat#1 legs]  miss | super Animal  miss -> -[Animal legs] | fill        -[Animal legs] | super Animal  hit
#import "cat.h"

typedef struct { double x, y, width, height; } Box;
typedef struct { long first, second; } Pair;

@implementation Animal
- (int)legs { return 4; }
- (Box)box:(Box)box { return box; }
- (Pair)size { return (Pair){1, 2}; }
@end

@implementation Cat
- (int)legs { return [super legs]; }
@end

int main(void) {
    // Called by hand, so that the compiler cannot zero the results itself.
    Pair pair = ((Pair(*)(id, SEL))objc_msgSend)(nil, @selector(size));
    Box box = ((Box(*)(id, SEL, Box))objc_msgSend)(nil, @selector(box:), (Box){1, 2, 3, 4});
    CHECK(!pair.first && !pair.second && !box.x && !box.y && !box.width && !box.height);

    Cat *cat = [Cat alloc];
    CHECK([cat legs] == 4);
    struct objc_super target = {cat, class_getSuperclass(object_getClass(cat))};
    CHECK(((int (*)(struct objc_super *, SEL))objc_msgSendSuper)(&target, @selector(legs)) == 4);
}
