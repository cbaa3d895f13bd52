#import "cat.h"

@implementation Dog (White)
+ (void)load { SAY; }
@end
