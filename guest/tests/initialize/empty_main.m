// A program that sends nothing runs no +initialize.
// run: --trace
// absent: initialize
#import "cat.h"

@implementation Animal
+ (void)load {}
+ (void)initialize { SAY; }
@end

int main(void) {}
