// What no device's class has is the guest's error, which it can catch, and which it is told of when it asks.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include "check.h"

@interface Cat : NSObject
@end
@implementation Cat
- (id)refused { [self doesNotRecognizeSelector:_cmd]; return nil; }
- (id)_refused { [self doesNotRecognizeSelector:_cmd]; return nil; }
@end

static BOOL throws(id receiver, NSString *name) {
    SEL selector = NSSelectorFromString(name);
    @try {
        ((void (*)(id, SEL))[receiver methodForSelector:selector])(receiver, selector);
    } @catch (NSException *error) {
        return [error.name isEqual:NSInvalidArgumentException] && [error.reason containsString:name];
    }
    return NO;
}

int main(void) {
    CHECK(throws(NSNull.null, @"purrLoudly") && throws(NSString.class, @"purrLoudly"));
    // Public on another class, or on the other side.
    CHECK(throws(NSNull.null, @"length") && throws(@[], @"addObject:") && throws(NSString.class, @"length"));
    CHECK(throws([Cat new], @"refused") && throws([Cat new], @"_refused"));
    CHECK(![@1 respondsToSelector:@selector(length)] && !class_getInstanceMethod(NSNull.class, @selector(count)));
    // Neither a delegate's method nor a category of a framework that is not loaded.
    CHECK(![[Cat new] respondsToSelector:NSSelectorFromString(@"attemptRecoveryFromError:optionIndex:")]);
    CHECK(![[Cat new] respondsToSelector:NSSelectorFromString(@"accessibilityLabel")]);
    CHECK(!NSClassFromString(@"NSPurr") && !NSClassFromString(@"SKNode") && !NSClassFromString(@"UIView"));
}
