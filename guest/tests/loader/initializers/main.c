// Over a diamond, each image starts once, after its dependencies in link order. Priorities order
// one image's constructors, whether pointers or offsets list them. Destructors run in reverse.
// build: --dylib noisy.c -DNAME=\"base\" -o $OUT/libbase.dylib
// build: --dylib noisy.c -DNAME=\"left\" $OUT/libbase.dylib -o $OUT/libleft.dylib
// build: --dylib noisy.c -DNAME=\"right\" $OUT/libbase.dylib -o $OUT/libright.dylib -- -Wl,-init_offsets
// cc: $OUT/libright.dylib $OUT/libleft.dylib
// run: --trace=map
// order: libright | libleft | libbase | init base | init right | init left | first | second | last | main with 1
// order: fini left | fini right | fini base
#include <stdio.h>

__attribute__((constructor)) static void last(int argc, char **argv) { printf("last of %s\n", argv[argc - 1]); }
__attribute__((constructor(202))) static void second(void) { puts("second"); }
__attribute__((constructor(201))) static void first(void) { puts("first"); }

int main(int argc, char **argv) { printf("main with %d\n", argc); }
