#pragma once
#include <sys/cdefs.h>

__BEGIN_DECLS
char *basename(char *), *basename_r(const char *, char *);
char *dirname(char *), *dirname_r(const char *, char *);
__END_DECLS
