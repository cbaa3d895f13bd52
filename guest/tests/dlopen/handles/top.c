#include <dlfcn.h>

int in_top;
const char *who(void) { return "top"; }
const char *who_is_next(void) { return ((const char *(*)(void))dlsym(RTLD_NEXT, "who"))(); }
