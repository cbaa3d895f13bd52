#import "cat.h"

@implementation Cat
- (void)run {}
@end
