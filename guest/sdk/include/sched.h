#pragma once
#include <sys/cdefs.h>

#define SCHED_OTHER 1
#define SCHED_RR 2
#define SCHED_FIFO 4

struct sched_param { int sched_priority; char __opaque[4]; };

__BEGIN_DECLS
int sched_get_priority_min(int policy), sched_get_priority_max(int policy);
int sched_yield(void);
__END_DECLS
