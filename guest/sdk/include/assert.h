/* No include guard: NDEBUG may change between inclusions. */
#include <sys/cdefs.h>

__BEGIN_DECLS
void __assert_rtn(const char *function, const char *file, int line, const char *condition) __dead2;
__END_DECLS

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_rtn(__func__, __FILE_NAME__, __LINE__, #__VA_ARGS__))
#endif

#if !defined(__cplusplus) && __STDC_VERSION__ < 202311L
#define static_assert _Static_assert
#endif
