#pragma once
#include <limits.h>
#include <sys/types.h>

#define MAXPATHLEN PATH_MAX
#define MAXHOSTNAMELEN 256
#define NBBY 8
#define howmany(x, unit) (((x) + (unit) - 1) / (unit))
#define roundup(x, unit) (howmany(x, unit) * (unit))
#define powerof2(x) (((x) & ((x) - 1)) == 0)
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
