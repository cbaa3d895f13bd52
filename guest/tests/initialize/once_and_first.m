// +initialize runs once, before the first message, and nothing is cached while it runs.
// run: --trace=initialize,send,fill
// order: initialize  Animal | +[Animal help]  miss -> +[Animal help]  x2 | initialized | fill        +[Animal run] | ran 1 | +[Animal run]  hit | ran 1
// absent: fill        +[Animal help]
#import "cat.h"

static int initializations;

@implementation Animal
+ (void)help {}

+ (void)initialize {
    initializations++;
    [self help];
    [self help];
    CHECK(occupied_of(object_getClass(self)) == 0);
    puts("initialized");
}

+ (void)run { printf("ran %d\n", initializations); }
@end

int main(void) {
    [Animal run];
    [Animal run];
}
