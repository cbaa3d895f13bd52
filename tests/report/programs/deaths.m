// Dies within -[Patient visit:] in the way that the argument names, after enough events to fill a window.
#import <Foundation/Foundation.h>
#import <pthread.h>
#import <signal.h>

@interface Patient : NSObject
@end

@interface Patient (Undefined)
- (void)vanish;
@end

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *visit_elsewhere(void *way);

@implementation Patient
+ (void)load { if (getenv("EARLY")) abort(); }
- (void)rest {}
- (void)stumble { *(volatile int *)8 = 1; }
- (void)recur { volatile char room[1 << 16]; room[0] = 0; [self recur]; room[1] = 0; }
- (void)wait { pthread_mutex_lock(&lock); }
- (void)visit:(const char *)way {
    pthread_t thread;
    [self rest];
    if (!strcmp(way, "abort")) abort();
    if (!strcmp(way, "leaf")) [self stumble];
    if (!strcmp(way, "returned")) { [self rest]; *(volatile int *)8 = 1; }
    if (!strcmp(way, "selector")) [self vanish];
    if (!strcmp(way, "exception")) @throw [NSException exceptionWithName:@"Fever" reason:@"too hot" userInfo:nil];
    if (!strcmp(way, "overflow")) [self recur];
    if (!strcmp(way, "loop")) for (;;);
    if (!strcmp(way, "freed")) { char *volatile block = malloc(8); free(block); *block = 1; }
    if (!strcmp(way, "signal")) raise(SIGTERM);
    if (!strcmp(way, "wait")) [self wait];
    if (!strcmp(way, "thread") || !strcmp(way, "deadlock")) {
        pthread_mutex_lock(&lock);
        pthread_create(&thread, NULL, visit_elsewhere, strcmp(way, "thread") ? "wait" : "leaf");
        pthread_join(thread, NULL);
    }
}
@end

static void *visit_elsewhere(void *way) {
    [[Patient new] visit:way];
    return NULL;
}

int main(int argc, char **argv) {
    Patient *patient = [Patient new];
    for (int day = 0; day < 60; day++) { [patient rest]; printf("day %d\n", day); }
    [patient visit:argv[1]];
}
