// What is correct, though it comes close to a block's end, gives no report.
// cc: -- -fno-builtin
// run: --sanitize
// run:
#import <Foundation/Foundation.h>
#import <malloc/malloc.h>
#include "check.h"

static void sizes_may_be_used_in_full(void) {
    for (size_t size = 0; size < 40; size++) {
        char *block = malloc(size);
        CHECK(malloc_size(block) >= size && malloc_size(block) > 0);
        if (size > 0) memset(block, 1, malloc_good_size(size));
        memset(block, 1, malloc_size(block));
        free(block);
    }
}

static void searches_end_at_their_match(void) {
    char *text = memcpy(malloc(5), "12,ab", 5);
    CHECK(memchr(text, 'b', 1000) == text + 4);
    CHECK(strchr(text, 'b') == text + 4);
    CHECK(strtol(text, NULL, 10) == 12);
    CHECK(strncmp(text, "12,ab", 5) == 0 && strcmp(text, "12,ac") < 0);
    CHECK(strnlen(text, 5) == 5);
    char copy[6];
    snprintf(copy, sizeof copy, "%.5s", text);
    CHECK_STRING(copy, "12,ab");
}

static void growth_keeps_the_contents(void) {
    unsigned char *block = NULL;
    for (size_t size = 1; size < 20000; size += 61) {
        block = realloc(block, size);
        block[size - 1] = size;
        CHECK(block[0] == 1 && (size == 1 || block[size - 62] == (unsigned char)(size - 61)));
    }
}

// Several times what the heap holds.
static void freed_memory_is_used_again(void) {
    for (int round = 0; round < 300; round++) {
        size_t size = (20 << 20) + round;
        char *block = malloc(size);
        CHECK(block);
        block[size - 1] = 1;
        free(block);
    }
}

int main(void) {
    sizes_may_be_used_in_full();
    searches_end_at_their_match();
    growth_keeps_the_contents();
    freed_memory_is_used_again();
    void *aligned;
    CHECK(posix_memalign(&aligned, 4096, 10) == 0 && (uintptr_t)aligned % 4096 == 0);
    @autoreleasepool {
        NSNumber *tagged = @(7);
        __weak id weak = [NSMutableArray arrayWithObject:tagged];
        CHECK(tagged.intValue == 7 && (!weak || [weak count] == 1));
    }
    puts("sound");
}
