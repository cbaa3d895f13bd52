#pragma once
#include <mach/mach.h>
#include <stdbool.h>

struct mach_header {
    uint32_t magic;
    cpu_type_t cputype;
    cpu_subtype_t cpusubtype;
    uint32_t filetype, ncmds, sizeofcmds, flags;
};
struct mach_header_64 {
    uint32_t magic;
    cpu_type_t cputype;
    cpu_subtype_t cpusubtype;
    uint32_t filetype, ncmds, sizeofcmds, flags, reserved;
};

#define MH_MAGIC_64 0xfeedfacf
#define MH_EXECUTE 2
#define MH_DYLIB 6
#define MH_BUNDLE 8

__BEGIN_DECLS
uint32_t _dyld_image_count(void);
const char *_dyld_get_image_name(uint32_t index);
const struct mach_header *_dyld_get_image_header(uint32_t index);
intptr_t _dyld_get_image_vmaddr_slide(uint32_t index);
void _dyld_register_func_for_add_image(void (*)(const struct mach_header *, intptr_t slide));
void _dyld_register_func_for_remove_image(void (*)(const struct mach_header *, intptr_t slide));
int _NSGetExecutablePath(char *buffer, uint32_t *capacity);
__END_DECLS
