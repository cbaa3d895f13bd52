// An atomic instruction may be unaligned within 16 bytes, and then does what an aligned one does. Across them it faults.
// exit: 139
// order: passed | misaligned atomic access
#include <pthread.h>
#include <stdint.h>
#include "check.h"

// Each takes the address in %2, and operands in x4 to x7, which come back mixed into the result.
#define ATOMIC(name, code) \
    static uint64_t name(void *address, uint64_t a, uint64_t b) { \
        register uint64_t x4 __asm__("x4") = a, x5 __asm__("x5") = a >> 32, x6 __asm__("x6") = b, x7 __asm__("x7") = ~b; \
        __asm__ volatile(".arch armv8.4-a\n" code : "+r"(x4), "+r"(x5), "+r"(address), "+r"(x6), "+r"(x7) : : "memory"); \
        return x4 + 3 * x5 + 5 * x6 + 7 * x7; \
    }
ATOMIC(add, "ldaddal x4, x6, [%2]")
ATOMIC(clear, "ldclr w4, w6, [%2]")
ATOMIC(flip, "ldeorh w4, w6, [%2]")
ATOMIC(set, "stset x6, [%2]")
ATOMIC(signedMax, "ldsmax x6, x4, [%2]")
ATOMIC(signedMin, "ldsmin x6, x4, [%2]")
ATOMIC(max, "ldumax w6, w4, [%2]")
ATOMIC(min, "lduminh w6, w4, [%2]")
ATOMIC(swap, "swp x6, x6, [%2]")
ATOMIC(compare, "casal x4, x6, [%2]")
ATOMIC(compareHalf, "cash w4, w6, [%2]")
ATOMIC(comparePair, "casp w4, w5, w6, w7, [%2]")
ATOMIC(exclusive, "ldaxr x4, [%2]\n stlxr w5, x6, [%2]\n stxr w7, x4, [%2]")
ATOMIC(exclusivePair, "ldxp w4, w5, [%2]\n stxp w7, w6, w4, [%2]")
ATOMIC(abandoned, "ldxr w4, [%2]\n clrex\n stxr w5, w6, [%2]")
ATOMIC(increment, "1: ldxr x4, [%2]\n add x4, x4, 1\n stxr w5, x4, [%2]\n cbnz w5, 1b")

static _Alignas(16) char aligned[16], unaligned[32];

static void *count(void *unused) {
    for (int i = 0; i < 2000; i++) increment(unaligned + 3, 0, 0);
    return NULL;
}

int main(void) {
    uint64_t (*all[])(void *, uint64_t, uint64_t) = {add, clear, flip, set, signedMax, signedMin, max, min, swap, compare,
                                                     compareHalf, comparePair, exclusive, exclusivePair, abandoned};
    uint64_t values[] = {5, 0xfedcba9887659321, 0x7000000070007000};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        for (int j = 0; j < 27; j++) {
            char *place = unaligned + 1 + j % 7;
            memcpy(aligned, values + j % 3, 8), memcpy(place, aligned, 8);
            uint64_t a = values[j / 3 % 3], b = values[j / 9];
            if (all[i](aligned, a, b) != all[i](place, a, b) || memcmp(aligned, place, 8)) printf("%zu differs at %d\n", i, j);
        }
    }
    memset(unaligned, 0, sizeof unaligned);
    pthread_t other;
    pthread_create(&other, NULL, count, NULL);
    count(NULL);
    pthread_join(other, NULL);
    CHECK(!memcmp(unaligned + 3, &(uint64_t){4000}, 8));
    puts("passed");
    add(unaligned + 9, 1, 0);
}
