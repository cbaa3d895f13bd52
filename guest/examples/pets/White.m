#import "Pets.h"

@implementation Cat (White)
+ (void)load {}
- (void)sleep { puts("a white cat sleeps"); }
@end
