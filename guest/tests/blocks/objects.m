// Blocks are objects, and can be methods.
#include "check.h"
#include <Block.h>
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/runtime.h>

static int deaths;
typedef struct { long a, b, c, d; } Big;

@interface Token : NSObject
@end
@implementation Token
- (void)dealloc { deaths++; }
@end
@interface NSObject (Added)
- (double)scale:(double)x by:(int)factor;
- (Big)big;
- (void)invoke;
@end

static const char *classOf(__unsafe_unretained id object) { return object_getClassName(object); }

int main(int count, char **arguments) {
    CHECK_STRING(classOf(^{}), "__NSGlobalBlock__");
    id heap = ^{ return count; };
    CHECK_STRING(classOf(heap), "__NSMallocBlock__");
    CHECK(objc_getClass("__NSStackBlock__") == (__bridge Class)(void *)_NSConcreteStackBlock);
    CHECK([^{} isKindOfClass:objc_getClass("NSBlock")]);

    __weak id weak;
    __block int calls = 0;
    @autoreleasepool {
        Token *captured = [Token new];
        __block Token *variable = [Token new];
        id block = ^{ calls += captured != variable; };
        weak = block;
        objc_setAssociatedObject(block, &calls, [Token new], OBJC_ASSOCIATION_RETAIN);
        CHECK(weak == block && [block copy] == block);
        [block invoke];
        CHECK(calls == 1 && deaths == 0);
    }
    CHECK(weak == nil && deaths == 3);

    Token *token = [Token new];
    IMP scale;
    @autoreleasepool {
        Token *captured = [Token new];
        scale = imp_implementationWithBlock(^(id self, double x, int factor) {
            return self == token && captured ? x * factor : 0;
        });
        class_addMethod(Token.class, @selector(scale:by:), scale, "d@:di");
        class_addMethod(Token.class, @selector(big), imp_implementationWithBlock(^(id self) { return (Big){1, 2, 3, 4}; }), "");
        CHECK([token scale:1.5 by:4] == 6 && [token scale:2 by:2] == 4 && [token big].d == 4);
        CHECK(imp_getBlock(scale) && !imp_getBlock((IMP)main) && !imp_getBlock(NULL));
    }
    CHECK(deaths == 3 && imp_removeBlock(scale) && deaths == 4);
    CHECK(!imp_getBlock(scale) && !imp_removeBlock((IMP)main));
    CHECK(imp_implementationWithBlock(^{}) == scale);

    IMP many[300];
    for (int i = 0; i < 300; i++) {
        many[i] = imp_implementationWithBlock(^(id self) { return i; });
        CHECK(((int (*)(id, SEL))many[i / 2])(nil, NULL) == i / 2);
    }
    puts("ok");
}
