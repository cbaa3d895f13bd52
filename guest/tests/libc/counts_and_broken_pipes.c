// %n stores a count when its format is read-only, and writing to a pipe that nobody reads raises SIGPIPE.
// exit: 141
#include <errno.h>
#include <signal.h>
#include <unistd.h>
#include "check.h"

int main(void) {
    int count, ends[2];
    long wide = -1;
    signed char narrow[2] = {0, 9};
    CHECK(snprintf(NULL, 0, "ab%n%300d%hhn%ln", &count, 1, narrow, &wide) == 302);
    CHECK(count == 2 && narrow[0] == 46 && narrow[1] == 9 && wide == 302);

    CHECK(!pipe(ends) && !close(ends[0]));
    signal(SIGPIPE, SIG_IGN);
    CHECK(write(ends[1], "x", 1) == -1 && errno == EPIPE);
    signal(SIGPIPE, SIG_DFL);
    puts("passed");
    write(ends[1], "x", 1);
}
