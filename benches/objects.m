// Makes, uses and frees objects. Its argument is the number of sends, of which each round has four.
#import <objc/NSObject.h>
#include <stdlib.h>

@interface Mayfly : NSObject
@end

@implementation Mayfly
- (long)age:(long)hours { return hours + 1; }
@end

int main(int argc, char **argv) {
    for (long left = atol(argv[1]); left > 0; left -= 4) [[Mayfly new] age:left];
}
