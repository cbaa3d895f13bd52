// The last dlclose finalizes and unmaps an image, and the dependencies that nothing else needs.
// build: --dylib noisy.c -DNAME=base -o $OUT/libbase.dylib
// build: --dylib noisy.c -DNAME=top $OUT/libbase.dylib -o $OUT/libtop.dylib
// build: --dylib noisy.c -DNAME=kept -o $OUT/libkept.dylib
// build: --bundle user.c -o $OUT/user.bundle
// run: --trace=map,unmap
// order: init base | init top | closed once | fini top | fini base | unmap | closed twice
// order: base is still used | fini base | user closed | fini kept | bad access
// exit: 139
#include "check.h"
#include <dlfcn.h>

int main(void) {
    void *top = dlopen("libtop.dylib", RTLD_NOW);
    CHECK(dlopen("./libtop.dylib", RTLD_NOW) == top);
    ++*(int *)dlsym(top, "top");
    CHECK(dlclose(top) == 0);
    puts("closed once");
    CHECK(dlclose(top) == 0);
    puts("closed twice");
    CHECK(dlclose(top) == -1);
    CHECK(!dlopen("libbase.dylib", RTLD_NOLOAD));

    top = dlopen("libtop.dylib", RTLD_NOW);
    int *counter = dlsym(top, "top");
    CHECK(*counter == 0);
    void *user = dlopen("user.bundle", RTLD_NOW);
    dlclose(top);
    puts("base is still used");
    CHECK(((int (*)(void))dlsym(user, "read_base"))() == 0);
    dlclose(user);
    puts("user closed");

    int *unmapped = dlsym(top = dlopen("libtop.dylib", RTLD_NOW), "top");
    void *kept = dlopen("libkept.dylib", RTLD_NODELETE);
    int *still_mapped = dlsym(kept, "kept");
    dlclose(kept);
    ++*still_mapped;
    dlclose(top);
    puts("only RTLD_NODELETE keeps the pages");
    return *unmapped;
}
