#import "cat.h"

@implementation Cat
- (void)sleep { SAY; }
@end
