// Past the limit on live threads, pthread_create gives EAGAIN. Ended threads do not count.
#include "check.h"
#include <errno.h>
#include <pthread.h>

static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
static pthread_t threads[2000];
static int passed;

static void *pass(void *unused) {
    pthread_mutex_lock(&gate), passed++, pthread_mutex_unlock(&gate);
    return NULL;
}

int main(void) {
    for (int round = 0; round < 2; round++) {
        int count = 0, error;
        pthread_mutex_lock(&gate);
        while ((error = pthread_create(&threads[count], NULL, pass, NULL)) == 0) count++;
        CHECK(error == EAGAIN && count == 1023);
        pthread_mutex_unlock(&gate);
        while (count--) CHECK(pthread_join(threads[count], NULL) == 0);
    }
    CHECK(passed == 2 * 1023);
}
