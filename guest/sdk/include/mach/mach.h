#pragma once
#include <sys/types.h>

typedef int kern_return_t, boolean_t, integer_t, vm_prot_t, cpu_type_t, cpu_subtype_t;
typedef unsigned natural_t, mach_port_t, task_t, thread_t, semaphore_t;
typedef uintptr_t vm_address_t, vm_offset_t, vm_size_t;
typedef struct mach_timespec { unsigned tv_sec; int tv_nsec; } mach_timespec_t;

#define KERN_SUCCESS 0
#define KERN_INVALID_ADDRESS 1
#define KERN_PROTECTION_FAILURE 2
#define KERN_NO_SPACE 3
#define KERN_INVALID_ARGUMENT 4
#define KERN_FAILURE 5
#define KERN_TERMINATED 37
#define KERN_OPERATION_TIMED_OUT 49
#define MACH_PORT_NULL 0
#define SYNC_POLICY_FIFO 0
#define VM_FLAGS_ANYWHERE 1
#define VM_PROT_NONE 0
#define VM_PROT_READ 1
#define VM_PROT_WRITE 2
#define VM_PROT_EXECUTE 4
#define VM_PROT_COPY 0x10
#define PAGE_SIZE 16384
#define PAGE_MAX_SIZE 16384
#define mach_task_self() mach_task_self_

__BEGIN_DECLS
extern mach_port_t mach_task_self_;
extern vm_size_t vm_page_size;
mach_port_t mach_thread_self(void);

kern_return_t vm_allocate(task_t, vm_address_t *, vm_size_t, int flags);
kern_return_t vm_deallocate(task_t, vm_address_t, vm_size_t);
kern_return_t vm_protect(task_t, vm_address_t, vm_size_t, boolean_t maximum, vm_prot_t);

kern_return_t semaphore_create(task_t, semaphore_t *, int policy, int value);
kern_return_t semaphore_destroy(task_t, semaphore_t);
kern_return_t semaphore_signal(semaphore_t);
kern_return_t semaphore_signal_all(semaphore_t);
kern_return_t semaphore_wait(semaphore_t);
kern_return_t semaphore_timedwait(semaphore_t, mach_timespec_t);
__END_DECLS
