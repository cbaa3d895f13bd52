// Creating, naming, ending and joining threads, with Darwin's error numbers.
// run:
// run: --seed 7 --trace=thread
// order: spawn 1 | exit 1 | spawn 4 | exit 0 | exit 4
#include "check.h"
#include <errno.h>
#include <pthread.h>
#include <unistd.h>

static pthread_t main_thread;

static void *identify(void *argument) {
    char name[8];
    CHECK(!pthread_main_np() && !pthread_equal(pthread_self(), main_thread));
    CHECK(pthread_setname_np("a long name") == 0);
    CHECK(pthread_getname_np(pthread_self(), name, sizeof name) == 0);
    CHECK_STRING(name, "a long ");
    char *top = pthread_get_stackaddr_np(pthread_self());
    CHECK(name < top && name > top - 4096);
    CHECK(pthread_get_stacksize_np(pthread_self()) == (size_t)argument);
    errno = EIO;
    return pthread_self();
}

static void leave(void) { pthread_exit((void *)42); }

static void *exit_inside_a_host_call(void *unused) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, leave);
    abort();
}

static void *outlive_main(void *unused) {
    void *result;
    CHECK(pthread_join(main_thread, &result) == 0 && result == (void *)7);
    sleep(100);
    puts("the last thread ends");
    return NULL;
}

static void at_exit(void) { puts("then the process"); }

int main(void) {
    pthread_t thread;
    void *result, **slots;
    main_thread = pthread_self();
    __asm__("mrs %0, tpidrro_el0" : "=r"(slots));
    CHECK(pthread_main_np() && slots[0] == main_thread);

    errno = 0;
    CHECK(pthread_create(&thread, NULL, identify, (void *)(512 << 10)) == 0);
    uint64_t ours, theirs;
    CHECK(pthread_threadid_np(NULL, &ours) == 0 && pthread_threadid_np(thread, &theirs) == 0 && ours != theirs);
    CHECK(pthread_mach_thread_np(thread) != pthread_mach_thread_np(main_thread));
    CHECK(pthread_join(thread, &result) == 0 && result == thread && errno == 0);
    CHECK(pthread_join(thread, NULL) == ESRCH);
    CHECK(pthread_join(main_thread, NULL) == EDEADLK);

    CHECK(pthread_create(&thread, NULL, exit_inside_a_host_call, NULL) == 0);
    CHECK(pthread_join(thread, &result) == 0 && result == (void *)42);

    pthread_attr_t attributes;
    size_t size;
    pthread_attr_init(&attributes);
    CHECK(pthread_attr_setstacksize(&attributes, 1000) == EINVAL);
    CHECK(pthread_attr_setstacksize(&attributes, 1ul << 40) == 0);
    CHECK(pthread_create(&thread, &attributes, identify, NULL) == EAGAIN);
    CHECK(pthread_attr_setstacksize(&attributes, 1 << 20) == 0);
    CHECK(pthread_attr_getstacksize(&attributes, &size) == 0 && size == 1 << 20);
    CHECK(pthread_create(&thread, &attributes, identify, (void *)size) == 0 && pthread_join(thread, NULL) == 0);

    CHECK(pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED) == 0);
    CHECK(pthread_create(&thread, &attributes, outlive_main, NULL) == 0);
    CHECK(pthread_join(thread, NULL) == EINVAL && pthread_detach(thread) == EINVAL);
    CHECK(pthread_attr_destroy(&attributes) == 0 && pthread_create(&thread, &attributes, identify, NULL) == EINVAL);
    atexit(at_exit);
    pthread_exit((void *)7);
}
