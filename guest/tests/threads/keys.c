// Cleanup handlers run at pthread_exit, then key destructors, for at most four rounds.
#include "check.h"
#include <errno.h>
#include <pthread.h>

static pthread_key_t stubborn, deleted;
static int rounds;

static void set_again(void *value) {
    CHECK(pthread_getspecific(stubborn) == NULL);
    printf("round %d\n", ++rounds);
    pthread_setspecific(stubborn, value);
}

static void say(void *text) { puts(text); }

static void *body(void *unused) {
    CHECK(pthread_getspecific(stubborn) == NULL);
    pthread_setspecific(stubborn, "theirs");
    pthread_setspecific(deleted, "FAILED: a deleted key has no destructor");
    CHECK(pthread_key_delete(deleted) == 0 && pthread_setspecific(deleted, "") == EINVAL);
    pthread_cleanup_push(say, "outer cleanup");
    pthread_cleanup_push(say, "inner cleanup");
    pthread_exit(NULL);
    pthread_cleanup_pop(0);
    pthread_cleanup_pop(0);
}

int main(void) {
    CHECK(pthread_key_create(&stubborn, set_again) == 0 && stubborn >= 256);
    pthread_key_create(&deleted, say);
    pthread_setspecific(stubborn, "ours"), pthread_setspecific(deleted, "ours");
    pthread_t thread;
    pthread_create(&thread, NULL, body, NULL), pthread_join(thread, NULL);
    CHECK_STRING(pthread_getspecific(stubborn), "ours");

    pthread_key_t key;
    CHECK(pthread_key_create(&key, NULL) == 0 && key == deleted && pthread_getspecific(key) == NULL);
    int made = 2;
    while (pthread_key_create(&key, NULL) == 0) made++;
    CHECK(made == 512 && rounds == 4);
}
