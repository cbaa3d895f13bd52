#pragma once
#include <sys/types.h>

__BEGIN_DECLS
void sys_icache_invalidate(void *, size_t);
void sys_dcache_flush(void *, size_t);
__END_DECLS
