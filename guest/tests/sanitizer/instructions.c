// Each form of load and store may end at a block's last byte, aligned or not, but not one byte later.
// The report has the instruction's own address and length.
// link: chained
// run: --sanitize
// run: --sanitize --budget 1000000
// run: --sanitize -- ldr
// exit: 139
// order: read of 8 bytes | 57 bytes inside the 64-byte block | 1 byte past its end
// run: --sanitize -- str
// exit: 139
// order: write of 4 bytes | 1 byte past its end
// run: --sanitize -- ldr_own_base
// exit: 139
// order: read of 8 bytes | 1 byte past its end
// run: --sanitize -- ldp
// exit: 139
// order: read of 16 bytes | 1 byte past its end
// run: --sanitize -- stp_q
// exit: 139
// order: write of 32 bytes | 1 byte past its end
// run: --sanitize -- ld1
// exit: 139
// order: read of 48 bytes | 1 byte past its end
// run: --sanitize -- ldadd
// exit: 139
// order: of 8 bytes | the 63-byte block | 1 byte past its end
// run: --sanitize -- zva
// exit: 139
// order: heap overflow: write | 0 bytes after
#include "check.h"

// Gives x1, which starts as zero.
#define FORM(name, text) \
    static long name(char *at) { \
        long result; \
        __asm__ volatile("mov x0, %1\n mov x1, 0\n" text "\n mov %0, x1" \
                         : "=r"(result) : "r"(at) : "x0", "x1", "x2", "v0", "v1", "v2", "memory"); \
        return result; \
    }
FORM(ldrh, "ldrh w1, [x0]")
FORM(ldr, "ldr x1, [x0], 8")
FORM(ldr_own_base, "ldr x0, [x0]\n mov x1, x0")
FORM(ldr_indexed, "mov x1, 3\n sub x0, x0, 24\n ldr x1, [x0, x1, lsl 3]")
FORM(ldr_tagged, "orr x0, x0, 0x7f00000000000000\n ldr x1, [x0]")
FORM(ldr_q, "ldr q0, [x0]\n mov x1, v0.d[1]")
FORM(ldp, "add x0, x0, 16\n ldp x2, x1, [x0, -16]!")
FORM(ld1, "ld1 {v0.16b, v1.16b, v2.16b}, [x0], 48\n mov x1, v2.d[1]")
FORM(ld2_lane, "ld2 {v0.d, v1.d}[1], [x0]\n mov x1, v1.d[1]")
FORM(str, "str w1, [x0]")
FORM(stp_q, "stp q0, q1, [x0]")
FORM(st4, "st4 {v0.8b, v1.8b, v2.8b, v3.8b}, [x0]")
FORM(ldadd, "ldaddal x1, x1, [x0]")
FORM(zva, "dc zva, x0")

#define ROW(name, len, loaded) {#name, name, len, loaded}
static const struct {
    const char *name;
    long (*run)(char *);
    // `loaded` of the last bytes come back.
    int len, loaded;
} forms[] = {
    ROW(ldrh, 2, 2),  ROW(ldr, 8, 8),   ROW(ldr_own_base, 8, 8), ROW(ldr_indexed, 8, 8), ROW(ldr_tagged, 8, 8),
    ROW(ldr_q, 16, 8), ROW(ldp, 16, 8), ROW(ld1, 48, 8),         ROW(ld2_lane, 16, 8),   ROW(str, 4, 0),
    ROW(stp_q, 32, 0), ROW(st4, 32, 0),
};

int main(int argc, char **argv) {
    const char *wrong = argc > 1 ? argv[1] : "";
    for (int index = 0; index < sizeof forms / sizeof *forms; index++) {
        for (int size = 64; size <= 80; size++) {
            char *block = malloc(size);
            for (int at = 0; at < size; at++) block[at] = at;
            long expected = 0;
            memcpy(&expected, block + size - forms[index].loaded, forms[index].loaded);
            int excess = strcmp(wrong, forms[index].name) == 0;
            CHECK(forms[index].run(block + size - forms[index].len + excess) == expected);
        }
    }
    ldadd((char *)malloc(strcmp(wrong, "ldadd") ? 64 : 63) + 56);
    zva(valloc(strcmp(wrong, "zva") ? 2048 : 63));
    puts("all within bounds");
}
