// A deadlock report says who waits for what, and who holds it.
// exit: 124
// order: thread 0 waits for thread 1 to end | thread 1 waits for the os_unfair_lock `right`, held by thread 2 | thread 2 waits for the mutex `left`, held by thread 1
#include <os/lock.h>
#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t left = PTHREAD_MUTEX_INITIALIZER;
static os_unfair_lock right = OS_UNFAIR_LOCK_INIT;

static void *left_first(void *unused) {
    pthread_mutex_lock(&left);
    sleep(1);
    os_unfair_lock_lock(&right);
    return NULL;
}

static void *right_first(void *unused) {
    os_unfair_lock_lock(&right);
    sleep(1);
    pthread_mutex_lock(&left);
    return NULL;
}

int main(void) {
    pthread_t a, b;
    pthread_create(&a, NULL, left_first, NULL);
    pthread_create(&b, NULL, right_first, NULL);
    pthread_join(a, NULL);
}
