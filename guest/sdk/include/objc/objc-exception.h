#pragma once
#include <objc/objc.h>

typedef id (*objc_exception_preprocessor)(id exception);
typedef int (*objc_exception_matcher)(Class caught, id exception);
typedef void (*objc_uncaught_exception_handler)(id exception);
typedef void (*objc_exception_handler)(id unused, void *context);

__BEGIN_DECLS
void objc_exception_throw(id) __dead2;
void objc_exception_rethrow(void) __dead2;
void objc_terminate(void) __dead2;
id objc_begin_catch(void *unwindException);
void objc_end_catch(void);

/* Each returns the function that it replaces. */
objc_exception_preprocessor objc_setExceptionPreprocessor(objc_exception_preprocessor);
objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher);
objc_uncaught_exception_handler objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler);

uintptr_t objc_addExceptionHandler(objc_exception_handler, void *context);
void objc_removeExceptionHandler(uintptr_t token);
__END_DECLS
