// NSZombieEnabled keeps a deallocated object as an instance of _NSZombie_CLASS, which traps at any message.
// cc: --no-arc
// link: chained
// run: --env NSZombieEnabled=YES -- send
// exit: 134
// order: dealloc | _NSZombie_Packet, kept, weak is nil | *** -[Packet peek]: message sent to deallocated instance 0x
// run: --env NSZombieEnabled=y --runtime 951 -- release
// exit: 134
// order: *** -[Packet release]: message sent to deallocated instance
// run: --env NSZombieEnabled=YES --runtime 646 -- retain
// exit: 134
// order: *** -[Packet retain]: message sent to deallocated instance
// run: --env NSZombieEnabled=YES --sanitize -- array
// exit: 134
// order: *** -[__NSArrayM count]: message sent to deallocated instance
// run: --env NSZombieEnabled=YES --env NSDeallocateZombies=YES -- send
// exit: 134
// order: _NSZombie_Packet, freed | *** -[Packet peek]
// run: --env NSZombieEnabled=YES -- nothing
// run: --env NSZombieEnabled=NO -- send
// exit: 139
// absent: _NSZombie_
#import <Foundation/Foundation.h>
#include <malloc/malloc.h>
#include <objc/runtime.h>

id objc_retain(id);
void objc_release(id);

@interface Packet : NSObject
@end
@implementation Packet
- (int)peek { return 1; }
- (void)dealloc { puts("dealloc"), [super dealloc]; }
@end

int main(int argc, char **argv) {
#define IS(name) (strcmp(argv[1], name) == 0)
    id packet = [Packet new], array = [NSMutableArray new], weak = nil;
    objc_storeWeak(&weak, packet);
    [packet peek], [packet release], [array release];
    printf("%s, %s, weak is %s\n", object_getClassName(packet), malloc_size(packet) ? "kept" : "freed", weak ? "set" : "nil");
    if (IS("send")) [packet peek];
    if (IS("retain")) objc_retain(packet);
    if (IS("release")) objc_release(packet);
    if (IS("array")) [array count];
}
