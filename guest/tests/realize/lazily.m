// A lazy class is realized at its first message. A non-lazy subclass, or a category with +load, realizes it early.
// run: --trace=realize,load
// order: realize     Cat : Animal | realize     Animal | realize     Bird | main | realize     Dog
#import "cat.h"

@implementation Animal
@end

@implementation Cat
+ (void)load {}
@end

@implementation Dog
@end

@interface Bird : NSObject
@end

@implementation Bird
@end

@implementation Bird (Early)
+ (void)load {}
@end

extern const char animal[] __asm__("_OBJC_CLASS_$_Animal"), bird[] __asm__("_OBJC_CLASS_$_Bird");
extern const char dog[] __asm__("_OBJC_CLASS_$_Dog");

int main(void) {
    puts("main");
    CHECK(is_realized(animal) && is_realized(bird) && !is_realized(dog));
    [Dog self];
    CHECK(is_realized(dog));
}
