// Each way to die names its cause, keeps the output so far, and shows the stack and the last misses.
// run: -- access
// exit: 139
// order: so far | bad access: write to 0x18 | -[Cat sleep] + | -[Cat nap] + | main + | last cache misses | -[Cat sleep]  miss
// run: --trace=load -- access
// exit: 139
// order: last sends | -[Cat purr]  hit
// run: -- host
// exit: 139
// order: bad access: read of 0x10 | strlen | -[Cat measure] +
// run: -- initialize
// exit: 134
// order: abort | +[Dog initialize] + | lookUpImpOrForward | _objc_msgSend_uncached + | main +
// run: -- overflow
// exit: 139
// order: stack overflow | -[Cat chaseTail] + | main +
// run: -- import
// exit: 127
// order: unimplemented: no_such_function | main +
// run: --budget 100000 -- loop
// exit: 124
// order: so far | budget exhausted | -[Cat spin] +
// run: -- trap
// exit: 134
// order: trap instruction
// run: -- wild
// exit: 139
// order: bad access: read of 0x1234 | objc_msgSend + | main +
// run: --budget 100000 -- messenger
// exit: 124
// order: the runtime's own code loops
#import "cat.h"

extern void no_such_function(void);

@implementation Animal
@end

@implementation Cat
- (void)purr {}
- (void)sleep { ((volatile int *)0)[6] = 1; }
- (void)nap { [self sleep]; }
- (size_t)measure { return strlen((const char *)16); }
- (int)chaseTail { return [self chaseTail] + 1; }
- (void)spin { for (;;) {} }
@end

@implementation Dog
+ (void)initialize { abort(); }
@end

int main(int argc, char **argv) {
#define IS(name) (strcmp(argv[1], name) == 0)
    Cat *cat = [Cat new];
    [cat purr], [cat purr];
    puts("so far");
    if (IS("access")) [cat nap];
    if (IS("host")) [cat measure];
    if (IS("initialize")) [Dog self];
    if (IS("overflow")) [cat chaseTail];
    if (IS("import")) no_such_function();
    if (IS("loop")) [cat spin];
    if (IS("trap")) __builtin_trap();
    if (IS("wild")) ((void (*)(long, SEL))objc_msgSend)(0x1234, @selector(purr));
    if (IS("messenger")) {
        class_replaceMethod([Cat class], @selector(purr), objc_msgSend, "v@:");
        [cat purr];
    }
}
