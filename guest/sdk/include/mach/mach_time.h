#pragma once
#include <mach/mach.h>

typedef struct mach_timebase_info { uint32_t numer, denom; } mach_timebase_info_data_t, *mach_timebase_info_t;

#define NSEC_PER_USEC 1000ull
#define NSEC_PER_MSEC 1000000ull
#define NSEC_PER_SEC 1000000000ull
#define USEC_PER_SEC 1000000ull

__BEGIN_DECLS
uint64_t mach_absolute_time(void), mach_approximate_time(void), mach_continuous_time(void);
uint64_t mach_continuous_approximate_time(void);
kern_return_t mach_timebase_info(mach_timebase_info_t);
kern_return_t mach_wait_until(uint64_t);
__END_DECLS
