// What the argument names: threads at once, a flood of output, or a class overwritten before a crash.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#import <pthread.h>

@interface Runner : NSObject
@end

@implementation Runner
// Waits for the other thread, so that the two take turns under any schedule.
+ (void)stride {
    static int strides;
    int own = __atomic_add_fetch(&strides, 1, __ATOMIC_SEQ_CST);
    while (own % 2 && __atomic_load_n(&strides, __ATOMIC_SEQ_CST) == own) sched_yield();
}
+ (void)run { for (int count = 0; count < 3; count++) [self stride]; }
@end

@interface Victim : Runner
@end

@implementation Victim
@end

static void *run(void *unused) {
    [Runner run];
    return NULL;
}

int main(int argc, char **argv) {
    if (!strcmp(argv[1], "threads")) {
        pthread_t thread;
        pthread_create(&thread, NULL, run, NULL);
        run(NULL);
        pthread_join(thread, NULL);
    } else if (!strcmp(argv[1], "flood")) {
        static char lines[100003];
        fwrite(memset(lines, '\n', sizeof lines), 1, sizeof lines, stdout);
    } else {
        void **victim = (__bridge void *)Victim.class, **runner = (__bridge void *)Runner.class;
        runner[1] = victim;
        victim[0] = (void *)8;
        *(volatile int *)victim[0] = 1;
    }
}
