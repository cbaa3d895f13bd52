// Other threads wait for a running +initialize; @synchronized excludes; a thread's pools drain at its end.
// cc: --no-arc
// run: --seeds 0..8
// run: --env OBJC_DEBUG_NIL_SYNC=YES
// order: NIL SYNC DEBUG
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-sync.h>
#include <pthread.h>
#include <unistd.h>

static int initializations, count, deallocations;

@interface Slow : NSObject
@end
@implementation Slow
+ (void)initialize { sleep(1), initializations++; }
+ (int)initializations { return initializations; }
- (void)dealloc { @synchronized([Slow class]) { deallocations++; } [super dealloc]; }
@end

static void *use(void *lock) {
    CHECK([Slow initializations] == 1);
    CHECK(objc_sync_exit(lock) == OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    for (int i = 0; i < 20; i++) {
        @synchronized((id)lock) {
            @synchronized((id)lock) { CHECK(objc_sync_try_enter(lock) && objc_sync_exit(lock) == OBJC_SYNC_SUCCESS); }
            int old = count;
            sched_yield();
            count = old + 1;
        }
    }
    [[Slow new] autorelease];
    return NULL;
}

static void *try_lock(void *lock) { return (void *)(long)objc_sync_try_enter(lock); }

int main(void) {
    id lock = [NSObject new];
    pthread_t threads[3];
    void *entered;
    @synchronized(lock) { pthread_create(&threads[0], NULL, try_lock, lock), pthread_join(threads[0], &entered); }
    CHECK(!entered);
    for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, use, lock);
    for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
    CHECK(count == 60 && deallocations == 3);
    CHECK(objc_sync_enter(nil) == OBJC_SYNC_SUCCESS && objc_sync_exit(nil) == OBJC_SYNC_SUCCESS);
}
