// Sending `initialize` as a class's first message runs it twice.
// run: --trace=initialize,send
// order: run 1 | run 2
// absent: run 3
#import "cat.h"

@implementation Animal
+ (void)initialize {
    static int runs;
    printf("run %d\n", ++runs);
}
@end

int main(void) { [Animal initialize]; }
