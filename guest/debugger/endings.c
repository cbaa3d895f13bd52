// Ends in the way that its argument names.
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int status = 3;

int twice(int value) { return 2 * value; }

int load(int *pointer) { return *pointer; }

static void *lock(void *mutex) { return (void *)(long)pthread_mutex_lock(mutex); }

int main(int argc, char **argv) {
    const char *ending = argc > 1 ? argv[1] : "";
    if (!strcmp(ending, "crash")) load((int *)16);
    if (!strcmp(ending, "abort")) abort();
    if (!strcmp(ending, "deadlock")) {
        static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
        pthread_t thread;
        lock(&mutex);
        pthread_create(&thread, NULL, lock, &mutex);
        pthread_join(thread, NULL);
    }
    if (!strcmp(ending, "freed")) {
        int *block = calloc(1, sizeof(int));
        free(block);
        load(block);
    }
    if (!strcmp(ending, "terminate")) raise(SIGTERM);
    if (!strcmp(ending, "never")) for (;;) {}
    printf("%d\n", twice(21));
    return status;
}
