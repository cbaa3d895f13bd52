#import "cat.h"

@implementation Cat (Black)
+ (void)load { SAY; }
@end
