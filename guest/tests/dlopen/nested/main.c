// A constructor may open a library, by a path relative to itself, and a terminator may close it.
// build: --dylib inner.c -o $OUT/plugins/inner/libinner.dylib
// build: --dylib outer.c -o $OUT/plugins/libouter.dylib -- -Wl,-rpath,@loader_path/inner
// order: outer begins | inner begins | outer has begun | outer ends | inner ends | closed
#include "check.h"
#include <dlfcn.h>

int main(void) {
    CHECK(!dlopen("@rpath/libinner.dylib", RTLD_NOW));
    void *outer = dlopen("@executable_path/plugins/libouter.dylib", RTLD_NOW);
    dlclose(outer);
    puts("closed");
    CHECK(!dlopen("plugins/inner/libinner.dylib", RTLD_NOLOAD));
}
