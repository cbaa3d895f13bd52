// Threads that race, so that the output shows the schedule.
#include <pthread.h>
#include <stdio.h>

static char order[64];
static volatile int count;

void note(char name) { order[count++] = name; }

static void *work(void *name) {
    for (int round = 0; round < 8; round++) {
        for (volatile int spin = 0; spin < 400; spin++) {}
        note(*(char *)name);
    }
    return NULL;
}

int main(void) {
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, work, &"abc"[i]);
    for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
    printf("%s %x\n", order, *(unsigned *)note);
}
