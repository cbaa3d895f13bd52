// Sound classes that fail only when they are used as no caller could use them.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

@interface Token : NSObject <NSCopying>
@end
@implementation Token
- (id)copyWithZone:(NSZone *)zone { return [Token new]; }
@end

@interface Picky : NSObject
@end
@implementation Picky
+ (void)redeem:(id)token {
    if (token && ![token isKindOfClass:Token.class]) [NSException raise:NSInvalidArgumentException format:@"no token"];
}
+ (void)pair:(id)name with:(id)date {
    if (name && ![name isKindOfClass:NSString.class]) abort();
    if (date && ![date isKindOfClass:NSDate.class]) abort();
}
+ (Token *)token { return [Token new]; }
+ (NSUInteger)measureCopy:(NSString *)text { return [[text copy] length]; }
@end

// This one is not sound, whatever class it is given.
@interface Spender : NSObject
@end
@implementation Spender
+ (void)spend:(id)token times:(int)times {
    if (![token isKindOfClass:Token.class]) [NSException raise:NSInvalidArgumentException format:@"no token"];
    if (times == 77) *(volatile int *)8 = 1;
}
@end

@interface Buffer : NSObject
@end
@implementation Buffer {
    char *_bytes;
}
- (instancetype)initWithSize:(size_t)size __attribute__((objc_direct)) {
    if ((self = [super init])) _bytes = calloc(1, size);
    return self;
}
+ (instancetype)buffer { return [[Buffer alloc] initWithSize:8]; }
- (char)first { return _bytes[0]; }
@end

@interface Named : NSObject
@end
@implementation Named
- (instancetype)init {
    [NSException raise:NSInternalInconsistencyException format:@"use -initWithNumber:"];
    return nil;
}
- (instancetype)initWithNumber:(int)number { return [super init]; }
- (int)answer { return 42; }
@end

@interface Watched : NSObject
@end
@implementation Watched
+ (void)load {
    SEL dealloc = sel_registerName("dealloc");
    method_exchangeImplementations(class_getInstanceMethod(self, dealloc), class_getInstanceMethod(self, @selector(farewell)));
}
- (void)dealloc { getpid(); }
- (void)farewell { ((void (*)(__unsafe_unretained id, SEL))class_getMethodImplementation(Watched.class, @selector(farewell)))(self, _cmd); }
- (int)answer { return 42; }
@end
