// A failed dlopen says why, runs nothing and leaves nothing mapped.
// build: --dylib library.c -DGONE -o $OUT/unused.dylib -- -install_name @rpath/libgone.dylib
// build: --dylib library.c -o $OUT/libpresent.dylib
// build: --dylib library.c -DGONE -o $OUT/libnewer.dylib -- -install_name @rpath/libpresent.dylib
// build: --dylib user.c $OUT/libpresent.dylib $OUT/unused.dylib -o $OUT/libneeds_file.dylib
// build: --dylib user.c $OUT/libnewer.dylib -o $OUT/libneeds_symbol.dylib
// run: --trace=map
// absent: initialized
#include "check.h"
#include <dlfcn.h>
#include <mach-o/dyld.h>

int main(void) {
    uint32_t count = _dyld_image_count();
    const char *paths[] = {"nothing.dylib", "", "/app", "libneeds_file.dylib", "libneeds_symbol.dylib"};
    for (int i = 0; i < 5; i++) {
        CHECK(!dlopen(paths[i], RTLD_NOW));
        puts(dlerror());
        CHECK(_dyld_image_count() == count);
    }
    CHECK(!dlopen("libpresent.dylib", RTLD_NOLOAD));
    CHECK(dlopen_preflight("libpresent.dylib") && !dlerror());
    CHECK(!dlopen_preflight("nothing.dylib"));
    puts(dlerror());
    CHECK(_dyld_image_count() == count);

    static char long_path[5000];
    CHECK(!dlopen(memset(long_path, 'x', sizeof long_path - 1), RTLD_NOW));
    CHECK(strstr(dlerror(), "too long"));
}
