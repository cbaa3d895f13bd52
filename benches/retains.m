// Retains and releases one object, as ARC would. Its argument is the number of pairs.
#import <objc/NSObject.h>
#include <stdlib.h>

void *retain(void *object) __asm__("_objc_retain");
void release(void *object) __asm__("_objc_release");

@interface Keepsake : NSObject
@end

@implementation Keepsake
@end

int main(int argc, char **argv) {
    void *keepsake = (__bridge_retained void *)[Keepsake new];
    for (long left = atol(argv[1]); left > 0; left--) {
        retain(keepsake);
        release(keepsake);
    }
}
