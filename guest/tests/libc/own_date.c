// The program's own file bears the start time, so that a rebuild changes no snapshot.
#include <sys/stat.h>
#include "check.h"

int main(int argc, char **argv) {
    struct stat status;
    CHECK(stat(argv[0], &status) == 0 && status.st_mtimespec.tv_sec == 1735689600);
}
