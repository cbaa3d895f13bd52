#import "cat.h"

@implementation Cat (White)
- (void)sleep { SAY; }
@end
