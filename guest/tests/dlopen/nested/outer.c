#include "check.h"
#include <dlfcn.h>

static void *inner;

__attribute__((constructor)) static void begin(void) {
    puts("outer begins");
    CHECK((inner = dlopen("@rpath/libinner.dylib", RTLD_NOW)));
    CHECK(dlopen("@loader_path/inner/libinner.dylib", RTLD_NOW) == inner);
    dlclose(inner);
    dlclose(dlopen("@loader_path/libouter.dylib", RTLD_NOW));
    puts("outer has begun");
}

__attribute__((destructor)) static void end(void) {
    puts("outer ends");
    dlclose(inner);
}
