#include <objc/NSObject.h>

@interface Wolf : NSObject
@end
@implementation Wolf
@end
