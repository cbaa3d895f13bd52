#import "cat.h"

@implementation Dog (Black)
+ (void)load { SAY; }
@end
