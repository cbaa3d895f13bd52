// An exception does not leave a block that libdispatch called, whoever would catch it.
// exit: 134
// absent: caught it
#include <dispatch/dispatch.h>
#include <stdio.h>

int main(void) {
    @try {
        dispatch_sync(dispatch_queue_create("queue", NULL), ^{ @throw [NSObject new]; });
    } @catch (id exception) {
        puts("caught it");
    }
}
