// Libraries are found through @executable_path, @loader_path and inherited run paths, and symbols
// through re-exports.
// build: --dylib library.c -DNAME=inherited -o $OUT/frameworks/libinherited.dylib
// build: --dylib library.c -DNAME=sibling -o $OUT/lib/libsibling.dylib -- -install_name @loader_path/libsibling.dylib
// build: --dylib library.c -DNAME=umbrella $OUT/frameworks/libinherited.dylib -o $OUT/lib/libumbrella.dylib -- -install_name @executable_path/lib/libumbrella.dylib -Wl,-reexport_library,$OUT/lib/libsibling.dylib
// cc: $OUT/lib/libumbrella.dylib -- -Wl,-rpath,@executable_path/nowhere -Wl,-rpath,@loader_path/frameworks
#include <dlfcn.h>
#include <stdio.h>

void umbrella(void), sibling(void);

int main(void) {
    void *functions[] = {umbrella, sibling, dlsym(RTLD_DEFAULT, "inherited")};
    for (int i = 0; i < 3; i++) {
        Dl_info info;
        if (dladdr(functions[i], &info)) printf("%s is in %s\n", info.dli_sname, info.dli_fname);
    }
}
