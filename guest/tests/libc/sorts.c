// qsort, heapsort and mergesort make Darwin's comparisons in Darwin's order, and so leave ties where it does.
// Each line is a checksum of both, over arrays of many lengths and shapes; Libc's own code gives the same.
#include <errno.h>
#include <stdint.h>
#include "check.h"

typedef struct { int key, id; char filler; } Item;
enum { RANDOM, FEW_KEYS, RISING, FALLING, NEARLY_RISING, SAWTOOTH, ORGAN_PIPE, ERRATIC, ADVERSARY, SHAPES };

static Item items[700];
static uint32_t seed, checksum;
static int shape, settled[700], settledCount, candidate;

static int next(void) { return (seed = seed * 1664525 + 1013904223) >> 16; }
static void note(int value) { checksum = checksum * 31 + value; }

// McIlroy's adversary decides each value as late as it can, which drives a quicksort as deep as it goes.
static int adversary(int a, int b) {
    if (!settled[a] && !settled[b]) settled[a == candidate ? a : b] = --settledCount;
    candidate = !settled[a] ? a : !settled[b] ? b : candidate;
    return (settled[a] ? -settled[a] : 9999) - (settled[b] ? -settled[b] : 9999);
}

static int compare(const void *first, const void *second) {
    const Item *a = first, *b = second;
    note(a->id), note(b->id);
    return shape == ERRATIC ? next() % 3 - 1 : shape == ADVERSARY ? adversary(a->id, b->id) : a->key - b->key;
}

static void fill(int count) {
    for (int i = 0; i < count; i++) {
        int keys[SHAPES] = {next(), next() % 4, i / 2, -i, next() % 30 ? i : next() % count, i / 40 % 2 ? -i : i % 40};
        keys[ORGAN_PIPE] = i < count / 2 ? i : count - i;
        items[i] = (Item){keys[shape], i};
        settled[i] = settledCount = candidate = 0;
    }
}

static void exercise(const char *name, void (*sort)(int count)) {
    seed = checksum = 0;
    for (shape = 0; shape < SHAPES; shape++) {
        for (int count = 0; count < 700; count += count < 22 ? 1 : count - 3) {
            fill(count);
            sort(count);
            for (int i = 0; i < count; i++) note(items[i].id);
            for (int i = 1; i < count && shape < ERRATIC; i++) CHECK(items[i - 1].key <= items[i].key);
        }
    }
    printf("%s %08x\n", name, checksum);
}

static void quick(int count) { qsort(items, count, sizeof(Item), compare); }
static void heap(int count) { CHECK(!heapsort(items, count, sizeof(Item), compare)); }
static void merge(int count) { CHECK(!mergesort(items, count, sizeof(Item), compare)); }

int main(void) {
    exercise("qsort", quick);
    exercise("heapsort", heap);
    exercise("mergesort", merge);
    CHECK(heapsort(items, 2, 0, compare) == -1 && errno == EINVAL);
    CHECK(mergesort(items, 2, 3, compare) == -1 && errno == EINVAL);
}
