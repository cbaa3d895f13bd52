#import "cat.h"

@implementation Dog
+ (void)load { SAY; }
+ (void)initialize { SAY; }
@end
