// The loop of baseline.s, through a real import stub and objc_msgSend. Its argument is the number of sends;
// with another, a second thread runs first.
#import <objc/NSObject.h>
#include <pthread.h>
#include <stdlib.h>

@interface Counter : NSObject {
  @public
    long total;
}
@end

@implementation Counter
- (void)add:(long)amount { total += amount; }
@end

static void *idle(void *unused) { return unused; }

int main(int argc, char **argv) {
    long sends = atol(argv[1]);
    pthread_t thread;
    if (argc > 2 && (pthread_create(&thread, NULL, idle, NULL) || pthread_join(thread, NULL))) return 2;
    Counter *counter = [Counter new];
    for (long left = sends; left > 0; left--) [counter add:left & 3];
    return counter->total != sends / 4 * 6;
}
