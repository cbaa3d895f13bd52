// Adding a method empties the caches of the class and its subclasses, which keep their capacity.
// cc: --no-arc
// run: --trace=flush
// order: flush       Animal | flush       Cat
#import "cat.h"

@implementation Animal
- (int)legs { return 4; }
@end

@implementation Cat
@end

static int three(void) { return 3; }

int main(void) {
    Class animal = objc_getClass("Animal"), cls = objc_getClass("Cat");
    Cat *cat = [Cat alloc];
    CHECK([cat legs] == 4 && [[Animal alloc] legs] == 4);
    CHECK(class_addMethod(animal, sel_registerName("tails"), (IMP)three, "i@:"));
    CHECK(occupied_of(cls) == 0 && mask_of(cls) == 3 && occupied_of(animal) == 0);
    CHECK([cat legs] == 4);
    CHECK(class_addMethod(cls, @selector(legs), (IMP)three, "i@:"));
    CHECK([cat legs] == 3);
}
