#import "cat.h"

@implementation Cat (White)
- (void)runWhite {}
@end
