// The pointer-authentication instructions do nothing by default. Under --pac they sign and check,
// and using a pointer that failed its check is reported as such.
// cc: -- -march=armv8.3-a
// run: -- code
// order: signed: no | survived
// run: --pac
// order: signed: yes | survived
// run: --pac -- code
// order: pointer authentication failed before a jump
// exit: 139
// run: --pac -- data
// order: pointer authentication failed before a read
// exit: 139
// run: --pac -- wild
// absent: pointer authentication
// exit: 139
#include "check.h"
#include <stdint.h>

#define APPLY(instruction, pointer, modifier) \
    ({ \
        uintptr_t value = (uintptr_t)(pointer); \
        __asm__ volatile(instruction " %0, %1" : "+r"(value) : "r"((uintptr_t)(modifier))); \
        value; \
    })

__attribute__((naked)) static int seven(void) { __asm__("pacibsp\n mov w0, #7\n retab"); }
__attribute__((naked)) static int call_signed(uintptr_t function, uintptr_t modifier) { __asm__("braa x0, x1"); }
static int number = 5;

int main(int argc, char **argv) {
    uintptr_t code = APPLY("pacia", seven, 1), tagged = (uintptr_t)&number | 0xabul << 56;
    printf("signed: %s\n", code == (uintptr_t)seven ? "no" : "yes");
    CHECK(call_signed(code, 1) == 7);
    uintptr_t data = APPLY("pacda", tagged, 1);
    CHECK(data >> 56 == 0xab && APPLY("autda", data, 1) == tagged && *(int *)tagged == 5);
    CHECK(APPLY("pacga %0,", 1, 2) != APPLY("pacga %0,", 1, 3));

    const char *misuse = argc > 1 ? argv[1] : "";
    if (!strcmp(misuse, "code")) call_signed(code, 2);
    if (!strcmp(misuse, "data")) number = *(int *)APPLY("autda", data ^ 1ul << 50, 1);
    if (!strcmp(misuse, "wild")) number = *(volatile int *)16;
    puts("survived");
}
