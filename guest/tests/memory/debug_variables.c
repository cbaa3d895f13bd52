// A debugging variable that a device honours either works or stops the run by name.
// link: chained
// run: --env MallocScribble=1
// order: new aa, cleared 00, freed 55
// run: --env MallocPreScribble=1
// order: new aa, cleared 00, freed 07
// run: --env MallocGuardEdges=1
// exit: 127
// order: the variable MallocGuardEdges; use --sanitize
// run: --env DYLD_INSERT_LIBRARIES=/usr/lib/libgmalloc.dylib
// exit: 127
// order: the variable DYLD_INSERT_LIBRARIES; use --preload
// run: --env OBJC_PRINT_POOL_HIGHWATER=YES
// exit: 127
// run: --env OBJC_DEBUG_SCRIBBLE_CACHES=1 --runtime 951
// exit: 127
// run: --env OBJC_DEBUG_SCRIBBLE_CACHES=YES --env OBJC_PRINT_POOL_HIGHWATER=NO --env MallocNanoZone=0
// order: new 00, cleared 00, freed 07
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    volatile unsigned char *block = malloc(3000), *cleared = calloc(1, 3000);
    int first = block[99];
    block[99] = 7;
    free((void *)block);
    printf("new %02x, cleared %02x, freed %02x\n", first, cleared[99], block[99]);
}
