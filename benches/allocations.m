// Allocates, initializes and releases objects. Its argument is how many.
#import <objc/NSObject.h>
#include <stdlib.h>

@interface Mayfly : NSObject {
    long hours;
}
@end

@implementation Mayfly
@end

int main(int argc, char **argv) {
    for (long left = atol(argv[1]); left > 0; left--) (void)[[Mayfly alloc] init];
}
