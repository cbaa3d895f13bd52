// Another thread's dlopen waits until the constructors have run, and each thread has its own
// dlerror. A library with thread-local variables never unloads.
// build: --dylib slow.c -o $OUT/libslow.dylib
// run: --seed 1
// run: --seed 2
// run: -- join
// order: deadlock | waits for the loader's lock, held by thread 0
// exit: 124
#include "check.h"
#include <dlfcn.h>
#include <pthread.h>

pthread_t rival;

void *open_too(void *unused) {
    CHECK(!dlerror());
    void *library = dlopen("libslow.dylib", RTLD_NOW);
    CHECK(*(int *)dlsym(library, "is_ready"));
    dlclose(library);
    CHECK(!dlopen("nothing", RTLD_NOW));
    return NULL;
}

int main(void) {
    CHECK(!dlopen("nothing", RTLD_NOW));
    dlclose(dlopen("libslow.dylib", RTLD_NOW));
    pthread_join(rival, NULL);
    CHECK(!dlerror());
    CHECK(dlopen("libslow.dylib", RTLD_NOLOAD));
    puts("still loaded");
}
