// Allocates, fills and frees blocks of ever-changing sizes up to 32 MB, four at a time. Its argument is how many.
#include <stdlib.h>

enum { LIVE = 4, PAGE = 4096 };

int main(int argc, char **argv) {
    char *volatile blocks[LIVE] = {0};
    for (long left = atol(argv[1]); left > 0; left--) {
        size_t size = 1 + arc4random_uniform(1024 << arc4random_uniform(16));
        free(blocks[left % LIVE]);
        blocks[left % LIVE] = malloc(size);
        for (size_t offset = 0; offset < size; offset += PAGE) blocks[left % LIVE][offset] = 1;
    }
}
