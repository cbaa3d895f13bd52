#import "cat.h"

@implementation Cat (Black)
- (void)sleep { SAY; }
@end
