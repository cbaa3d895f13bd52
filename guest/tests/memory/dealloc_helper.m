// A class with its own count hands its last release to the main queue through this helper.
// cc: --no-arc
// order: queued | deallocated
#import "peek.h"
#include <dispatch/dispatch.h>

extern void _objc_deallocOnMainThreadHelper(void *);

@interface Cat : NSObject
@end

@implementation Cat
- (void)dealloc {
    puts("deallocated");
    [super dealloc];
    exit(0);
}
@end

int main(void) {
    dispatch_async_f(dispatch_get_main_queue(), [Cat new], _objc_deallocOnMainThreadHelper);
    puts("queued");
    dispatch_main();
}
