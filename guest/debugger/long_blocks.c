// Threads that race through straight runs of code too long for one translated block.
#include <pthread.h>
#include <stdio.h>

#define TEN(x) x x x x x x x x x x

static volatile unsigned mixed;

static void *work(void *salt) {
    for (int round = 0; round < 2000; round++) {
        TEN(TEN(mixed = mixed * 33 + (unsigned long)salt;))
    }
    return NULL;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, (void *)1);
    work((void *)2);
    pthread_join(thread, NULL);
    printf("%u\n", mixed);
}
