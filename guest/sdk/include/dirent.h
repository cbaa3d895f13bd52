#pragma once
#include <sys/types.h>

#define DT_UNKNOWN 0
#define DT_CHR 2
#define DT_DIR 4
#define DT_REG 8
#define DT_LNK 10

typedef struct __DIR DIR;
struct dirent {
    uint64_t d_ino, d_seekoff;
    uint16_t d_reclen, d_namlen;
    uint8_t d_type;
    char d_name[1024];
};

__BEGIN_DECLS
DIR *opendir(const char *), *fdopendir(int);
struct dirent *readdir(DIR *);
void rewinddir(DIR *);
int dirfd(DIR *), closedir(DIR *);
__END_DECLS
