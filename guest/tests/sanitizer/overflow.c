// One byte past either end of a block is found, in guest code and in host functions.
// cc: -- -fno-builtin -D_FORTIFY_SOURCE=0
// link: chained
// run: --sanitize -- write
// exit: 139
// order: heap overflow: write of 1 byte | 0 bytes after the 13-byte block | allocated by thread 0 | malloc | make_block | main
// run: --sanitize -- read
// exit: 139
// order: heap overflow: read of 1 byte | 0 bytes after the 13-byte block
// run: --sanitize -- before
// exit: 139
// order: heap underflow: read of 1 byte | 1 byte before the 13-byte block
// run: --sanitize -- empty
// exit: 139
// order: heap overflow | the 0-byte block
// run: --sanitize -- memcpy
// exit: 139
// order: heap overflow: write of 14 bytes | 1 byte past its end | memcpy
// run: --sanitize -- negative-length
// exit: 139
// order: heap overflow: write of | memset
// run: --sanitize -- strcpy
// exit: 139
// order: heap overflow: write of | strcpy
// run: --sanitize -- strlen
// exit: 139
// order: heap overflow: read of | strlen
// run: --sanitize -- memcmp
// exit: 139
// order: heap overflow: read of 14 bytes | memcmp
// run: --sanitize -- shrunk
// exit: 139
// order: heap overflow | the 9999-byte block | realloc
// run: --sanitize -- handler
// exit: 139
// absent: handled
// run: -- write
#include <signal.h>
#include "check.h"

static char *make_block(void) { return memset(malloc(13), 'x', 13); }

static void handle(int number) {
    puts("handled");
    exit(0);
}

int main(int argc, char **argv) {
#define IS(name) (strcmp(argv[1], name) == 0)
    char *block = make_block();
    if (IS("handler")) {
        signal(SIGSEGV, handle);
        signal(SIGBUS, handle);
    }
    if (IS("write") || IS("handler")) block[13] = 0;
    if (IS("read")) return block[13];
    if (IS("before")) return block[-1];
    if (IS("empty")) return *(char *)malloc(0);
    if (IS("memcpy")) memcpy(block, "fourteen bytes", 14);
    if (IS("negative-length")) memset(block, 0, argc - 3);
    if (IS("strcpy")) strcpy(block, "thirteen long");
    if (IS("strlen")) return strlen(block);
    if (IS("memcmp")) return memcmp(block, "fourteen bytes", 14);
    if (IS("shrunk")) ((char *)realloc(malloc(10000), 9999))[9999] = 0;
    return 0;
}
