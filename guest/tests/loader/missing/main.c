// What is weakly linked and absent is null. Anything else that is absent warns once, and fails by
// name when it is used.
// build: --dylib library.c -DNAME=optional -o $OUT/unused/liboptional.dylib
// build: --dylib library.c -DNAME=required -o $OUT/unused/librequired.dylib
// build: --dylib library.c -DNAME=removed -o $OUT/unused/libolder.dylib
// build: --dylib library.c -DNAME=present -o $OUT/libolder.dylib
// cc: $OUT/unused/librequired.dylib $OUT/unused/libolder.dylib -- -weak_library $OUT/unused/liboptional.dylib
// run:
// order: librequired.dylib, which was not found | imports that are missing | weak imports are null
// absent: optional
// run: -- library
// order: unimplemented: required, imported from librequired.dylib
// exit: 127
// run: -- symbol
// order: unimplemented: removed, imported from libolder.dylib
// exit: 127
#include "check.h"

void required(void);
extern int removed;
__attribute__((weak_import)) void optional(void);
__attribute__((weak_import)) extern int nowhere;

int main(int argc, char **argv) {
    CHECK(!optional && !&nowhere);
    puts("weak imports are null");
    if (argc > 1 && !strcmp(argv[1], "library")) required();
    if (argc > 1) return removed;
}
