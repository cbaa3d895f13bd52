// dispatch_after and sources, on the virtual clock.
#include "check.h"
#include <dispatch/dispatch.h>

static void say(const char *what, unsigned long data) {
    printf("%3llu s: %s %lu\n", dispatch_time(DISPATCH_TIME_NOW, 0) / 24000000, what, data);
}

static dispatch_time_t in_seconds(int seconds) { return dispatch_time(DISPATCH_TIME_NOW, seconds * NSEC_PER_SEC); }

int main(void) {
    dispatch_queue_t queue = dispatch_get_main_queue();
    CHECK(dispatch_time(DISPATCH_TIME_FOREVER, -5) == DISPATCH_TIME_FOREVER);
    CHECK(dispatch_time(DISPATCH_TIME_NOW, INT64_MAX) == DISPATCH_TIME_FOREVER && dispatch_time(5, -900) == 1);
    dispatch_after(dispatch_walltime(NULL, 15 * NSEC_PER_SEC), queue, ^{ say("after, by the wall clock", 15); });
    dispatch_after(in_seconds(5), queue, ^{ say("after", 5); });

    dispatch_source_t sum = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, queue);
    dispatch_source_set_registration_handler(sum, ^{ say("registered", 0); });
    dispatch_source_set_event_handler(sum, ^{ say("merged", dispatch_source_get_data(sum)); });
    dispatch_resume(sum);
    dispatch_source_merge_data(sum, 3), dispatch_source_merge_data(sum, 4);

    @autoreleasepool {
        dispatch_source_t dropped = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, queue);
        dispatch_source_set_event_handler(dropped, ^{ abort(); });
        dispatch_source_set_timer(dropped, in_seconds(1), DISPATCH_TIME_FOREVER, 0);
        dispatch_activate(dropped);
    }

    dispatch_source_t timer = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, queue);
    __block int calls = 0;
    dispatch_source_set_timer(timer, in_seconds(10), 10 * NSEC_PER_SEC, 0);
    dispatch_source_set_event_handler(timer, ^{
        say("ticks", dispatch_source_get_data(timer));
        if (++calls == 2) {
            dispatch_suspend(timer);
            dispatch_after(in_seconds(35), queue, ^{ dispatch_resume(timer); });
        }
        if (calls == 4) dispatch_source_cancel(timer);
    });
    dispatch_source_set_cancel_handler(timer, ^{ say("cancelled", dispatch_source_testcancel(timer)), exit(0); });
    dispatch_resume(timer);
    dispatch_main();
}
