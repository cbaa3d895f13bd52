// Subclasses that finish inside their superclass's +initialize stay uncached until it ends, and finish last first.
// run: --env OBJC_PRINT_INITIALIZE_METHODS=YES
// order: class Cat will be marked | class Dog will be marked | Animal is fully | Dog is fully | Cat is fully
#import "cat.h"

@implementation Animal
+ (void)initialize {
    if (self != objc_getClass("Animal")) return;
    CHECK(occupied_of(object_getClass([Cat self])) == 0);
    [Dog self];
}
@end

@implementation Cat
@end

@implementation Dog
@end

int main(void) { [Animal self]; }
