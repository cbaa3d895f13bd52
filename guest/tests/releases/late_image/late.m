#import "peek.h"

@interface Late : NSObject
@end

@implementation Late
+ (void)load {}
@end

@implementation Late (Extra)
- (void)extra {}
@end
