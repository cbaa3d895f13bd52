// dladdr, <mach-o/dyld.h> and <mach-o/getsect.h> describe images and system libraries alike.
// build: --bundle plugin.c -o $OUT/plugin.bundle
// order: added /app/plugin.bundle | plugin begins | removed /app/plugin.bundle
#include "check.h"
#include <dlfcn.h>
#include <mach-o/getsect.h>

extern const struct mach_header_64 _mh_execute_header;
__attribute__((used, section("__DATA,__numbers"))) static int numbers[] = {4, 5, 6};
static uint32_t added_count;
static bool is_noisy;

static void added(const struct mach_header *header, intptr_t slide) {
    CHECK(header == _dyld_get_image_header(added_count) && header->magic == MH_MAGIC_64);
    CHECK(slide == _dyld_get_image_vmaddr_slide(added_count));
    CHECK_STRING(dyld_image_path_containing_address(header), _dyld_get_image_name(added_count));
    if (is_noisy) printf("added %s\n", _dyld_get_image_name(added_count));
    added_count++;
}

static void removed(const struct mach_header *header, intptr_t slide) {
    CHECK(slide == (intptr_t)header);
    printf("removed %s\n", dyld_image_path_containing_address(header));
}

static void describe(const void *address, const void *start) {
    Dl_info info;
    CHECK(dladdr(address, &info) && info.dli_saddr == start);
    CHECK(info.dli_fbase == dyld_image_header_containing_address(address));
    printf("%s in %s\n", info.dli_sname, info.dli_fname);
}

int main(void) {
    const struct mach_header_64 *program = &_mh_execute_header;
    CHECK(_NSGetMachExecuteHeader() == program && (void *)_dyld_get_prog_image_header() == program);
    CHECK((void *)_dyld_get_image_header(0) == program);
    CHECK(!_dyld_get_image_header(_dyld_image_count()) && !_dyld_get_image_name(-1));

    _dyld_register_func_for_add_image(added);
    _dyld_register_func_for_remove_image(removed);
    CHECK(added_count == _dyld_image_count());
    is_noisy = true;
    void *plugin = dlopen("plugin.bundle", RTLD_NOW);
    describe(dlsym(plugin, "plugin_value"), dlsym(plugin, "plugin_value"));
    dlclose(plugin);

    describe((char *)removed + 4, removed);
    describe(program, program);
    describe(puts, puts);
    describe(&stdout, &stdout);
    Dl_info info;
    CHECK(!dladdr(&info, &info) && !dladdr(main, NULL));

    char path[64];
    uint32_t capacity = 4;
    CHECK(_NSGetExecutablePath(path, &capacity) == -1 && _NSGetExecutablePath(path, &capacity) == 0);
    printf("%s takes %u bytes\n", path, capacity);

    unsigned long size;
    CHECK((int *)getsectiondata(program, "__DATA", "__numbers", &size) == numbers && size == sizeof numbers);
    CHECK(!getsectiondata(program, "__TEXT", "__numbers", &size) && size == 0);
    CHECK((void *)getsegmentdata(program, "__TEXT", &size) == program && size >= 0x4000);

    CHECK(dyld_get_active_platform() == PLATFORM_MACOS);
    uint32_t sdk = dyld_get_program_sdk_version();
    CHECK(dyld_program_sdk_at_least((dyld_build_version_t){PLATFORM_MACOS, sdk}));
    CHECK(!dyld_program_sdk_at_least((dyld_build_version_t){PLATFORM_MACOS, sdk + 1}));
    CHECK(!dyld_program_sdk_at_least((dyld_build_version_t){PLATFORM_IOS, 1}));
    CHECK(dyld_program_sdk_at_least((dyld_build_version_t){0xffffffff, 2022 << 16 | 0x901}));
    CHECK(!dyld_program_sdk_at_least((dyld_build_version_t){0xffffffff, 2023 << 16 | 0x901}));
}
