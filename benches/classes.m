// Uses each class that classes.s defines. Its argument is how many there are.
#import <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>

@protocol Answering
- (long)answer;
@end

static long loads;

void count_load(void) { loads++; }

int main(int argc, char **argv) {
    long count = atol(argv[1]), answers = 0;
    for (long number = 0; number < count; number++) {
        char name[32];
        snprintf(name, sizeof name, "Class%ld", number);
        answers += [(id<Answering>)[objc_getClass(name) new] answer];
    }
    return answers != count || loads != count / 2;
}
