// Dispatch objects are objects with a raw isa that ARC manages, and each job has an autorelease pool.
// run: --seeds 0..8
// run: --runtime 646
// run: --runtime 951
#include "check.h"
#include <dispatch/dispatch.h>
#include <objc/runtime.h>
#include <stdatomic.h>

static atomic_int finalized;

static void finalize(void *context) { finalized += (int)(long)context; }

int main(void) {
    __weak dispatch_queue_t weak_queue;
    __block __weak id pooled;
    @autoreleasepool {
        dispatch_queue_t queue = dispatch_queue_create("doomed", NULL);
        weak_queue = queue;
        CHECK_STRING(object_getClassName(queue), "OS_dispatch_queue_serial");
        CHECK(*(uintptr_t *)(__bridge void *)queue == (uintptr_t)[queue class]);
        CHECK([queue conformsToProtocol:@protocol(OS_dispatch_queue)]);
        CHECK([dispatch_get_main_queue() isKindOfClass:objc_getClass("OS_dispatch_queue")]);
        dispatch_set_context(queue, (void *)1), dispatch_set_finalizer_f(queue, finalize);
        dispatch_queue_set_specific(queue, &finalized, (void *)10, finalize);
        CHECK(dispatch_get_context(queue) == (void *)1);
        dispatch_async(queue, ^{
            __autoreleasing id object = [NSObject new];
            pooled = object;
        });
        dispatch_sync(queue, ^{ CHECK(pooled == nil); });
        dispatch_async(queue, ^{ sleep(5); });
    }
    sleep(1);
    CHECK(finalized == 0);
    sleep(5);
    CHECK(finalized == 11 && weak_queue == nil);
}
