#pragma once
#include <mach-o/dyld.h>

__BEGIN_DECLS
uint8_t *getsectiondata(const struct mach_header_64 *, const char *segment, const char *section, unsigned long *size);
uint8_t *getsegmentdata(const struct mach_header_64 *, const char *segment, unsigned long *size);
__END_DECLS
