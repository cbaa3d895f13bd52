#include <stdio.h>

#ifdef GONE
int gone;
#endif
__attribute__((constructor)) static void init(void) { puts("initialized"); }
