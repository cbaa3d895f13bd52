#import "cat.h"

@implementation Cat
+ (void)load { SAY; }
+ (void)initialize { SAY; }
@end
