// Every kind of lock excludes, under many schedules, and answers misuse with Darwin's error numbers.
// run: --seeds 0..8
#include "check.h"
#include <errno.h>
#include <libkern/OSAtomic.h>
#include <mach/mach.h>
#include <os/lock.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

enum { THREADS = 4, ROUNDS = 50 };
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER, recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER,
                       checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static os_unfair_lock unfair;
static OSSpinLock spin;
static semaphore_t semaphore;
static int counts[7], initialized, is_writing;
static atomic_int atomic_count;

static void bump(int *count) {
    int old = *count;
    sched_yield();
    *count = old + 1;
}

static void initialize(void) { usleep(100), initialized++; }

static void *contend(void *unused) {
    CHECK(pthread_once(&once, initialize) == 0 && initialized == 1);
    for (int round = 0; round < ROUNDS; round++) {
        pthread_mutex_lock(&mutex), bump(&counts[0]), pthread_mutex_unlock(&mutex);
        pthread_mutex_lock(&recursive), pthread_mutex_lock(&recursive), pthread_mutex_unlock(&recursive);
        bump(&counts[1]), pthread_mutex_unlock(&recursive);
        pthread_rwlock_wrlock(&rwlock), is_writing = 1, bump(&counts[2]), is_writing = 0, pthread_rwlock_unlock(&rwlock);
        pthread_rwlock_rdlock(&rwlock), sched_yield(), CHECK(!is_writing), pthread_rwlock_unlock(&rwlock);
        os_unfair_lock_lock(&unfair), bump(&counts[3]), os_unfair_lock_unlock(&unfair);
        OSSpinLockLock(&spin), bump(&counts[4]), OSSpinLockUnlock(&spin);
        semaphore_wait(semaphore), bump(&counts[5]), semaphore_signal(semaphore);
        OSAtomicIncrement32Barrier(&counts[6]);
        atomic_count++;
    }
    return NULL;
}

static void *intrude(void *unused) {
    CHECK(pthread_mutex_unlock(&checked) == EPERM && pthread_mutex_trylock(&checked) == EBUSY);
    CHECK(pthread_rwlock_tryrdlock(&rwlock) == EBUSY && pthread_rwlock_trywrlock(&rwlock) == EBUSY);
    CHECK(!os_unfair_lock_trylock(&unfair));
    os_unfair_lock_assert_not_owner(&unfair);
    return NULL;
}

static void errors(void) {
    CHECK(pthread_mutex_lock(&checked) == 0 && pthread_mutex_lock(&checked) == EDEADLK);
    CHECK(pthread_rwlock_wrlock(&rwlock) == 0 && pthread_rwlock_rdlock(&rwlock) == EDEADLK);
    CHECK(pthread_mutex_destroy(&checked) == EBUSY && pthread_rwlock_destroy(&rwlock) == EBUSY);
    CHECK(os_unfair_lock_trylock(&unfair));
    pthread_t thread;
    pthread_create(&thread, NULL, intrude, NULL), pthread_join(thread, NULL);
    CHECK(pthread_mutex_unlock(&checked) == 0 && pthread_mutex_destroy(&checked) == 0);
    CHECK(pthread_mutex_lock(&checked) == EINVAL && pthread_mutex_unlock(&recursive) == EPERM);

    pthread_mutexattr_t attributes;
    int type;
    CHECK(pthread_mutexattr_init(&attributes) == 0 && pthread_mutexattr_settype(&attributes, 9) == EINVAL);
    CHECK(pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE) == 0);
    CHECK(pthread_mutexattr_gettype(&attributes, &type) == 0 && type == PTHREAD_MUTEX_RECURSIVE);
    CHECK(pthread_mutex_init(&checked, &attributes) == 0);
    CHECK(pthread_mutex_lock(&checked) == 0 && pthread_mutex_trylock(&checked) == 0);
}

static void atomics(void) {
    int64_t wide = INT64_MAX;
    uint32_t bits = 0x0f;
    CHECK(OSAtomicAdd64(1, &wide) == INT64_MIN && !OSAtomicCompareAndSwap64(0, 5, &wide));
    CHECK(OSAtomicCompareAndSwap64Barrier(INT64_MIN, 5, &wide) && OSAtomicDecrement64(&wide) == 4);
    CHECK(OSAtomicOr32Orig(0x30, &bits) == 0x0f && OSAtomicAnd32(0x3c, &bits) == 0x3c);
    CHECK(!OSAtomicTestAndSet(0, &bits) && bits == 0xbc && OSAtomicTestAndClear(0, &bits));
    struct item { int value; void *link; } a, b;
    OSQueueHead head = OS_ATOMIC_QUEUE_INIT;
    size_t link = offsetof(struct item, link);
    OSAtomicEnqueue(&head, &a, link), OSAtomicEnqueue(&head, &b, link);
    CHECK(OSAtomicDequeue(&head, link) == &b && OSAtomicDequeue(&head, link) == &a && !OSAtomicDequeue(&head, link));
}

int main(void) {
    pthread_t threads[THREADS];
    CHECK(semaphore_create(0, &semaphore, SYNC_POLICY_FIFO, 1) == KERN_SUCCESS);
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, contend, NULL);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < 7; i++) CHECK(counts[i] == THREADS * ROUNDS);
    CHECK(atomic_count == THREADS * ROUNDS);
    errors();
    atomics();
}
