// Reads a method cache in any release's layout. The release is the program's first argument.
#import "peek.h"

static int release;

__attribute__((constructor)) static void read_release(int argc, char **argv) { release = atoi(argv[1]); }

static uint64_t *table(Class cls) { return (uint64_t *)(words_of(cls)[2] & 0xffffffffffff); }
static unsigned mask(Class cls) { return release < 781 ? (uint32_t)words_of(cls)[3] : words_of(cls)[2] >> 48; }
static unsigned occupied(Class cls) { return (uint16_t)(words_of(cls)[3] >> (release == 781 || release == 818 ? 48 : 32)); }
static uint64_t *selector_in(Class cls, unsigned index) { return table(cls) + 2 * index + (release != 646); }
static uint64_t *imp_in(Class cls, unsigned index) { return table(cls) + 2 * index + (release == 646); }

static int index_of(Class cls, SEL selector) {
    for (unsigned index = 0; index <= mask(cls); index++) {
        if (*selector_in(cls, index) == (uint64_t)selector) return index;
    }
    return -1;
}

static SEL numbered(int number) {
    char name[16];
    snprintf(name, sizeof name, "method%d", number);
    return sel_registerName(name);
}
