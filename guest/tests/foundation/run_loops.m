// Run loops, timers and messages that are performed later.
// run: --seed 0
// run: --seed 7
#import <Foundation/Foundation.h>
#include "check.h"

static NSMutableString *steps;
#define CHECK_STEPS(expected) do { CHECK_STRING(steps.UTF8String, expected); [steps setString:@""]; } while (0)

@interface Target : NSObject
@end
@implementation Target
- (void)note:(NSString *)step { [steps appendFormat:@"%@%s", step, NSThread.isMainThread ? "" : "'"]; }
- (void)tick:(NSTimer *)timer { [self note:timer.userInfo]; }
- (void)stop { CFRunLoopStop(CFRunLoopGetCurrent()); }
@end

static void run_for(NSTimeInterval seconds) {
    [NSRunLoop.currentRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:seconds]];
}

static void timers(void) {
    __weak Target *weak;
    NSTimer *repeating;
    @autoreleasepool {
        Target *target = [Target new];
        weak = target;
        repeating = [NSTimer scheduledTimerWithTimeInterval:10 target:target selector:@selector(tick:) userInfo:@"r" repeats:YES];
    }
    NSTimer *once = [NSTimer scheduledTimerWithTimeInterval:15 repeats:NO block:^(NSTimer *timer) {
        CHECK([NSRunLoop.currentRunLoop.currentMode isEqual:NSDefaultRunLoopMode]);
        [steps appendString:@"o"];
    }];
    run_for(35);
    CHECK_STEPS("rorr");
    CHECK(!once.valid && repeating.valid && weak && !NSRunLoop.currentRunLoop.currentMode);
    [NSThread sleepForTimeInterval:100];
    run_for(1);
    CHECK_STEPS("r");
    CHECK(fabs(repeating.fireDate.timeIntervalSinceNow - 4) < 0.1);
    repeating.fireDate = NSDate.distantFuture;
    run_for(100);
    [repeating fire];
    [repeating invalidate];
    CHECK_STEPS("r");
    CHECK(!weak);
}

static void modes(Target *target) {
    NSRunLoop *loop = NSRunLoop.mainRunLoop;
    CHECK(![loop runMode:@"other" beforeDate:NSDate.distantFuture]);
    [target performSelector:@selector(note:) withObject:@"d" afterDelay:0];
    [target performSelector:@selector(note:) withObject:@"x" afterDelay:0];
    [target performSelector:@selector(note:) withObject:@"o" afterDelay:5 inModes:@[ @"other" ]];
    [NSObject cancelPreviousPerformRequestsWithTarget:target selector:@selector(note:) object:@"x"];
    dispatch_async(dispatch_get_main_queue(), ^{ [target note:@"q"]; });
    CHECK(CFRunLoopRunInMode(CFSTR("other"), 100, false) == kCFRunLoopRunFinished);
    CHECK_STEPS("o");
    CHECK(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 100, true) == kCFRunLoopRunHandledSource);
    CHECK_STEPS("dq");
    CHECK(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, true) == kCFRunLoopRunTimedOut);
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_SEC), dispatch_get_global_queue(0, 0), ^{
        CFRunLoopStop(CFRunLoopGetMain());
    });
    CHECK(CFRunLoopRunInMode(kCFRunLoopDefaultMode, 100, false) == kCFRunLoopRunStopped);
}

static void perform(void *info) { [steps appendFormat:@"%s ", (char *)info]; }

static void sources_and_observers(void) {
    CFRunLoopRef loop = NSRunLoop.currentRunLoop.getCFRunLoop;
    CFRunLoopObserverRef observer = CFRunLoopObserverCreateWithHandler(NULL, kCFRunLoopAllActivities, true, 0,
        ^(CFRunLoopObserverRef observer, CFRunLoopActivity activity) { [steps appendFormat:@"%lu ", activity]; });
    CFRunLoopSourceRef source = CFRunLoopSourceCreate(NULL, 0, &(CFRunLoopSourceContext){.info = "source", .perform = perform});
    CFRunLoopAddObserver(loop, observer, kCFRunLoopCommonModes);
    CFRunLoopAddSource(loop, source, kCFRunLoopDefaultMode);
    CHECK(loop == CFRunLoopGetMain() && CFRunLoopContainsObserver(loop, observer, kCFRunLoopDefaultMode));
    CFRunLoopSourceSignal(source);
    CFRunLoopPerformBlock(loop, kCFRunLoopDefaultMode, ^{ perform("block"); });
    CFRunLoopRunInMode(kCFRunLoopDefaultMode, 1, false);
    CHECK_STEPS("1 2 4 block source 2 4 32 64 128 ");
    CFRunLoopObserverInvalidate(observer);
    CFRunLoopRemoveSource(loop, source, kCFRunLoopDefaultMode);
    CHECK(CFGetRetainCount(observer) == 1 && CFGetRetainCount(source) == 1);
    CFRelease(observer);
    CFRelease(source);
}

static void other_threads(Target *target) {
    NSThread *thread = [[NSThread alloc] initWithBlock:^{
        [NSRunLoop.currentRunLoop addPort:[NSMachPort port] forMode:NSDefaultRunLoopMode];
        CFRunLoopRun();
        [target performSelectorOnMainThread:@selector(note:) withObject:@"b" waitUntilDone:YES];
        [target note:@"c"];
        [target performSelectorOnMainThread:@selector(stop) withObject:nil waitUntilDone:NO];
    }];
    [thread start];
    [target performSelector:@selector(note:) onThread:thread withObject:@"a" waitUntilDone:YES];
    [target performSelector:@selector(stop) onThread:thread withObject:nil waitUntilDone:NO];
    CFRunLoopRun();
    CHECK_STEPS("a'bc'");
    @try {
        [target performSelector:@selector(stop) onThread:thread withObject:nil waitUntilDone:YES];
    } @catch (NSException *exception) {
        puts(exception.name.UTF8String);
    }
    [NSThread detachNewThreadWithBlock:^{
        [target performSelector:@selector(note:) withObject:@"d" afterDelay:1];
        [NSRunLoop.currentRunLoop run];
        [target note:@"e"];
    }];
    run_for(2);
    CHECK_STEPS("d'e'");
}

int main(void) {
    @autoreleasepool {
        steps = [NSMutableString string];
        timers();
        modes([Target new]);
        sources_and_observers();
        other_threads([Target new]);
    }
}
