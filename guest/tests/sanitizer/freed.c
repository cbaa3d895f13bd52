// Uses of freed blocks and bad frees are reported with where the block was allocated and freed.
// cc: -- -fno-builtin -Wno-free-nonheap-object
// link: chained
// run: --sanitize -- read
// exit: 139
// order: use after free: read of 4 bytes | 8 bytes inside the freed 24-byte block | freed by thread 0 | discard | allocated by thread 0 | create
// run: --sanitize -- write-much-later
// exit: 139
// order: use after free: write of 4 bytes
// run: --sanitize -- printf
// exit: 139
// order: use after free: read of | printf
// run: --sanitize -- realloc
// exit: 139
// order: use after free | freed by thread 0 | realloc
// run: --sanitize -- thread
// exit: 139
// order: backtrace of thread 0 | freed by thread 1 | allocated by thread 0
// run: --sanitize -- twice
// exit: 134
// order: double free | freed by thread 0 | discard | allocated by thread 0 | create
// run: --sanitize -- interior
// exit: 134
// order: invalid free | 16 bytes inside the 24-byte block | allocated by thread 0
// run: --sanitize -- stack
// exit: 134
// order: invalid free | not a heap block
#include <pthread.h>
#include "check.h"

static int *create(void) { return calloc(6, sizeof(int)); }

static void *discard(void *block) {
    free(block);
    return NULL;
}

int main(int argc, char **argv) {
#define IS(name) (strcmp(argv[1], name) == 0)
    int *block = create();
    if (IS("interior")) free(block + 4);
    if (IS("stack")) free(&argc);
    if (IS("realloc")) {
        CHECK(realloc(block, 25));
    } else if (IS("thread")) {
        pthread_t thread;
        pthread_create(&thread, NULL, discard, block);
        pthread_join(thread, NULL);
    } else {
        discard(block);
    }
    if (IS("twice")) free(block);
    if (IS("printf")) printf("%s\n", (char *)block);
    if (IS("write-much-later")) {
        for (int round = 0; round < 1000; round++) free(create());
        create();
        *block = 1;
    }
    return block[2];
}
