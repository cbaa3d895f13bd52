#include <stdio.h>

int plugin_value = 1;
__attribute__((constructor)) static void begin(void) { puts("plugin begins"); }
