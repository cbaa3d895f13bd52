#pragma once
#include <sys/types.h>

#define ST_RDONLY 0x1

typedef unsigned fsblkcnt_t, fsfilcnt_t;
struct statvfs {
    unsigned long f_bsize, f_frsize;
    fsblkcnt_t f_blocks, f_bfree, f_bavail;
    fsfilcnt_t f_files, f_ffree, f_favail;
    unsigned long f_fsid, f_flag, f_namemax;
};

__BEGIN_DECLS
int statvfs(const char *, struct statvfs *), fstatvfs(int, struct statvfs *);
__END_DECLS
