// A harness for libFuzzer, and functions with other prototypes.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static int is_ready;

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    is_ready = *argc == 1 && strlen((*argv)[0]) > 0;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!is_ready || size < 4 || memcmp(data, "FUZZ", 4) != 0) return 0;
    return data[size];
}

int sum(const uint8_t *data, size_t size) {
    int total = 0;
    while (size--) total += *data++;
    return total;
}

int last(const uint8_t *data, size_t size) { return size == 3 ? data[3] : 0; }

struct context;

double scale(struct context *context, const char *unit, unsigned long int count, double factor, void (*done)(int, int)) {
    if (strcmp(unit, "furlong") == 0 && count == 5280 && factor < 0) abort();
    return factor;
}
