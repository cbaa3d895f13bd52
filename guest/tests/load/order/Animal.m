#import "cat.h"

@implementation Animal
+ (void)load { SAY; }
+ (void)initialize { SAY; }
@end
