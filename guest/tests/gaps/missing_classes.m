// A missing class has a device's ancestors and public methods. Whatever reaches it is objemu's gap.
// run: -- ask
// run: -- super
// exit: 127
// order: unimplemented: -[SKNode removeAllChildren]: objemu has no class SKNode
// run: -- unknown
// exit: 127
// order: unimplemented: -[Plugin start]: objemu has no class Unheard
// run: -- key
// exit: 127
// order: unimplemented: the key colour: objemu has no class Unheard
// run: -- guarded
// exit: 127
// order: unimplemented: -[Unheard start]: objemu has no class Unheard
#import <Foundation/Foundation.h>
#include "check.h"

@interface SKNode : NSObject
- (void)removeAllChildren;
@end
@interface SKScene : SKNode
@end
@interface Unheard : NSObject
- (void)start;
@end

@interface Level : SKScene
@end
@implementation Level
- (void)removeAllChildren { [super removeAllChildren]; }
@end

@interface Plugin : Unheard
@end
@implementation Plugin
- (void)start { [super start]; }
@end

static id guard;
@implementation NSObject (Guard)
- (id)forwardingTargetForSelector:(SEL)selector { return guard; }
@end

int main(int argc, char **argv) {
    if (!strcmp(argv[1], "ask")) {
        CHECK([[Level new] isKindOfClass:SKNode.class]);
        CHECK([[Level new] respondsToSelector:NSSelectorFromString(@"addChild:")]);
        CHECK(![[Level new] respondsToSelector:@selector(start)]);
    }
    if (!strcmp(argv[1], "super")) [[Level new] removeAllChildren];
    if (!strcmp(argv[1], "unknown")) [[Plugin new] start];
    if (!strcmp(argv[1], "key")) [[Plugin new] valueForKey:@"colour"];
    if (!strcmp(argv[1], "guarded")) guard = [Plugin new], [[Unheard new] start];
}
