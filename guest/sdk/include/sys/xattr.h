#pragma once
#include <sys/types.h>

#define XATTR_NOFOLLOW 1
#define XATTR_CREATE 2
#define XATTR_REPLACE 4

__BEGIN_DECLS
ssize_t getxattr(const char *, const char *name, void *, size_t, uint32_t position, int options);
int setxattr(const char *, const char *name, const void *, size_t, uint32_t position, int options);
int removexattr(const char *, const char *name, int options);
ssize_t listxattr(const char *, char *, size_t, int options);
ssize_t fgetxattr(int, const char *name, void *, size_t, uint32_t position, int options);
int fsetxattr(int, const char *name, const void *, size_t, uint32_t position, int options);
int fremovexattr(int, const char *name, int options);
ssize_t flistxattr(int, char *, size_t, int options);
__END_DECLS
