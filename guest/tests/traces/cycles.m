// A loop of several sends is written once.
// run: --trace=send --only Dog
// order: the last 3 lines, 98 more times
#import <Foundation/Foundation.h>

@interface Dog : NSObject
@end

@implementation Dog
- (void)wag {}
- (void)bark { [self wag]; }
- (void)sit {}
@end

int main(void) {
    Dog *dog = [Dog new];
    for (int round = 0; round < 3; round++) [dog wag], [dog bark], [dog sit];
    puts("all are cached");
    for (int round = 0; round < 99; round++) [dog bark], [dog sit];
}
