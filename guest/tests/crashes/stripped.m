// Without symbols, a backtrace takes its names from the class metadata.
// cc: -- -Wl,-x
// exit: 139
// order: -[Cat(Black) sleep] + | main +
#import "peek.h"

@interface Cat : NSObject
@end

@implementation Cat
@end

@implementation Cat (Black)
- (void)sleep { *(volatile int *)0 = 1; }
@end

int main(void) { [[Cat new] sleep]; }
