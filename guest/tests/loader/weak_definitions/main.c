// Weak definitions coalesce: the first in load order wins, unless a later one is strong.
// build: --dylib library.c -DNAME=one -DVALUE=1 '-DSTRENGTH=__attribute__((weak))' -o $OUT/libone.dylib
// build: --dylib library.c -DNAME=two -DVALUE=2 -DSTRENGTH= -o $OUT/libtwo.dylib
// cc: $OUT/libone.dylib $OUT/libtwo.dylib
#include "check.h"

__attribute__((weak)) int everywhere = 0;
__attribute__((weak)) int function(void) { return 0; }
void one(void), two(void);

int main(void) {
    everywhere = 10;
    one();
    two();
}
