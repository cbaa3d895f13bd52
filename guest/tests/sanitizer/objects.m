// A message to a freed object names its former class and the selector, however it is sent.
// cc: --no-arc
// link: chained
// run: --sanitize -- send
// exit: 139
// order: message to a freed object: -[Packet peek] | objc_msgSend | freed by thread 0 | allocated by thread 0
// run: --sanitize --runtime 646 -- send
// exit: 139
// order: message to a freed object: -[Packet peek]
// run: --sanitize --runtime 951 --trace=send --only '-[Packet peek]' -- send
// exit: 139
// order: message to a freed object: -[Packet peek]
// run: --sanitize -- retain
// exit: 139
// order: message to a freed object: -[Packet retain]
// run: --sanitize -- release
// exit: 139
// order: message to a freed object: -[Packet release]
// run: --sanitize -- pool
// exit: 139
// order: message to a freed object: -[Packet release] | objc_autoreleasePoolPop
// run: --sanitize -- foundation
// exit: 139
// order: message to a freed object | Packet | addObject:
// run: --sanitize -- ivar
// exit: 139
// order: use after free: read of 4 bytes | which was an instance of Packet
// run: --sanitize -- bytes
// exit: 139
// order: heap overflow: read of 1 byte | the 3-byte block
#import <Foundation/Foundation.h>

id objc_retain(id);
void objc_release(id);

@interface Packet : NSObject {
@public
    int kind;
}
@end

@implementation Packet
- (int)peek { return 1; }
@end

int main(int argc, char **argv) {
#define IS(name) (strcmp(argv[1], name) == 0)
    if (IS("bytes")) return ((const char *)[NSData dataWithBytes:"abc" length:3].bytes)[3];
    Packet *packet = [Packet new];
    [packet peek];
    @autoreleasepool {
        if (IS("pool")) [packet autorelease];
        [packet release];
    }
    if (IS("send")) [packet peek];
    if (IS("retain")) objc_retain(packet);
    if (IS("release")) objc_release(packet);
    if (IS("foundation")) [[NSMutableArray array] addObject:packet];
    return packet->kind;
}
