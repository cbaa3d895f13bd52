#include <objc/NSObject.h>

@interface Wolf : NSObject
@end
@implementation Wolf
+ (Class)reference { return [Wolf class]; }
@end
@implementation Wolf (Tame)
+ (void)load {}
@end
@interface Cub : Wolf
@end
@implementation Cub
@end
