#include <stdio.h>

__attribute__((constructor)) static void init(void) { puts("init " NAME); }
__attribute__((destructor)) static void fini(void) { puts("fini " NAME); }
