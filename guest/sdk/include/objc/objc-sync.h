#pragma once
#include <objc/objc.h>

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

__BEGIN_DECLS
int objc_sync_enter(id);
int objc_sync_exit(id);
BOOL objc_sync_try_enter(id);
__END_DECLS
