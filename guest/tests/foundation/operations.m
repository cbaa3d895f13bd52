// Operations and their queues.
// run: --seed 0
// run: --seed 7
#import <Foundation/Foundation.h>
#include "check.h"

static NSMutableString *steps;
#define CHECK_STEPS(expected) do { CHECK_STRING(steps.UTF8String, expected); [steps setString:@""]; } while (0)
#define SHOW_EXCEPTION(code) @try { code; } @catch (NSException *exception) { puts(exception.reason.UTF8String); }

static void note(NSString *text) { @synchronized(steps) { [steps appendString:text]; } }
static NSOperation *step(NSString *text) { return [NSBlockOperation blockOperationWithBlock:^{ note(text); }]; }
static void later(dispatch_block_t block) {
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_SEC), dispatch_get_global_queue(0, 0), block);
}

@interface Manual : NSOperation
@end
@implementation Manual {
    BOOL done;
}
- (BOOL)isAsynchronous { return YES; }
- (BOOL)isFinished { return done; }
- (void)start {
    later(^{
        note(@"m");
        [self willChangeValueForKey:@"isFinished"];
        done = YES;
        [self didChangeValueForKey:@"isFinished"];
    });
}
@end

@interface Automatic : NSOperation
@property(nonatomic, getter=isFinished) BOOL finished;
@end
@implementation Automatic
@synthesize finished = _finished;
- (void)start { later(^{ note(@"a"); self.finished = YES; }); }
@end

static void order(NSOperationQueue *serial) {
    NSOperation *a = step(@"a"), *b = step(@"b"), *c = step(@"c"), *urgent = step(@"u"), *cancelled = step(@"x");
    [a addDependency:b];
    [b addDependency:cancelled];
    [cancelled addDependency:step(@"never")];
    serial.suspended = YES;
    [serial addOperations:@[ a, b, c, urgent, cancelled ] waitUntilFinished:NO];
    urgent.queuePriority = NSOperationQueuePriorityHigh;
    [cancelled cancel];
    [NSThread sleepForTimeInterval:1];
    CHECK(serial.operationCount == 5 && serial.operations[0] == a && !a.ready && [a.dependencies isEqual:@[ b ]]);
    SHOW_EXCEPTION([a start]);
    SHOW_EXCEPTION([serial addOperation:a]);
    serial.suspended = NO;
    [serial waitUntilAllOperationsAreFinished];
    CHECK_STEPS("ucba");
    CHECK(cancelled.finished && cancelled.cancelled && !a.executing && serial.operationCount == 0);
    SHOW_EXCEPTION([serial addOperation:a]);
}

static void asynchronous(NSOperationQueue *serial) {
    __weak NSOperation *weak;
    @autoreleasepool {
        NSOperation *last = [Automatic new];
        weak = last;
        last.completionBlock = ^{ note(last.finished ? @"!" : @"?"); };
        [serial addOperations:@[ [Manual new], step(@"b"), last ] waitUntilFinished:YES];
    }
    [NSThread sleepForTimeInterval:1];
    CHECK_STEPS("mba!");
    CHECK(!weak);
}

static void limits(void) {
    NSOperationQueue *queue = [NSOperationQueue new];
    queue.maxConcurrentOperationCount = 3;
    __block int running = 0, most = 0, done = 0;
    for (int i = 0; i < 20; i++) {
        if (i == 10) [queue addBarrierBlock:^{ [NSThread sleepForTimeInterval:5]; note(done == 10 && !running ? @"|" : @"?"); }];
        [queue addOperationWithBlock:^{
            @synchronized(queue) { most = MAX(most, ++running); }
            [NSThread sleepForTimeInterval:1];
            @synchronized(queue) { running--, done++; }
        }];
    }
    [queue waitUntilAllOperationsAreFinished];
    CHECK(most == 3 && done == 20);
    [queue addOperationWithBlock:^{
        CHECK(NSOperationQueue.currentQueue == queue);
        [NSOperationQueue.mainQueue addOperationWithBlock:^{
            note(NSThread.isMainThread ? @"main" : @"?");
            CFRunLoopStop(CFRunLoopGetMain());
        }];
    }];
    CFRunLoopRun();
    CHECK_STEPS("|main");
}

static void invocations(void) {
    NSInvocationOperation *join = [[NSInvocationOperation alloc] initWithTarget:@"a" selector:@selector(stringByAppendingString:) object:@"b"];
    CHECK(!join.result);
    [join start];
    CHECK([join.result isEqual:@"ab"]);
    NSInvocationOperation *append = [[NSInvocationOperation alloc] initWithTarget:steps selector:@selector(appendString:) object:@"v"];
    [append start];
    CHECK_STEPS("v");
    SHOW_EXCEPTION((void)append.result);
    CHECK(![[NSInvocationOperation alloc] initWithTarget:@"a" selector:@selector(start) object:nil]);
}

int main(void) {
    @autoreleasepool {
        steps = [NSMutableString string];
        NSOperationQueue *serial = [NSOperationQueue new];
        serial.maxConcurrentOperationCount = 1;
        order(serial);
        asynchronous(serial);
        limits();
        invocations();
    }
}
