// Each thread has its own copy of each image's thread-local variables, and destroys it when it ends.
// build: --dylib plugin.c -o $OUT/plugin.dylib
// cc: -- -O2
// order: destroyed 2 | joined | destroyed 1
#include "check.h"
#include <dlfcn.h>
#include <pthread.h>

struct Noisy {
    int value = 0;
    ~Noisy() { printf("destroyed %d\n", value); }
};

thread_local Noisy noisy;
thread_local long initialized = 7;
thread_local char zeroed[5000];
static int (*next_ticket)(void);

// The optimizer keeps these arguments in registers across the variable's first use.
__attribute__((noinline)) double mix(long a, long b, long c, double d, double e) { return initialized++ + a * b + c + d * e; }

static void *use(void *number) {
    volatile long two = 2;
    CHECK(mix(two, two + 1, two + 2, two * 0.25, two * 4) == 21 && initialized == 8);
    CHECK(zeroed[4999]++ == 0);
    CHECK(next_ticket() == 101 && next_ticket() == 102);
    noisy.value = (int)(long)number;
    return NULL;
}

int main(void) {
    next_ticket = (int (*)(void))dlsym(dlopen("@executable_path/plugin.dylib", RTLD_NOW), "next_ticket");
    use((void *)1);
    pthread_t thread;
    pthread_create(&thread, NULL, use, (void *)2), pthread_join(thread, NULL);
    puts("joined");
}
