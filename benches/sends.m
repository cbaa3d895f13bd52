// The loop of baseline.s, through a real import stub and objc_msgSend. Its argument is the number of sends.
#import <objc/NSObject.h>
#include <stdlib.h>

@interface Counter : NSObject {
  @public
    long total;
}
@end

@implementation Counter
- (void)add:(long)amount { total += amount; }
@end

int main(int argc, char **argv) {
    long sends = atol(argv[1]);
    Counter *counter = [Counter new];
    for (long left = sends; left > 0; left--) [counter add:left & 3];
    return counter->total != sends / 4 * 6;
}
