// What objc_opt_new sends to a class with its own allocator, and what the last release sends.
// cc: --no-arc
// run: --runtime 756
// order: +[Cat alloc] | +[Cat allocWithZone:] | -[Cat dealloc]
// run: --runtime 756 --trace=send --only '+[Cat new]'
// order: +[Cat new]
// run: --runtime 781
// order: +[Cat allocWithZone:] | -[Cat dealloc]
// absent: +[Cat alloc]
// run: --runtime 818
// order: +[Cat alloc] | +[Cat allocWithZone:] | -[Cat dealloc]
// absent: _objc_initiateDealloc
// run: --runtime 951
// order: +[Cat alloc] | -[Cat _objc_initiateDealloc] | -[Cat dealloc]
#import "cat.h"

extern void _class_setCustomDeallocInitiation(Class);

@implementation Animal
@end

@implementation Cat
+ (id)alloc { return SAY, [super alloc]; }
+ (id)allocWithZone:(struct _NSZone *)zone { return SAY, [super allocWithZone:zone]; }
- (void)_objc_initiateDealloc { SAY, [self dealloc]; }
- (void)dealloc { SAY, [super dealloc]; }
@end

int main(void) {
    _class_setCustomDeallocInitiation([Cat self]);
    objc_release(objc_opt_new([Cat self]));
}
