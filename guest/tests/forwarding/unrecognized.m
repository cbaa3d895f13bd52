// A selector that no device's class has aborts, whichever class it is sent to and whichever others have it.
// run: -- cat
// exit: 134
// order: -[Cat bark]: unrecognized selector sent to instance | NSInvalidArgumentException
// run: -- known
// exit: 134
// order: +[NSInvocation sleep]: unrecognized selector sent to class
// run: -- unknown
// exit: 134
// order: +[NSInvocation bark]: unrecognized selector sent to class
#import <Foundation/Foundation.h>
#include "check.h"

@interface NSObject (Unwritten)
- (void)bark;
@end

@interface Cat : NSObject
@end
@implementation Cat
- (void)sleep {}
@end

int main(int argc, char **argv) {
    if (!strcmp(argv[1], "cat")) [[Cat new] bark];
    if (!strcmp(argv[1], "known")) [(id)NSInvocation.class sleep];
    if (!strcmp(argv[1], "unknown")) [NSInvocation bark];
}
