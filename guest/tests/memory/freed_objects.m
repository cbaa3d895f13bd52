// With no option given, a message to a freed object stops the run and names its class and the selector.
// cc: --no-arc
// link: chained
// run: -- cached
// exit: 139
// order: message to a freed object: -[Packet peek] sent to the instance | objc_msgSend
// run: --runtime 646 -- cached
// exit: 139
// order: message to a freed object: -[Packet peek]
// run: --runtime 951 --trace=send --only '-[Packet peek]' -- cached
// exit: 139
// order: message to a freed object: -[Packet peek]
// run: --env OBJC_DISABLE_NONPOINTER_ISA=YES -- release
// exit: 134
// order: Packet object | overreleased
// run: -- uncached
// exit: 139
// order: message to a freed object: -[Packet hash]
// run: -- retain
// exit: 139
// order: message to a freed object: -[Packet retain]
// run: -- release
// exit: 134
// order: Packet object | overreleased
// run: -- class
// exit: 139
// order: message to a freed object: object_getClass used the instance of Packet
// run: -- pool
// exit: 134
// order: Packet object | overreleased | objc_autoreleasePoolPop
// run: -- argument
// exit: 139
// order: message to a freed object | addObject:] used the instance of Packet
// run: -- reused
// exit: 139
// order: message to a freed object: -[Packet peek]
// run: -- handler
// exit: 139
// absent: handled
// run: -- array
// exit: 139
// order: message to a freed object: -[__NSArrayM count]
// run: -- block
// exit: 139
// order: message to a freed object: -[__NSMallocBlock__ copy]
// run: -- block-copy
// exit: 139
// order: message to a freed object: _Block_copy used the instance of __NSMallocBlock__
// run: -- flat
// order: memory is reused
#import <Foundation/Foundation.h>
#include <Block.h>
#include <objc/runtime.h>
#include <signal.h>

id objc_retain(id);
void objc_release(id);

@interface Packet : NSObject
@end
@implementation Packet
- (int)peek { return 1; }
@end

static void handle(int signal) { puts("handled"), exit(0); }

int main(int argc, char **argv) {
#define IS(name) (strcmp(argv[1], name) == 0)
    Packet *packet = [Packet new];
    [packet peek];
    @autoreleasepool {
        if (IS("pool")) [packet autorelease];
        [packet release];
    }
    if (IS("handler")) signal(SIGSEGV, handle), [packet peek];
    if (IS("cached")) [packet peek];
    if (IS("uncached")) [packet hash];
    if (IS("retain")) objc_retain(packet);
    if (IS("release")) objc_release(packet);
    if (IS("class")) object_getClass(packet);
    if (IS("argument")) [[NSMutableArray array] addObject:packet];
    if (IS("reused")) {
        for (int i = 0; i < 1000; i++) [Packet new];
        [packet peek];
    }
    if (IS("array")) {
        NSArray *array = [NSMutableArray new];
        [array release], [array count];
    }
    if (IS("block") || IS("block-copy")) {
        id block = [^{ return argc; } copy];
        [block release], IS("block") ? [block copy] : Block_copy(block);
    }
    for (int i = 0; i < 1000 && IS("flat"); i++) {
        Packet *next = [Packet new];
        [next release];
        if (next == packet) return puts("memory is reused"), 0;
    }
    return 1;
}
