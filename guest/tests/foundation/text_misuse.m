// The exceptions of strings, data and their relatives, and a pattern that would backtrack for ever.
// run:
// order: nil argument | Attempt to mutate | only defined for abstract class
// absent: no exception
// run: --env RUNAWAY=1
// exit: 127
// order: backtracking limit
#include "text_check.h"

#define SHOW(...) \
    @try { \
        (void)(__VA_ARGS__); \
        puts("no exception"); \
    } @catch (NSException *exception) { \
        printf("%s: %s\n", exception.name.UTF8String, exception.reason.UTF8String); \
    }

@interface Hollow : NSString
@end
@implementation Hollow
@end

int main(void) {
    if (getenv("RUNAWAY")) [@"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa" rangeOfString:@"(a+)+\\1b" options:NSRegularExpressionSearch];
    NSString *nothing = nil;
    NSRange wrapping = NSMakeRange(2, NSUIntegerMax);
    SHOW([@"abc" stringByAppendingString:nothing])
    SHOW([@"abc" characterAtIndex:3])
    SHOW([@"abc" substringFromIndex:4])
    SHOW([@"abc" substringWithRange:wrapping])
    SHOW([(NSMutableString *)@"abc" appendString:@"d"])
    SHOW([[@"abc" mutableCopy] deleteCharactersInRange:wrapping])
    SHOW([NSString stringWithUTF8String:NULL])
    SHOW([Hollow new].length)
    SHOW([[NSMutableData dataWithLength:3] subdataWithRange:wrapping])
    SHOW([[NSScanner scannerWithString:@"abc"] setScanLocation:4])
    SHOW([[[NSAttributedString alloc] initWithString:@"abc"] attributesAtIndex:3 effectiveRange:NULL])
}
