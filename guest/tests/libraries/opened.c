// The libraries by dlopen, under their usual names. libc++ has started by the time that dlsym returns.
#include "check.h"
#include <dlfcn.h>
#include <mach-o/dyld.h>

static int images_named(const char *path) {
    int count = 0;
    for (uint32_t index = 0; index < _dyld_image_count(); index++) count += !strcmp(_dyld_get_image_name(index), path);
    return count;
}

int main(void) {
    CHECK(images_named("/usr/lib/libz.1.dylib") == 0);
    const char *names[] = {"/usr/lib/libz.1.dylib", "/usr/lib/libz.dylib", "libz.dylib", "/usr/lib/libz.1.2.11.dylib"};
    for (int index = 0; index < 4; index++) {
        void *zlib = dlopen(names[index], RTLD_NOW);
        unsigned long (*crc32)(unsigned long, const char *, unsigned) = dlsym(zlib, "crc32");
        CHECK(zlib && crc32(0, "123456789", 9) == 0xcbf43926);
        CHECK(!dlsym(zlib, "no_such_function") && !dlclose(zlib));
    }
    CHECK(images_named("/usr/lib/libz.1.dylib") == 1);

    int (*is_complete)(const char *) = dlsym(dlopen("libsqlite3.0.dylib", RTLD_LAZY), "sqlite3_complete");
    CHECK(is_complete("select 1;") && !is_complete("select 1"));

    void *cxx = dlopen("/usr/lib/libc++.dylib", RTLD_NOW);
    void (*write)(void *, const char *, long) = dlsym(cxx, "_ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEE5writeEPKcl");
    write(dlsym(cxx, "_ZNSt3__14coutE"), "through std::cout\n", 18);
    CHECK(images_named("/usr/lib/libc++.1.dylib") == 1);
    CHECK(dlsym(dlopen("/usr/lib/libc++abi.dylib", RTLD_NOW), "__cxa_throw") == dlsym(cxx, "__cxa_throw"));
}
