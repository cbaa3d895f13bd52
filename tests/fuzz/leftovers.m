// Work that methods leave behind: with a bug in it, or rightly without end.
#import <Foundation/Foundation.h>

#define CRASH (*(volatile int *)16 = 1)
#define AFTER(seconds) dispatch_time(DISPATCH_TIME_NOW, (seconds) * NSEC_PER_SEC)

@interface Late : NSObject
@end

@implementation Late
- (void)onMainQueue {
    dispatch_async(dispatch_get_main_queue(), ^{ CRASH; });
}
- (void)hopping {
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        dispatch_sync(dispatch_get_main_queue(), ^{ CRASH; });
    });
}
- (void)afterAnHour {
    dispatch_after(AFTER(3600), dispatch_queue_create("serial", NULL), ^{ CRASH; });
}
- (void)_performed {
    CRASH;
}
- (void)delayed {
    [self performSelector:@selector(_performed) withObject:nil afterDelay:2];
}
- (void)thirdTick {
    __block int ticks = 0;
    [NSTimer scheduledTimerWithTimeInterval:1 repeats:YES block:^(NSTimer *timer) { if (++ticks == 3) CRASH; }];
}
- (void)behindAFastTimer {
    [NSTimer scheduledTimerWithTimeInterval:0.001 repeats:YES block:^(NSTimer *timer) {}];
    dispatch_after(AFTER(60), dispatch_get_main_queue(), ^{ CRASH; });
}
- (void)operation {
    [NSOperationQueue.mainQueue addOperationWithBlock:^{ CRASH; }];
}
- (void)sleepingThread {
    [NSThread detachNewThreadWithBlock:^{ [NSThread sleepForTimeInterval:5]; CRASH; }];
}
- (void)whileAlive {
    __weak id weak = self;
    dispatch_async(dispatch_get_main_queue(), ^{ if (weak) CRASH; });
}
- (void)unretained {
    __unsafe_unretained id unretained = self;
    dispatch_async(dispatch_get_main_queue(), ^{ [unretained hash]; });
}
- (void)stuck {
    dispatch_async(dispatch_get_main_queue(), ^{ for (volatile int i = 0;; i++) {} });
}
@end

static void again(void) {
    dispatch_async(dispatch_get_main_queue(), ^{ again(); });
}

@interface Endless : NSObject
@end

@implementation Endless
+ (void)tick {
    [NSTimer scheduledTimerWithTimeInterval:0.01 repeats:YES block:^(NSTimer *timer) {}];
}
+ (void)requeue {
    again();
}
+ (void)spin {
    [NSThread detachNewThreadWithBlock:^{ for (volatile int i = 0;; i++) {} }];
}
+ (void)poll {
    [NSThread detachNewThreadWithBlock:^{ for (;;) usleep(1000); }];
}
+ (void)waitForEver {
    dispatch_async(dispatch_get_global_queue(0, 0), ^{
        dispatch_semaphore_wait(dispatch_semaphore_create(0), DISPATCH_TIME_FOREVER);
    });
}
+ (void)manyBlocks {
    for (int i = 0; i < 5; i++)
        dispatch_async(dispatch_get_main_queue(), ^{ for (volatile int i = 0; i < 1000; i++) {} });
}
@end

@interface Early : NSObject
@end

@implementation Early
+ (void)initialize {
    dispatch_async(dispatch_get_main_queue(), ^{ CRASH; });
}
+ (void)nothing {
}
@end
