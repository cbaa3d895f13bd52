// A library that starts a worker and a poller as it loads.
#import <Foundation/Foundation.h>
#include <unistd.h>

static dispatch_semaphore_t requests;

@interface Service : NSObject
@end
@implementation Service
+ (void)load {
    requests = dispatch_semaphore_create(0);
    [NSThread detachNewThreadSelector:@selector(work) toTarget:self withObject:nil];
    [NSThread detachNewThreadWithBlock:^{ for (;;) usleep(1000); }];
}
+ (void)work {
    dispatch_semaphore_wait(requests, DISPATCH_TIME_FOREVER);
    sleep(2);
    abort();
}
+ (void)request { dispatch_semaphore_signal(requests); }
+ (void)sleepLong { sleep(100000); }
+ (void)waitForEver { dispatch_semaphore_wait(dispatch_semaphore_create(0), DISPATCH_TIME_FOREVER); }
@end
