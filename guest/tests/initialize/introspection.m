// class_getInstanceMethod runs +initialize only on a miss, when it sends the resolver.
// run: --trace=initialize,send,resolve
// order: found | send        +[Animal resolveInstanceMethod:] | +[Animal initialize] | resolve     -[Animal fly] -> nothing | not found
#import "cat.h"

static int initializations;

@implementation Animal
+ (void)initialize { initializations++; }
- (void)run {}
@end

int main(void) {
    Class animal = objc_getClass("Animal");
    CHECK(class_getInstanceMethod(animal, @selector(run)) && initializations == 0);
    puts("found");
    CHECK(!class_getInstanceMethod(animal, sel_registerName("fly")) && initializations == 1);
    puts("not found");
}
