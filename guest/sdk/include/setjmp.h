#pragma once
#include <sys/cdefs.h>

typedef int jmp_buf[48];
typedef int sigjmp_buf[49];

__BEGIN_DECLS
int setjmp(jmp_buf), _setjmp(jmp_buf), sigsetjmp(sigjmp_buf, int);
void longjmp(jmp_buf, int) __dead2;
void _longjmp(jmp_buf, int) __dead2;
void siglongjmp(sigjmp_buf, int) __dead2;
__END_DECLS
