#import "cat.h"

@implementation Cat (Black)
- (void)runBlack {}
@end
