#pragma once
#include <time.h>

struct timezone { int tz_minuteswest, tz_dsttime; };

__BEGIN_DECLS
int gettimeofday(struct timeval *, void *);
int utimes(const char *, const struct timeval[2]);
int futimes(int, const struct timeval[2]);
__END_DECLS
