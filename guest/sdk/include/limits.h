#pragma once
/* clang's <limits.h> includes this one, and adds the ranges of the integer types. */

#define SSIZE_MAX __LONG_MAX__
#define SIZE_T_MAX __SIZE_MAX__
#define NAME_MAX 255
#define PATH_MAX 1024
#define LINE_MAX 2048
#define OPEN_MAX 10240
#define MB_LEN_MAX 6
#define PTHREAD_DESTRUCTOR_ITERATIONS 4
#define PTHREAD_KEYS_MAX 512
#define PTHREAD_STACK_MIN 16384
