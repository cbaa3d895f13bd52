// Locks on files, shared mappings, and what is known of a descriptor's file and its volume.
#include "check.h"
#include <errno.h>
#include <pthread.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <sys/time.h>
#include <unistd.h>

#define PATH "/tmp/shared"
#define FAILS(call, number) CHECK((call) == -1 && errno == (number))

static int lock(int file, int command, short kind, off_t start, off_t len) {
    return fcntl(file, command, &(struct flock){start, len, 0, kind, SEEK_SET});
}

static void *close_later(void *file) {
    sleep(1);
    close(*(int *)file);
    return NULL;
}

static void locks(void) {
    int first = open(PATH, O_RDWR | O_CREAT, 0644), second = open(PATH, O_RDWR), reader = open(PATH, O_RDONLY);
    // A process is never in its own way, but it is in that of a description.
    CHECK(!lock(first, F_SETLK, F_WRLCK, 0, 100) && !lock(second, F_SETLK, F_WRLCK, 0, 100));
    CHECK(!lock(first, F_SETLK, F_UNLCK, 0, 50) && !lock(second, F_OFD_SETLK, F_WRLCK, 0, 50));
    struct flock found = {60, 1, 0, F_RDLCK, SEEK_SET};
    CHECK(!fcntl(second, F_OFD_GETLK, &found));
    CHECK(found.l_type == F_WRLCK && found.l_start == 50 && found.l_len == 50 && found.l_pid == getpid());
    CHECK(!fcntl(second, F_GETLK, &found) && found.l_type == F_UNLCK);
    FAILS(lock(second, F_OFD_SETLK, F_RDLCK, 99, 0), EAGAIN);
    FAILS(lock(reader, F_SETLK, F_WRLCK, 0, 0), EBADF);
    FAILS(lock(first, F_SETLK, F_WRLCK, 1, -2), EINVAL);
    close(reader);
    CHECK(!flock(second, LOCK_EX | LOCK_NB));

    FAILS(flock(first, LOCK_SH | LOCK_NB), EWOULDBLOCK);
    FAILS(open(PATH, O_RDONLY | O_SHLOCK | O_NONBLOCK), EAGAIN);
    pthread_t thread;
    time_t start = time(NULL);
    pthread_create(&thread, NULL, close_later, &second);
    CHECK(!flock(first, LOCK_EX) && time(NULL) > start);
    close(first);
}

static void mappings(void) {
    char text[8] = {0};
    int file = open(PATH, O_RDWR), reader = open(PATH, O_RDONLY);
    CHECK(write(file, "one", 3) == 3);
    CHECK(mmap(NULL, 3, PROT_WRITE, MAP_SHARED, reader, 0) == MAP_FAILED && errno == EACCES);
    char *seen = mmap(NULL, 3, PROT_READ, MAP_SHARED, reader, 0);
    CHECK(pwrite(file, "two", 3, 0) == 3 && !strcmp(seen, "two"));
    FAILS(mprotect(seen, 3, PROT_WRITE), EACCES);
    munmap(seen, 3);

    char *shared = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    strcpy(shared, "sixty");
    CHECK(read(reader, text, 7) == 3 && !strcmp(text, "six"));
    CHECK(!ftruncate(file, 2) && !strcmp(shared, "si") && !close(file));
    shared[1] = 'o';
    CHECK(!munmap(shared, 4096) && pread(reader, text, 7, 0) == 2 && text[1] == 'o');
}

static void attributes(void) {
    int file = open(PATH, O_RDWR);
    struct stat status;
    CHECK(!unlinkat(AT_FDCWD, PATH, 0) && !fchmod(file, 0600) && !futimes(file, (struct timeval[]){{1}, {2, 3}}));
    CHECK(!futimens(file, (struct timespec[]){{0, UTIME_NOW}, {0, UTIME_OMIT}}) && !fstat(file, &status));
    CHECK(status.st_mode == (S_IFREG | 0600) && status.st_mtime == 2 && status.st_mtimespec.tv_nsec == 3000);
    CHECK(!fchown(file, getuid(), -1));
    FAILS(fchown(file, 0, 0), EPERM);

    struct statfs volume;
    struct statvfs portable;
    CHECK(!fstatfs(file, &volume) && volume.f_flags == MNT_LOCAL && !strcmp(volume.f_fstypename, "apfs"));
    CHECK(!statvfs("/tmp", &portable) && portable.f_frsize * portable.f_blocks == volume.f_bsize * volume.f_blocks);
    CHECK(!statfs("/app/file_sharing", &volume) && volume.f_flags & MNT_RDONLY);
    FAILS(statfs("/absent", &volume), ENOENT);
    FAILS(fsctl("/tmp", 0xc0207a17, &volume, 0), ENOTTY);

    char folder[4];
    CHECK(confstr(_CS_DARWIN_USER_TEMP_DIR, folder, sizeof folder) == 6 && !strcmp(folder, "/tm"));
    CHECK(!confstr(-1, NULL, 0) && errno == EINVAL);
    uuid_t host = {0};
    CHECK(!gethostuuid(host, &(struct timespec){0}) && host[6] >> 4 == 5);
}

int main(void) {
    locks();
    mappings();
    attributes();
}
