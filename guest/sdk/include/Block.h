#pragma once
#include <sys/cdefs.h>

__BEGIN_DECLS
void *_Block_copy(const void *);
void _Block_release(const void *);
void _Block_object_assign(void *to, const void *object, int flags);
void _Block_object_dispose(const void *object, int flags);
extern void *_NSConcreteGlobalBlock[32], *_NSConcreteStackBlock[32];
__END_DECLS

#define Block_copy(...) ((__typeof__(__VA_ARGS__))_Block_copy((const void *)(__VA_ARGS__)))
#define Block_release(...) _Block_release((const void *)(__VA_ARGS__))
