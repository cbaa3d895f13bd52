// Jumps that have been taken many times, to another page, see each change to its code and its protection.
// run: -- protect
// exit: 139
// order: right | calling
// absent: returned
// run: --budget 100000 -- unmap
// exit: 139
// order: right | calling
// absent: returned
#include <libkern/OSCacheControl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include "check.h"

enum { PAGE = 0x4000, RUNS = PROT_READ | PROT_EXEC, WRITES = PROT_READ | PROT_WRITE };
typedef unsigned (*Function)(void);

static void put(unsigned *page, unsigned instruction) {
    CHECK(!mprotect(page, PAGE, WRITES));
    page[0] = instruction;
    page[1] = 0xd65f03c0; // ret
    CHECK(!mprotect(page, PAGE, RUNS));
    sys_icache_invalidate(page, 8);
}

int main(int argc, char **argv) {
    unsigned *jump = mmap(NULL, 2 * PAGE, WRITES, MAP_PRIVATE | MAP_ANON, -1, 0), *target = jump + PAGE / 4;
    put(jump, 0x14000000 | PAGE / 4); // b target
    for (unsigned value = 1; value < 4; value++) {
        put(target, 0x52800000 | value << 5); // mov w0, #value
        for (int times = 0; times < 4; times++) CHECK(((Function)jump)() == value && ((Function)target)() == value);
    }
    puts("right");
    int unmaps = !strcmp(argv[1], "unmap");
    CHECK(!(unmaps ? munmap(target, PAGE) : mprotect(target, PAGE, PROT_READ)));
    puts("calling");
    ((Function)(unmaps ? target : jump))();
    puts("returned");
}
