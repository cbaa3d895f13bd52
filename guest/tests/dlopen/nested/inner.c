#include <stdio.h>

__attribute__((constructor)) static void begin(void) { puts("inner begins"); }
__attribute__((destructor)) static void end(void) { puts("inner ends"); }
