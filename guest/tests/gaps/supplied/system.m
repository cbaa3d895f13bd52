#import <Foundation/Foundation.h>

NSString *const KitName = @"supplied";
int KitVersion(void) { return 7; }

@interface KitDevice : NSObject
@end
@implementation KitDevice
+ (int)cores { return 6; }
@end
