#pragma once
#include <sys/types.h>

#define AF_UNSPEC 0
#define AF_INET 2
#define AF_INET6 30
#define SOCK_STREAM 1
#define SOCK_DGRAM 2

typedef uint32_t socklen_t;
struct sockaddr { uint8_t sa_len, sa_family; char sa_data[14]; };

__BEGIN_DECLS
int socket(int, int, int);
int connect(int, const struct sockaddr *, socklen_t);
__END_DECLS
