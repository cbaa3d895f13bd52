#import "cat.h"

@implementation Cat (White)
+ (void)load { SAY; }
@end
