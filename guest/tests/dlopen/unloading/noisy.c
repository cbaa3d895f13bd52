#include <stdio.h>

#define QUOTE(name) #name
#define TEXT(name) QUOTE(name)

int NAME;
__attribute__((constructor)) static void init(void) { puts("init " TEXT(NAME)); }
__attribute__((destructor)) static void fini(void) { puts("fini " TEXT(NAME)); }
