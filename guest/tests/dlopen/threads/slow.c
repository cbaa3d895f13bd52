#include <pthread.h>
#include <unistd.h>

extern pthread_t rival;
void *open_too(void *);

int is_ready;
_Thread_local int per_thread;

__attribute__((constructor)) static void begin(int argc) {
    pthread_create(&rival, NULL, open_too, NULL);
    if (argc > 1) pthread_join(rival, NULL);
    sleep(1);
    is_ready = 1;
}
