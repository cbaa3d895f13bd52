// An update is lost only when a thread is preempted between a load and its store. Few seeds do that.
// run: --seed 0
// run: --seeds 0..2000
// exit: 1
// order: lost an update | fails with status 1 | --seed
// run: --seeds 9..3
// exit: 2
#include <pthread.h>
#include <stdio.h>

static int counter;

static void *count(void *unused) {
    for (int i = 0; i < 20; i++) counter++;
    return NULL;
}

int main(void) {
    pthread_t a, b;
    pthread_create(&a, NULL, count, NULL), pthread_create(&b, NULL, count, NULL);
    pthread_join(a, NULL), pthread_join(b, NULL);
    puts(counter == 40 ? "counted to 40" : "lost an update");
    return counter != 40;
}
