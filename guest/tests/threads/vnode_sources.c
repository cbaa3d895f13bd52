// A vnode source hears what happens to its file or folder, under any name, in memory and in a mount.
// run: -- /tmp
// run: --mount $OUT:/out:rw -- /out
#include <dispatch/dispatch.h>
#include <fcntl.h>
#include "check.h"

enum { DELETE = DISPATCH_VNODE_DELETE, WRITE = DISPATCH_VNODE_WRITE, EXTEND = DISPATCH_VNODE_EXTEND };
enum { ATTRIB = DISPATCH_VNODE_ATTRIB, LINK = DISPATCH_VNODE_LINK, RENAME = DISPATCH_VNODE_RENAME, ALL = 0x3f };

static uintptr_t inFolder, inFile, masked;

static dispatch_source_t watch(const char *path, uintptr_t mask, uintptr_t *heard) {
    dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_VNODE, open(path, O_EVTONLY), mask, NULL);
    dispatch_source_set_event_handler(source, ^{ *heard |= dispatch_source_get_data(source); });
    return source;
}

#define HEARS(action, folder, file) \
    (inFolder = inFile = 0, CHECK((action) >= 0), sleep(1), CHECK(inFolder == (folder)), CHECK(inFile == (file)))

int main(int argc, char **argv) {
    CHECK(!chdir(argv[1]) && !mkdir("watched", 0755) && !chdir("watched"));
    dispatch_resume(watch(".", ALL, &inFolder));
    int file;
    HEARS(file = creat("a", 0644), WRITE, 0);
    dispatch_source_t source = watch("a", ALL, &inFile);
    HEARS((write(file, "early", 5), dispatch_resume(source), 0), 0, 0);
    dispatch_resume(watch("a", RENAME, &masked));
    HEARS(write(file, "more", 4), 0, WRITE | EXTEND);
    HEARS(pwrite(file, "E", 1, 0), 0, WRITE);
    HEARS(ftruncate(file, 2), 0, ATTRIB);
    HEARS(chmod("a", 0600), 0, ATTRIB);
    HEARS(rename("a", "b"), WRITE, RENAME);
    HEARS(mkdir("inner", 0755), WRITE | LINK, 0);
    HEARS(rmdir("inner"), WRITE | LINK, 0);
    dispatch_suspend(source);
    HEARS(chmod("b", 0644), 0, 0);
    HEARS((pwrite(file, "e", 1, 0), dispatch_resume(source), 0), 0, ATTRIB | WRITE);
    HEARS((close(creat("c", 0644)), rename("c", "b")), WRITE, DELETE);
    dispatch_source_cancel(source);
    HEARS(write(file, "late", 4), 0, 0);
    dispatch_resume(watch("b", ALL, &inFile));
    HEARS(unlink("b"), WRITE, DELETE | LINK);
    CHECK(masked == RENAME && !chdir("..") && !rmdir("watched"));
    CHECK(!dispatch_source_create(DISPATCH_SOURCE_TYPE_VNODE, file, 0, NULL));
    puts("passed");
}
