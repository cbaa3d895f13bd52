// Makes about as many events as its argument says, on many objects and through one large cache.
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/runtime.h>

enum { METHODS = 2000 };
static SEL selectors[METHODS];

@interface Worker : NSObject
@end

@implementation Worker
- (void)work:(int)round {
    for (int step = 0; step < 8; step++) ((void (*)(id, SEL))objc_msgSend)(self, selectors[(round * 8 + step) % METHODS]);
}
- (void)needle {}
@end

static void step(id self, SEL command) {}

int main(int argc, char **argv) {
    for (int index = 0; index < METHODS; index++) {
        char name[16];
        snprintf(name, sizeof name, "step%d", index);
        selectors[index] = sel_registerName(name);
        class_addMethod(Worker.class, selectors[index], (IMP)step, "v@:");
    }
    for (int round = 0; round < atoi(argv[1]) / 10; round++) [[Worker new] work:round];
    [[Worker new] needle];
    puts("done");
}
