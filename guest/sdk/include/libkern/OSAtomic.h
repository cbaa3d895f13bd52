#pragma once
#include <stdbool.h>
#include <sys/types.h>

typedef int32_t OSSpinLock;
#define OS_SPINLOCK_INIT 0
typedef volatile struct { void *opaque1; long opaque2; } __attribute__((aligned(16))) OSQueueHead;
#define OS_ATOMIC_QUEUE_INIT {0, 0}

#define __OS_ATOMIC(result, name, ...) result OSAtomic##name(__VA_ARGS__), OSAtomic##name##Barrier(__VA_ARGS__)

__BEGIN_DECLS
__OS_ATOMIC(int32_t, Add32, int32_t, volatile int32_t *);
__OS_ATOMIC(int32_t, Increment32, volatile int32_t *);
__OS_ATOMIC(int32_t, Decrement32, volatile int32_t *);
__OS_ATOMIC(int64_t, Add64, int64_t, volatile int64_t *);
__OS_ATOMIC(int64_t, Increment64, volatile int64_t *);
__OS_ATOMIC(int64_t, Decrement64, volatile int64_t *);
__OS_ATOMIC(int32_t, Or32, uint32_t, volatile uint32_t *);
__OS_ATOMIC(int32_t, Or32Orig, uint32_t, volatile uint32_t *);
__OS_ATOMIC(int32_t, And32, uint32_t, volatile uint32_t *);
__OS_ATOMIC(int32_t, And32Orig, uint32_t, volatile uint32_t *);
__OS_ATOMIC(int32_t, Xor32, uint32_t, volatile uint32_t *);
__OS_ATOMIC(int32_t, Xor32Orig, uint32_t, volatile uint32_t *);
__OS_ATOMIC(bool, CompareAndSwap32, int32_t, int32_t, volatile int32_t *);
__OS_ATOMIC(bool, CompareAndSwap64, int64_t, int64_t, volatile int64_t *);
__OS_ATOMIC(bool, CompareAndSwapInt, int, int, volatile int *);
__OS_ATOMIC(bool, CompareAndSwapLong, long, long, volatile long *);
__OS_ATOMIC(bool, CompareAndSwapPtr, void *, void *, void *volatile *);
__OS_ATOMIC(bool, TestAndSet, uint32_t, volatile void *);
__OS_ATOMIC(bool, TestAndClear, uint32_t, volatile void *);
void OSAtomicEnqueue(OSQueueHead *, void *item, size_t link_offset);
void *OSAtomicDequeue(OSQueueHead *, size_t link_offset);
void OSMemoryBarrier(void);

void OSSpinLockLock(volatile OSSpinLock *);
bool OSSpinLockTry(volatile OSSpinLock *);
void OSSpinLockUnlock(volatile OSSpinLock *);
__END_DECLS
