// A flat import is bound once a library that defines it is visible, which then stays loaded.
// build: --dylib late.c -o $OUT/liblate.dylib
#include "check.h"
#include <dlfcn.h>

int late(void);

int main(void) {
    dlclose(dlopen("liblate.dylib", RTLD_LOCAL));
    CHECK(!dlopen("liblate.dylib", RTLD_NOLOAD));
    dlclose(dlopen("liblate.dylib", RTLD_GLOBAL));
    printf("late gives %d\n", late());
}
