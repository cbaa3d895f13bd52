#pragma once
#include <sys/time.h>

#define CTL_KERN 1
#define KERN_OSTYPE 1
#define KERN_OSRELEASE 2
#define KERN_OSVERSION 65
#define CTL_HW 6
#define HW_MACHINE 1
#define HW_MODEL 2
#define HW_NCPU 3
#define HW_PAGESIZE 7
#define HW_MEMSIZE 24
#define HW_AVAILCPU 25

__BEGIN_DECLS
int sysctl(int *name, u_int length, void *old, size_t *oldSize, void *value, size_t size);
int sysctlbyname(const char *name, void *old, size_t *oldSize, void *value, size_t size);
__END_DECLS
