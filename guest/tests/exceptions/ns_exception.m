// Foundation raises NSExceptions that the guest can catch.
#include "check.h"
#import <Foundation/Foundation.h>

@interface Custom : NSException
@property int code;
@end
@implementation Custom
- (void)require:(int)value { NSAssert(value > 0, @"%d is too small", value); }
@end

static NSException *raised(void (^body)(void)) {
    @try { body(); } @catch (NSException *exception) { return exception; }
    return nil;
}

int main(void) {
    @autoreleasepool {
        NSException *e = raised(^{ [NSException raise:NSGenericException format:@"%d %@", 9, @"lives"]; });
        CHECK([e.name isEqual:@"NSGenericException"] && [e.description isEqual:@"9 lives"] && !e.userInfo);
        CHECK(e.callStackReturnAddresses.count > 3 && e.callStackSymbols.count == e.callStackReturnAddresses.count);
        CHECK(strstr(e.callStackSymbols[1].UTF8String, "main_block_invoke"));

        Custom *custom = [[Custom alloc] initWithName:@"Mine" reason:nil userInfo:@{@"key": @1}];
        custom.code = 7;
        CHECK(!custom.callStackSymbols && raised(^{ [custom raise]; }) == custom);
        CHECK(custom.code == 7 && [custom.userInfo[@"key"] isEqual:@1] && [custom.description isEqual:@"Mine"]);

        CHECK([raised(^{ [@"abc" characterAtIndex:3]; }).name isEqual:NSRangeException]);
        e = raised(^{ [(id)[NSObject new] length]; });
        CHECK([e.name isEqual:NSInvalidArgumentException] && strstr(e.reason.UTF8String, "unrecognized selector"));

        CHECK(!raised(^{ [custom require:1]; }));
        e = raised(^{ [custom require:-2]; });
        CHECK([e.name isEqual:NSInternalInconsistencyException] && [e.reason isEqual:@"-2 is too small"]);
        CHECK([raised(^{ NSCParameterAssert(1 > 2); }).reason isEqual:@"Invalid parameter not satisfying: 1 > 2"]);
    }
    puts("ok");
}
