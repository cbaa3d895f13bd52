#pragma once
#ifdef __cplusplus
#include <stdint.h>
#include <typeinfo>

namespace __cxxabiv1 {
extern "C" {
void *__cxa_allocate_exception(size_t) noexcept;
void __cxa_free_exception(void *) noexcept;
[[noreturn]] void __cxa_throw(void *, std::type_info *, void (*destructor)(void *));
[[noreturn]] void __cxa_rethrow();
void *__cxa_begin_catch(void *) noexcept;
void __cxa_end_catch();
std::type_info *__cxa_current_exception_type();
int __cxa_guard_acquire(uint64_t *);
void __cxa_guard_release(uint64_t *);
void __cxa_guard_abort(uint64_t *);
char *__cxa_demangle(const char *, char *buffer, size_t *capacity, int *status);
}
}
namespace abi = __cxxabiv1;
#endif
