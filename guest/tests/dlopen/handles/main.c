// What each kind of handle finds, and how RTLD_LOCAL, RTLD_NOLOAD and RTLD_FIRST change it.
// build: --dylib base.c -o $OUT/libbase.dylib
// build: --dylib top.c $OUT/libbase.dylib -o $OUT/libtop.dylib
#include "check.h"
#include <dlfcn.h>

int in_main(void) { return 1; }
const char *who(void) { return "main"; }

static const char *ask(void *handle) { return ((const char *(*)(void))dlsym(handle, "who"))(); }

int main(void) {
    CHECK(dlopen(NULL, RTLD_NOW) == RTLD_DEFAULT);
    CHECK(dlopen(NULL, RTLD_FIRST) == RTLD_MAIN_ONLY);
    CHECK(dlclose(RTLD_DEFAULT) == 0);
    CHECK(dlsym(RTLD_DEFAULT, "puts") == puts);
    CHECK(dlsym(RTLD_NEXT, "puts") == puts);
    CHECK(dlsym(RTLD_SELF, "in_main") == in_main);
    CHECK(dlsym(RTLD_MAIN_ONLY, "in_main") == in_main);
    CHECK(!dlsym(RTLD_MAIN_ONLY, "puts"));
    CHECK(!dlsym(RTLD_NEXT, "in_main"));
    puts(dlerror());
    CHECK(!dlerror());

    CHECK(!dlopen("libtop.dylib", RTLD_NOLOAD));
    void *top = dlopen("libtop.dylib", RTLD_LOCAL);
    CHECK(top && !dlerror());
    CHECK(dlsym(top, "in_top") && dlsym(top, "in_base") && dlsym(top, "puts") && !dlsym(top, "in_main"));
    CHECK(!dlsym(RTLD_DEFAULT, "in_top"));
    CHECK(dlsym(RTLD_DEFAULT, "in_base"));
    CHECK_STRING(ask(top), "top");
    CHECK_STRING(ask(RTLD_DEFAULT), "main");
    CHECK_STRING(((const char *(*)(void))dlsym(top, "who_is_next"))(), "base");

    CHECK(dlopen("/app/libtop.dylib", RTLD_NOLOAD | RTLD_GLOBAL) == top);
    CHECK(dlsym(RTLD_DEFAULT, "in_top"));
    void *first = dlopen("@rpath/libtop.dylib", RTLD_FIRST);
    CHECK(dlsym(first, "in_top") && !dlsym(first, "in_base"));

    const char *system[] = {"/usr/lib/libSystem.B.dylib", "/usr/lib/libSystem.dylib", "libc.dylib"};
    for (int i = 0; i < 3; i++) CHECK(dlsym(dlopen(system[i], RTLD_LAZY), "puts") == puts);
    CHECK(dlopen("/usr/lib/libobjc.dylib", RTLD_NOLOAD));
    CHECK(!dlopen("/System/Library/Frameworks/Absent.framework/Absent", RTLD_LAZY));
    CHECK(!dlsym(RTLD_DEFAULT, "no_such_function"));
    puts(dlerror());
    CHECK(!dlsym((void *)16, "puts"));
    puts(dlerror());
    CHECK(dlclose((void *)16) == -1);
    puts(dlerror());
}
