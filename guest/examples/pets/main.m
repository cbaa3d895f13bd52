// A program whose link order decides what it does.
// Try: objemu explain main.m White.m Black.m '-[Cat sleep]'
#import "Pets.h"

@implementation Cat
- (void)sleep { puts("a cat sleeps"); }
@end

int main(void) {
    Cat *cat = [Cat new];
    for (int nap = 0; nap < 3; nap++) [cat sleep];
}
