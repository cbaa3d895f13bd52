// os_log decodes what the compiler packs, and prints as NSLog does.
// order: plain 100% | -3 ff 2.50 [   7] | text ab abc object | true NO [2: No such file or directory] | '01 02' | Bad file descriptor
// absent: hidden
#import <Foundation/Foundation.h>
#include <errno.h>
#include <os/log.h>
#include "check.h"

int main(void) {
    os_log_t log = os_log_create("org.example", "test");
    CHECK(log == os_log_create("org.example", "test") && log != os_log_create("org.example", "other"));
    CHECK(!os_signpost_enabled(log));
    os_log(OS_LOG_DEFAULT, "plain 100%%");
    os_log_info(log, "%d %lx %.2f [%*d]", -3, 255L, 2.5, 4, 7);
    os_log_error(log, "%{public}s %.2s %.*s %{private}@", "text", "abcd", 3, "abcd", @"object");
    os_log_debug(log, "%{bool}d %{public, BOOL}d %{errno}d", 1, 0, ENOENT);
    os_log_fault(log, "%.*P", 2, "\1\2");
    errno = EBADF;
    os_log(log, "%m");
    os_log(OS_LOG_DISABLED, "hidden");
}
