// The category linked last wins, and the methods that it shadows stay in the list.
// cc: Cat.m White.m Black.m main.m
// run: --trace=attach,send --only '-[Cat sleep]'
// order: sent: | -[Cat(Black) sleep] | methods: sleep sleep sleep. | -[Cat(Black) sleep] | -[Cat(White) sleep] | -[Cat sleep]
#import "cat.h"

@implementation Animal
@end

int main(void) {
    Cat *cat = [Cat new];
    SEL sleep = sel_registerName("sleep");
    puts("sent:");
    send(cat, sleep);
    print_methods([Cat class]);
    unsigned count;
    Method *methods = class_copyMethodList([Cat class], &count);
    for (unsigned index = 0; index < count; index++) {
        ((void (*)(id, SEL))method_getImplementation(methods[index]))(cat, sleep);
    }
}
