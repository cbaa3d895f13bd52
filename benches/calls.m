// Methods that do next to nothing, so that calling them measures the call.
#import <Foundation/Foundation.h>

@interface Clerk : NSObject
@end

@implementation Clerk
- (long)add:(long)amount to:(long)total { return total + amount; }
- (NSString *)echo:(NSString *)text { return text; }
@end

int main(void) {}
