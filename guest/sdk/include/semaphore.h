#pragma once
#include <fcntl.h>

typedef int sem_t;
#define SEM_FAILED ((sem_t *)-1)
#define SEM_VALUE_MAX 32767

__BEGIN_DECLS
sem_t *sem_open(const char *, int, ...);
int sem_unlink(const char *);
int sem_close(sem_t *), sem_post(sem_t *), sem_wait(sem_t *), sem_trywait(sem_t *);
/* Darwin has no unnamed semaphores: there these fail with ENOSYS. */
int sem_init(sem_t *, int, unsigned), sem_destroy(sem_t *), sem_getvalue(sem_t *, int *);
__END_DECLS
