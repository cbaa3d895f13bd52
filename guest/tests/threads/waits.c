// Conditions, semaphores and sleeps, on a virtual clock that leaps over idle time.
// run: --seeds 0..8
#include "check.h"
#include <dispatch/dispatch.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static int turn;
static semaphore_t doomed;

static uint64_t seconds(void) { return dispatch_time(DISPATCH_TIME_NOW, 0) / 24000000; }

static void *take_turn(void *mine) {
    pthread_mutex_lock(&mutex);
    while (turn != (intptr_t)mine) CHECK(pthread_cond_wait(&changed, &mutex) == 0);
    turn++;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&mutex);
    return NULL;
}

static void *post_later(void *semaphore) {
    sleep(10);
    CHECK(sem_post(semaphore) == 0);
    CHECK(semaphore_wait(doomed) == KERN_TERMINATED);
    return NULL;
}

int main(void) {
    pthread_t threads[5];
    for (intptr_t i = 4; i >= 0; i--) pthread_create(&threads[i], NULL, take_turn, (void *)i);
    for (int i = 0; i < 5; i++) pthread_join(threads[i], NULL);
    CHECK(turn == 5);

    pthread_mutex_lock(&mutex);
    struct timespec hour = {3600, 0}, bad = {0, NSEC_PER_SEC};
    struct timespec later = {-dispatch_walltime(NULL, 0) / NSEC_PER_SEC + 3600, 0};
    CHECK(pthread_cond_timedwait(&changed, &mutex, &later) == ETIMEDOUT && seconds() == 3600);
    CHECK(pthread_cond_timedwait_relative_np(&changed, &mutex, &hour) == ETIMEDOUT && seconds() == 7200);
    CHECK(pthread_cond_timedwait(&changed, &mutex, &bad) == EINVAL && pthread_mutex_trylock(&mutex) == EBUSY);
    CHECK(nanosleep(&bad, NULL) == -1 && errno == EINVAL);
    CHECK(nanosleep(&hour, NULL) == 0 && mach_wait_until(20000 * 24000000ull) == 0 && seconds() == 20000);

    semaphore_create(0, &doomed, SYNC_POLICY_FIFO, 0);
    CHECK(semaphore_timedwait(doomed, (mach_timespec_t){5, 0}) == KERN_OPERATION_TIMED_OUT && seconds() == 20005);

    CHECK(sem_open("gate", 0) == SEM_FAILED && errno == ENOENT);
    sem_t *gate = sem_open("gate", O_CREAT, 0600, 1), unnamed;
    CHECK(sem_open("gate", O_CREAT | O_EXCL, 0600, 1) == SEM_FAILED && errno == EEXIST);
    CHECK(sem_unlink("gate") == 0 && sem_trywait(gate) == 0 && sem_trywait(gate) == -1 && errno == EAGAIN);
    pthread_create(&threads[0], NULL, post_later, gate);
    CHECK(sem_wait(gate) == 0 && seconds() == 20015);
    sleep(1);
    CHECK(semaphore_destroy(0, doomed) == KERN_SUCCESS && semaphore_signal(doomed) == KERN_INVALID_ARGUMENT);
    pthread_join(threads[0], NULL);
    CHECK(sem_close(gate) == 0 && sem_post(gate) == -1 && errno == EBADF);
    CHECK(sem_init(&unnamed, 0, 0) == -1 && errno == ENOSYS);
}
