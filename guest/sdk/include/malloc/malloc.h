#pragma once
#include <mach/mach.h>
#include <stdlib.h>

typedef struct _malloc_zone_t malloc_zone_t;
typedef struct malloc_statistics_t {
    unsigned blocks_in_use;
    size_t size_in_use, max_size_in_use, size_allocated;
} malloc_statistics_t;

#define MALLOC_PTR_IN_USE_RANGE_TYPE 1
typedef struct { vm_address_t address; vm_size_t size; } vm_range_t;
typedef kern_return_t memory_reader_t(task_t, vm_address_t, vm_size_t, void **);
typedef void vm_range_recorder_t(task_t, void *context, unsigned type, vm_range_t *, unsigned count);

typedef struct malloc_introspection_t {
    kern_return_t (*enumerator)(task_t, void *context, unsigned types, vm_address_t zone, memory_reader_t *, vm_range_recorder_t *);
    size_t (*good_size)(malloc_zone_t *, size_t);
    void *__reserved[5];
    void (*statistics)(malloc_zone_t *, malloc_statistics_t *);
} malloc_introspection_t;

struct _malloc_zone_t {
    void *reserved1, *reserved2;
    size_t (*size)(malloc_zone_t *, const void *);
    void *(*malloc)(malloc_zone_t *, size_t);
    void *(*calloc)(malloc_zone_t *, size_t, size_t);
    void *(*valloc)(malloc_zone_t *, size_t);
    void (*free)(malloc_zone_t *, void *);
    void *(*realloc)(malloc_zone_t *, void *, size_t);
    void (*destroy)(malloc_zone_t *);
    const char *zone_name;
    void *__reserved[2];
    malloc_introspection_t *introspect;
    unsigned version;
    void *(*memalign)(malloc_zone_t *, size_t alignment, size_t);
};

__BEGIN_DECLS
size_t malloc_size(const void *);
size_t malloc_good_size(size_t);
malloc_zone_t *malloc_default_zone(void);
malloc_zone_t *malloc_zone_from_ptr(const void *);
void *malloc_zone_malloc(malloc_zone_t *, size_t);
void *malloc_zone_calloc(malloc_zone_t *, size_t, size_t);
void *malloc_zone_realloc(malloc_zone_t *, void *, size_t);
void malloc_zone_free(malloc_zone_t *, void *);
void malloc_zone_statistics(malloc_zone_t *, malloc_statistics_t *);
void *malloc_zone_valloc(malloc_zone_t *, size_t);
void *malloc_zone_memalign(malloc_zone_t *, size_t alignment, size_t);
malloc_zone_t *malloc_create_zone(vm_size_t, unsigned flags);
void malloc_destroy_zone(malloc_zone_t *);
const char *malloc_get_zone_name(malloc_zone_t *);
void malloc_set_zone_name(malloc_zone_t *, const char *);
kern_return_t malloc_get_all_zones(task_t, memory_reader_t *, vm_address_t **zones, unsigned *count);
__END_DECLS
