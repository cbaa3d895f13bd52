// What a thread autoreleases, in a pool or not, is released when it ends.
// cc: --no-arc
// run: --runtime 646
// run: --runtime 951
#import "peek.h"
#include <pthread.h>

static int freed;

@interface Cat : NSObject
@end

@implementation Cat
- (void)dealloc { freed++, [super dealloc]; }
@end

static void *leave_cats(void *unused) {
    [[Cat new] autorelease];
    objc_autoreleasePoolPush();
    [[Cat new] autorelease];
    CHECK(freed == 0);
    return NULL;
}

int main(void) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, leave_cats, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(freed == 2);
}
