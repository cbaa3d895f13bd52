// Misuse for which Darwin kills the process, and waits that can never end.
// run: -- sync-main
// exit: 134
// order: dispatch_sync called on queue already owned by current thread | com.apple.main-thread
// run: -- sync-target
// exit: 134
// order: already owned by current thread | "first"
// run: -- once
// exit: 134
// order: trying to lock recursively
// run: -- unfair-twice
// exit: 134
// run: -- unfair-unlock
// exit: 134
// run: -- leave
// exit: 134
// run: -- resume
// exit: 134
// run: -- release-suspended
// exit: 134
// run: -- release-semaphore
// exit: 134
// run: -- assert
// exit: 134
// run: -- cycle
// exit: 134
// run: -- crossed-queues
// exit: 124
// order: thread 0 waits for the queue "second", held by thread 1 | thread 1 waits for the queue "first", held by thread 0
// run: -- crossed-objects
// exit: 124
// order: thread 0 waits for @synchronized(NSObject), held by thread 1 | thread 1 waits for the rwlock `table`, held by thread 0
// run: -- unserved-timer
// exit: 124
// order: thread 0 waits for the dispatch semaphore
#include <dispatch/dispatch.h>
#include <objc/objc-sync.h>
#include <os/lock.h>
#include <pthread.h>
#include <string.h>

static dispatch_once_t token;
static os_unfair_lock lock;
static pthread_rwlock_t table = PTHREAD_RWLOCK_INITIALIZER;

static void reenter(void *unused) { dispatch_once_f(&token, NULL, reenter); }

int main(int argc, char **argv) {
#define IS(name) (strcmp(argv[1], name) == 0)
    dispatch_queue_t first = dispatch_queue_create("first", NULL), second = dispatch_queue_create("second", NULL);
    if (IS("sync-main")) dispatch_sync(dispatch_get_main_queue(), ^{});
    if (IS("sync-target")) dispatch_set_target_queue(second, first), dispatch_sync(first, ^{ dispatch_sync(second, ^{}); });
    if (IS("once")) reenter(NULL);
    if (IS("unfair-twice")) os_unfair_lock_lock(&lock), os_unfair_lock_lock(&lock);
    if (IS("unfair-unlock")) os_unfair_lock_unlock(&lock);
    if (IS("leave")) dispatch_group_leave(dispatch_group_create());
    if (IS("resume")) dispatch_resume(first);
    if (IS("release-suspended")) dispatch_suspend(first), first = nil;
    if (IS("release-semaphore")) dispatch_semaphore_wait(dispatch_semaphore_create(1), DISPATCH_TIME_NOW);
    if (IS("assert")) dispatch_assert_queue(first);
    if (IS("cycle")) dispatch_set_target_queue(second, first), dispatch_set_target_queue(first, second);
    if (IS("crossed-queues")) {
        dispatch_async(second, ^{ sleep(1), dispatch_sync(first, ^{}); });
        dispatch_sync(first, ^{ sleep(1), dispatch_sync(second, ^{}); });
    }
    if (IS("crossed-objects")) {
        pthread_rwlock_rdlock(&table);
        dispatch_async(first, ^{ objc_sync_enter([NSObject class]), pthread_rwlock_wrlock(&table); });
        sleep(1), objc_sync_enter([NSObject class]);
    }
    if (IS("unserved-timer")) {
        dispatch_semaphore_t fired = dispatch_semaphore_create(0);
        dispatch_source_t timer = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, dispatch_get_main_queue());
        dispatch_source_set_event_handler(timer, ^{ dispatch_semaphore_signal(fired); });
        dispatch_source_set_timer(timer, DISPATCH_TIME_NOW, NSEC_PER_SEC, 0), dispatch_resume(timer);
        dispatch_semaphore_wait(fired, DISPATCH_TIME_FOREVER);
    }
}
