// A preloaded library, given as a dylib or as source, starts first and can interpose.
// build: --dylib counter.c -o $OUT/elsewhere/libcounter.dylib
// run:
// absent: preloaded
// run: --preload counter.c
// order: preloaded | program | length 103 | through dlsym 103
// run: --preload $OUT/elsewhere/libcounter.dylib --preload counter.c
// order: preloaded | preloaded | program | length 203
// run: --preload nothing.dylib
// exit: 125
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

__attribute__((constructor)) static void begin(void) { puts("program"); }

int main(void) {
    const char *volatile text = "cat";
    printf("length %zu\n", strlen(text));
    printf("through dlsym %zu\n", ((size_t (*)(const char *))dlsym(RTLD_DEFAULT, "strlen"))(text));
}
