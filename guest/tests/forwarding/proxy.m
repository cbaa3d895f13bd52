// Every way that a value travels survives a trip through NSProxy and NSInvocation.
#import <Foundation/Foundation.h>
#include "check.h"

typedef struct { double x, y, width, height; } Rect;
typedef struct { float a[3]; } Triple;
typedef struct { char tag; int value; float weight; } Small;
typedef struct { long words[5]; } Large;

@protocol Optional
@optional
- (double)maybe:(float)value;
@end

static int live;

@interface Real : NSObject <Optional>
@end
@implementation Real
- (instancetype)init { live++; return self; }
- (void)dealloc { live--; }
- (Rect)grow:(Rect)r by:(float)f like:(Rect)spilled { return (Rect){r.x, spilled.y, r.width * f, spilled.height}; }
- (Triple)reverse:(Triple)t { return (Triple){{t.a[2], t.a[1], t.a[0]}}; }
- (Small)bump:(Small)s { return (Small){s.tag + 1, s.value + 1, s.weight + 1}; }
- (Large)add:(Large)l to:(long)n { l.words[4] += n; return l; }
- (signed char)a:(long)a b:(long)b c:(long)c d:(long)d e:(long)e f:(long)f g:(char)g h:(short)h i:(int)i {
    return -(a + b + c + d + e + f + g + h + i);
}
- (id)keep:(id)object named:(const char *)name { CHECK_STRING(name, "Tom"); return object; }
@end

@interface Wrapper : NSProxy
@property id real;
@end
@implementation Wrapper
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [_real methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation {
    if ([_real respondsToSelector:invocation.selector]) [invocation invokeWithTarget:_real];
}
@end

static void checkProxy(void) {
    Wrapper *wrapper = [Wrapper alloc];
    wrapper.real = [Real new];
    Real *real = (Real *)wrapper;
    CHECK(real.isProxy && real.class == Wrapper.class && [real isKindOfClass:Real.class]);
    CHECK([real respondsToSelector:@selector(bump:)] && [real conformsToProtocol:@protocol(Optional)]);
    Rect r = [real grow:(Rect){1, 2, 3, 4} by:2 like:(Rect){5, 6, 7, 8}];
    CHECK(r.x == 1 && r.y == 6 && r.width == 6 && r.height == 8);
    Triple t = [real reverse:(Triple){{1, 2, 3}}];
    CHECK(t.a[0] == 3 && t.a[1] == 2 && t.a[2] == 1);
    Small s = [real bump:(Small){'a', 1, 0.5}];
    CHECK(s.tag == 'b' && s.value == 2 && s.weight == 1.5);
    Large l = [real add:(Large){{1, 2, 3, 4, 5}} to:10];
    CHECK(l.words[0] == 1 && l.words[4] == 15);
    CHECK([real a:1 b:2 c:3 d:4 e:5 f:6 g:7 h:8 i:9] == -45);
    CHECK([real maybe:1] == 0);
    __weak id weak = wrapper;
    CHECK(weak == wrapper);
}

static void checkRetainedArguments(void) {
    NSMethodSignature *signature = [Real instanceMethodSignatureForSelector:@selector(keep:named:)];
    CHECK(signature.numberOfArguments == 4 && signature.methodReturnLength == 8 && !signature.isOneway);
    CHECK_STRING([signature getArgumentTypeAtIndex:3], "r*");
    CHECK([signature isEqual:[NSMethodSignature signatureWithObjCTypes:"@@:@r*"]]);
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:signature];
    char name[] = "Tom", *pointer = name;
    @autoreleasepool {
        Real *object = [Real new];
        invocation.target = object;
        invocation.selector = @selector(keep:named:);
        [invocation setArgument:&object atIndex:2];
        [invocation setArgument:&pointer atIndex:3];
        [invocation retainArguments];
    }
    name[0] = 'X';
    CHECK(live == 1 && invocation.argumentsRetained);
    [invocation invoke];
    __unsafe_unretained id result;
    [invocation getReturnValue:&result];
    CHECK(result == invocation.target);
}

static const char *reasonOf(void (^action)(void)) {
    @try {
        action();
    } @catch (NSException *exception) {
        CHECK([exception.name isEqual:NSInvalidArgumentException]);
        return strdup(exception.reason.UTF8String);
    }
    return NULL;
}

static void checkExceptions(void) {
    CHECK_STRING(reasonOf(^{ [(id)[NSProxy alloc] maybe:1]; }), "*** -[NSProxy methodSignatureForSelector:] called!");
    CHECK_STRING(reasonOf(^{ [(id)[Wrapper alloc] maybe:1]; }), "*** -[NSProxy doesNotRecognizeSelector:maybe:] called!");
    NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:"v@:"];
    CHECK_STRING(reasonOf(^{ [[NSInvocation invocationWithMethodSignature:signature] setArgument:&live atIndex:2]; }),
                 "-[NSInvocation setArgument:atIndex:]: index (2) out of bounds [-1, 1]");
}

static void checkBlockTarget(void) {
    int step = 2, value = 40;
    id block = ^(int n) { return n + step; };
    NSInvocation *invocation = [NSInvocation invocationWithMethodSignature:[NSMethodSignature signatureWithObjCTypes:"i@?i"]];
    [invocation setArgument:&value atIndex:1];
    [invocation retainArguments];
    [invocation invokeWithTarget:block];
    [invocation getReturnValue:&value];
    CHECK(value == 42);
}

int main(void) {
    @autoreleasepool {
        checkExceptions();
        checkBlockTarget();
    }
    @autoreleasepool { checkProxy(); }
    CHECK(live == 0);
    @autoreleasepool { checkRetainedArguments(); }
    CHECK(live == 0);
    NSUInteger size, alignment;
    CHECK_STRING(NSGetSizeAndAlignment("{?=cd}i", &size, &alignment), "i");
    CHECK(size == 16 && alignment == 8);
    puts("done");
}
