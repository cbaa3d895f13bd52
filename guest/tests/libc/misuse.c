// Wild pointers, huge lengths and failed checks end the guest with a report that names the cause.
// cc: -- -fno-builtin -Wno-format -fstack-protector-all
// link: chained
// run: -- strlen
// exit: 139
// order: read of | strlen
// run: -- memset
// exit: 139
// run: -- qsort
// exit: 139
// run: -- free
// exit: 134
// order: double free
// run: -- percent-n
// exit: 134
// order: %n is allowed only
// run: -- fortify
// exit: 134
// order: 9 bytes into a buffer of 8
// run: -- canary
// exit: 134
// order: stack buffer overflow
// run: -- assert
// exit: 134
// order: Assertion failed: (argc == 0), function main, file misuse.c
// run: --budget 10000 -- endless-line
// exit: 124
#include <assert.h>
#include "check.h"

char *__strcpy_chk(char *, const char *, size_t);

static void overrun(size_t length) {
    char small[8];
    memset(small, 1, length);
}

int main(int argc, char **argv) {
    char *block = malloc(8), *line = NULL;
    if (!strcmp(argv[1], "strlen")) return strlen((char *)16);
    if (!strcmp(argv[1], "memset")) memset(block, 1, SIZE_MAX);
    if (!strcmp(argv[1], "qsort")) qsort(block, SIZE_MAX, 8, NULL);
    if (!strcmp(argv[1], "free")) free(block), free(block);
    if (!strcmp(argv[1], "percent-n")) printf(strcpy(block, "%n"), &argc);
    if (!strcmp(argv[1], "fortify")) __strcpy_chk(block, "too long", 8);
    if (!strcmp(argv[1], "canary")) overrun(16);
    if (!strcmp(argv[1], "assert")) assert(argc == 0);
    if (!strcmp(argv[1], "endless-line")) getline(&line, &(size_t){0}, fopen("/dev/zero", "r"));
}
