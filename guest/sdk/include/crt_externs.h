#pragma once
#include <sys/cdefs.h>

__BEGIN_DECLS
char ***_NSGetArgv(void), ***_NSGetEnviron(void), **_NSGetProgname(void);
int *_NSGetArgc(void);
__END_DECLS
