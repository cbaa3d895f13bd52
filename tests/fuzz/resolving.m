// Methods that come into being when they are first sent, which no warm cache may hide.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@protocol Late
- (int)late;
+ (int)later;
@end

static int answer(id self, SEL _cmd) { return 42; }

@interface Resolving : NSObject
@end

@implementation Resolving
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return selector == @selector(late) && class_addMethod(self, selector, (IMP)answer, "i@:");
}

+ (BOOL)resolveClassMethod:(SEL)selector {
    return selector == @selector(later) && class_addMethod(object_getClass(self), selector, (IMP)answer, "i@:");
}

- (int)ask {
    return [(id<Late>)self late] + [(Class<Late>)self.class later];
}
@end
