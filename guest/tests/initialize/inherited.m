// Superclass first; an inherited +initialize runs again for each subclass; a category's replaces the class's.
// run: --trace=initialize
// order: +[Animal initialize] for Animal | +[Animal initialize] for Cat | +[Dog(Black) initialize] for Dog
// absent: +[Dog initialize]
#import "cat.h"

#define INITIALIZE +(void)initialize { printf("%s for %s\n", __PRETTY_FUNCTION__, class_getName(self)); }

@implementation Animal
INITIALIZE
+ (void)run {}
@end

@implementation Cat
@end

@implementation Dog
INITIALIZE
@end

@implementation Dog (Black)
INITIALIZE
@end

int main(void) {
    [Cat run];
    [Dog run];
    [Animal run];
}
