// Optimized code finds its callee-saved registers intact after a throw or a long jump.
// cc: -- -O2
#include "check.h"
#include <setjmp.h>

static volatile long integers[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
static volatile double reals[8] = {.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5};
static jmp_buf target;
static void (*volatile leave)();

// Holds a value in every callee-saved register across `call`.
#define HOLDING(salt, call) \
    long a = integers[0] + salt, b = integers[1] + salt, c = integers[2] + salt, d = integers[3] + salt, \
         e = integers[4] + salt, f = integers[5] + salt, g = integers[6] + salt, h = integers[7] + salt, \
         i = integers[8] + salt; \
    double p = reals[0] + salt, q = reals[1] + salt, r = reals[2] + salt, s = reals[3] + salt, \
           t = reals[4] + salt, u = reals[5] + salt, v = reals[6] + salt, w = reals[7] + salt; \
    call; \
    asm volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f), "+r"(g), "+r"(h), "+r"(i)); \
    asm volatile("" : "+w"(p), "+w"(q), "+w"(r), "+w"(s), "+w"(t), "+w"(u), "+w"(v), "+w"(w)); \
    CHECK(a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i == 285 + 45 * salt); \
    CHECK(p + 2 * q + 3 * r + 4 * s + 5 * t + 6 * u + 7 * v + 8 * w == 186 + 36 * salt)

static int compare(const void *, const void *) {
    HOLDING(300, leave());
    return 0;
}

__attribute__((noinline)) static void sort(long salt) {
    int numbers[] = {2, 1};
    HOLDING(salt, qsort(numbers, 2, sizeof(int), compare));
}

__attribute__((noinline)) static int land() {
    switch (setjmp(target)) {
    case 0: sort(200); return 0;
    case 1: return 1;
    default: return 2;
    }
}

int main(int count, char **) {
    int caught = 0;
    leave = [] { throw 7; };
    { HOLDING(count, try { sort(100 * count); } catch (int value) { caught = value; }); }
    CHECK(caught == 7);
    leave = [] { longjmp(target, 0); };
    { HOLDING(count, caught = land()); }
    CHECK(caught == 1);
    leave = [] { _longjmp(target, -5); };
    for (int round = 0; round < 1000; round++) CHECK(land() == 2);
    puts("ok");
}
