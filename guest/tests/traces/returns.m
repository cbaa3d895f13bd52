// A result is seen through recursion, tail calls and threads, and not when the method never returns.
// cc: --no-arc -- -O2
// run: --trace=send,exception,args --skip *[NS*]
// order: [Walker#1 inner:] = 6 | [Walker#1 outer:] = 6
// absent: fail] =
// absent: leap] =
#import <Foundation/Foundation.h>
#include <pthread.h>
#include <setjmp.h>

static jmp_buf escape;

@interface Walker : NSObject
@end

@implementation Walker
- (int)factorial:(int)n { return n < 2 ? 1 : n * [self factorial:n - 1]; }
- (int)inner:(int)n { return n * 2; }
- (int)outer:(int)n { return [self inner:n + 1]; }
- (int)fail { @throw self; }
- (int)leap { longjmp(escape, 1); }
- (int)recover {
    @try { [self fail]; } @catch (id thrown) {}
    if (!setjmp(escape)) [self leap];
    return 7;
}
- (id)echo:(id)object { return object; }
- (NSComparisonResult)compare:(id)other { return NSOrderedSame; }
- (int)yielding:(int)n { sched_yield(); return n; }
@end

static void *work(void *walker) {
    [(Walker *)walker yielding:1];
    return NULL;
}

int main(void) {
    Walker *walker = [Walker new];
    [walker factorial:3];
    [walker outer:2];
    [walker recover];
    [walker performSelector:@selector(echo:) withObject:@"tail"];
    [@[walker, walker] sortedArrayUsingSelector:@selector(compare:)];
    pthread_t thread;
    pthread_create(&thread, NULL, work, walker);
    [walker yielding:0];
    pthread_join(thread, NULL);
}
