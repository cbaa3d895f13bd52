#import <Foundation/Foundation.h>

@interface Cat : NSObject
- (void)sleep;
@end

// The categories replace -sleep on purpose.
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
