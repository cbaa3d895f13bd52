// Ordinary C, for objemu and for Linux. The argument names a program, which prints a digest of its work.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return *state >> 33;
}

static uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static uint32_t rotate(uint32_t word, int by) { return word >> by | word << (32 - by); }

// SHA-256's compression of 16 MB, with random round constants.
static uint64_t sha(void) {
    uint64_t seed = 1;
    uint32_t constants[64], state[8] = {1}, w[64];
    for (int i = 0; i < 64; i++) w[i] = constants[i] = next_random(&seed);
    for (int block = 0; block < 1 << 18; block++) {
        for (int i = 0; i < 16; i++) w[i] = w[i + 48] + block;
        for (int i = 16; i < 64; i++)
            w[i] = w[i - 16] + (rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ w[i - 15] >> 3) + w[i - 7] +
                   (rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ w[i - 2] >> 10);
        uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
        uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
        for (int i = 0; i < 64; i++) {
            uint32_t first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (e & f ^ ~e & g) + constants[i] + w[i];
            uint32_t second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + (a & b ^ a & c ^ b & c);
            h = g, g = f, f = e, e = d + first, d = c, c = b, b = a, a = first + second;
        }
        state[0] += a, state[1] += b, state[2] += c, state[3] += d;
        state[4] += e, state[5] += f, state[6] += g, state[7] += h;
    }
    return state[0];
}

static uint64_t sieve(void) {
    enum { LIMIT = 20000000 };
    char *is_composite = calloc(LIMIT, 1);
    uint64_t primes = 0;
    for (uint64_t number = 2; number < LIMIT; number++) {
        if (is_composite[number]) continue;
        primes++;
        for (uint64_t multiple = number * number; multiple < LIMIT; multiple += number) is_composite[multiple] = 1;
    }
    return primes;
}

// Counts at random places in 32 MB, as a large hash table does.
static uint64_t scatter(void) {
    enum { PLACES = 1 << 23 };
    uint32_t *counts = calloc(PLACES, sizeof *counts);
    uint64_t seed = 1, total = 0;
    for (int left = 5000000; left > 0; left--) total += counts[next_random(&seed) % PLACES]++;
    return total;
}

static __attribute__((noinline)) uint64_t fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

static uint64_t calls(void) { return fibonacci(37); }

static uint64_t blocks(void) {
    enum { KEPT = 1024 };
    static char *kept[KEPT];
    uint64_t seed = 1, total = 0;
    for (int left = 4000000; left > 0; left--) {
        char **place = &kept[next_random(&seed) % KEPT];
        if (*place) total += **place & 127;
        free(*place);
        *place = malloc(1 + next_random(&seed) % 256);
        **place = left;
    }
    return total;
}

// Sums, products, square roots and divisions of doubles.
static uint64_t bodies(void) {
    enum { BODIES = 8 };
    static double place[BODIES][3], speed[BODIES][3];
    uint64_t seed = 1;
    for (int i = 0; i < 3 * BODIES; i++) place[i / 3][i % 3] = next_random(&seed) / 1e8;
    for (int step = 0; step < 60000; step++) {
        for (int i = 0; i < BODIES; i++)
            for (int j = i + 1; j < BODIES; j++) {
                double apart[3], square = 0.01;
                for (int k = 0; k < 3; k++) apart[k] = place[i][k] - place[j][k], square += apart[k] * apart[k];
                double pull = 0.01 / (square * sqrt(square));
                for (int k = 0; k < 3; k++) speed[i][k] -= apart[k] * pull, speed[j][k] += apart[k] * pull;
            }
        for (int i = 0; i < 3 * BODIES; i++) place[i / 3][i % 3] += 0.01 * speed[i / 3][i % 3];
    }
    return bits_of(place[0][0]);
}

// Vectors of floats.
static uint64_t matrix(void) {
    enum { SIDE = 128 };
    static float left[SIDE][SIDE], right[SIDE][SIDE], product[SIDE][SIDE];
    uint64_t seed = 1;
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++) left[i][j] = next_random(&seed) / 1e9f, right[i][j] = next_random(&seed) / 1e9f;
    for (int round = 0; round < 20; round++)
        for (int i = 0; i < SIDE; i++)
            for (int k = 0; k < SIDE; k++)
                for (int j = 0; j < SIDE; j++) product[i][j] += left[i][k] * right[k][j];
    return bits_of(product[SIDE - 1][SIDE - 1]);
}

// Comparisons and conversions too.
static uint64_t mandelbrot(void) {
    uint64_t total = 0;
    for (int row = 0; row < 700; row++)
        for (int column = 0; column < 700; column++) {
            double real = column / 240.0 - 2.1, imaginary = row / 280.0 - 1.25, x = 0, y = 0;
            for (int left = 50; left > 0 && x * x + y * y < 4; left--) {
                double next = x * x - y * y + real;
                y = 2 * x * y + imaginary, x = next;
                total += (int)fabs(x * 10);
            }
        }
    return total;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        uint64_t (*run)(void);
    } programs[] = {{"sha", sha},       {"sieve", sieve},         {"scatter", scatter},     {"calls", calls},
                    {"malloc", blocks}, {"float-bodies", bodies}, {"float-matrix", matrix}, {"float-mandelbrot", mandelbrot}};
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++)
        if (argc == 2 && strcmp(argv[1], programs[i].name) == 0) return printf("%llx\n", (unsigned long long)programs[i].run()) < 0;
    return 2;
}
