// A throw leaves @synchronized unlocked, and ends the process at a libdispatch callout.
// exit: 134
// order: uncaught exception Broken: no luck | fail
// absent: swallowed
#include "check.h"
#import <Foundation/Foundation.h>
#include <dispatch/dispatch.h>
#import <objc/objc-sync.h>

static void fail(void *context) { [NSException raise:@"Broken" format:@"no luck"]; }

int main(void) {
    id lock = [NSObject new];
    @try { @synchronized (lock) { fail(NULL); } } @catch (...) {}
    CHECK(objc_sync_exit(lock) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    @try { dispatch_sync_f(dispatch_queue_create("queue", NULL), NULL, fail); } @catch (...) { puts("swallowed"); }
}
