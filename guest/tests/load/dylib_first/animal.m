#import "cat.h"

__attribute__((constructor)) static void library_constructor(void) { SAY; }

@implementation Animal (Wild)
+ (void)load { SAY; }
@end

@implementation Animal
+ (void)load { SAY; }
@end
