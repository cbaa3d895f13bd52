// Code that stays unreached, each part for another reason.
#import <Foundation/Foundation.h>

static void gap(void) { __asm__ volatile("mov x16, #155\nsvc #0x80" ::: "x16", "x0", "x1"); }
__attribute__((noinline)) static int guarded(void) { return 7; }

@interface Covered : NSObject
@end
@implementation Covered
+ (int)locked {
    return [NSProcessInfo.processInfo.processName isEqualToString:@"<script>alert(1)</script>"] ? guarded() : 0;
}
+ (int)gapped {
    gap();
    return 1;
}
+ (int)raising {
    [NSException raise:@"Oops" format:@"</p><img src=x>"];
    return 2;
}
+ (int)answer { return 42; }
@end
