// The small class that the fuzzing benchmark sends its messages to.
#import <Foundation/Foundation.h>

@interface Counter : NSObject
@end

@implementation Counter {
    long _total;
}
- (void)add:(int)amount {
    if (amount > 0) _total += amount;
}
- (void)scale:(short)factor {
    if (_total < 1000) _total *= factor;
}
- (long)total {
    return _total;
}
@end
