#include <stdio.h>
#include <string.h>

static size_t longer(const char *text) { return strlen(text) + 100; }

__attribute__((used, section("__DATA,__interpose"))) static const void *pair[] = {longer, strlen};
__attribute__((constructor)) static void begin(void) { puts("preloaded"); }
