#import "Pets.h"

@implementation Cat (Black)
+ (void)load {}
- (void)sleep { puts("a black cat sleeps"); }
@end
