// A thread that spins on a flag is preempted, by another thread or by a timer.
// run: --budget 5000000
#include "check.h"
#include <dispatch/dispatch.h>
#include <pthread.h>

static volatile int stage;

static void advance(void *unused) { stage++; }

static void *answer(void *unused) {
    while (stage != 2) {}
    stage++;
    return NULL;
}

int main(void) {
    dispatch_after_f(dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_MSEC), dispatch_get_global_queue(0, 0), NULL, advance);
    while (stage != 1) {}
    pthread_t thread;
    pthread_create(&thread, NULL, answer, NULL);
    stage++;
    while (stage != 3) {}
    puts("both spins ended");
}
