// NSProcessInfo, notifications, locks and threads.
// run: --os-version 14.2.1 --env COLOR=a=b
// run: --os-version 14.2.1 --env COLOR=a=b --seed 7
#import <Foundation/Foundation.h>
#include <pthread.h>
#include "check.h"

static NSMutableString *heard;

@interface Listener : NSObject
@end
@implementation Listener
- (void)hear:(NSNotification *)note { [heard appendString:note.name]; }
- (void)open:(NSConditionLock *)gate { [gate lock]; [gate unlockWithCondition:NSThread.isMainThread ? 0 : 1]; }
@end

static void process(void) {
    NSProcessInfo *info = NSProcessInfo.processInfo;
    CHECK(info == NSProcessInfo.processInfo && info.processIdentifier == getpid() && info.arguments.count == 1);
    CHECK([info.environment[@"COLOR"] isEqual:@"a=b"]);
    CHECK_STRING(info.processName.UTF8String, getprogname());
    NSOperatingSystemVersion version = info.operatingSystemVersion;
    CHECK(version.majorVersion == 14 && version.minorVersion == 2 && version.patchVersion == 1);
    CHECK([info isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion){13, 9, 9}]);
    CHECK(![info isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion){14, 2, 2}]);
    CHECK(![info.globallyUniqueString isEqual:info.globallyUniqueString]);
    NSTimeInterval before = info.systemUptime;
    [NSThread sleepForTimeInterval:90];
    CHECK(fabs(info.systemUptime - before - 90) < 0.01);
}

static void notifications(void) {
    NSNotificationCenter *center = NSNotificationCenter.defaultCenter;
    Listener *listener = [Listener new];
    id sender = [NSObject new];
    heard = [NSMutableString string];
    [center addObserver:listener selector:@selector(hear:) name:@"a" object:nil];
    [center addObserver:listener selector:@selector(hear:) name:nil object:sender];
    [center postNotificationName:@"a" object:nil];
    [center postNotificationName:@"b" object:nil];
    [center postNotificationName:@"c" object:sender];
    [center postNotificationName:@"a" object:sender];
    [center removeObserver:listener name:@"a" object:nil];
    [center postNotificationName:@"a" object:nil];
    [center postNotificationName:@"d" object:sender];
    listener = nil;
    [center postNotificationName:@"e" object:sender];
    CHECK_STRING(heard.UTF8String, "acaad");

    __block int calls = 0;
    __block id once, removed;
    once = [center addObserverForName:@"f" object:nil queue:nil usingBlock:^(NSNotification *note) {
        calls += [note.userInfo[@"by"] intValue];
        [center removeObserver:once];
        [center removeObserver:removed];
    }];
    removed = [center addObserverForName:@"f" object:nil queue:nil usingBlock:^(NSNotification *note) { calls = -1; }];
    for (int i = 0; i < 2; i++) [center postNotificationName:@"f" object:nil userInfo:@{@"by" : @5}];
    CHECK(calls == 5);

    NSOperationQueue *queue = [NSOperationQueue new];
    for (NSOperationQueue *each in @[ queue, NSOperationQueue.mainQueue ])
        [center addObserverForName:@"g" object:nil queue:each usingBlock:^(NSNotification *note) {
            calls += NSOperationQueue.currentQueue == each;
        }];
    [center postNotification:[NSNotification notificationWithName:@"g" object:nil]];
    CHECK(calls == 7);
}

static void locks(void) {
    NSLock *lock = [NSLock new];
    CHECK([lock tryLock] && ![lock tryLock] && ![lock lockBeforeDate:[NSDate dateWithTimeIntervalSinceNow:1]]);
    [lock unlock];
    NSRecursiveLock *recursive = [NSRecursiveLock new];
    CHECK([recursive tryLock] && [recursive tryLock]);
    [recursive unlock];

    NSCondition *condition = [NSCondition new];
    __block int total = 0, done = 0;
    for (int i = 0; i < 4; i++)
        [NSThread detachNewThreadWithBlock:^{
            CHECK(![recursive tryLock]);
            for (int j = 0; j < 50; j++) {
                [lock lock];
                int old = total;
                [NSThread sleepForTimeInterval:0.001];
                total = old + 1;
                [lock unlock];
            }
            [condition lock];
            done++;
            [condition signal];
            [condition unlock];
        }];
    [condition lock];
    while (done < 4) [condition wait];
    CHECK(total == 200 && ![condition waitUntilDate:[NSDate dateWithTimeIntervalSinceNow:1]]);
    [condition unlock];

    NSConditionLock *gate = [[NSConditionLock alloc] initWithCondition:2];
    CHECK(![gate tryLockWhenCondition:1]);
    [[Listener new] performSelectorInBackground:@selector(open:) withObject:gate];
    [gate lockWhenCondition:1];
    CHECK(gate.condition == 1);
    [gate unlock];
}

static void threads(void) {
    CHECK(NSThread.isMainThread && NSThread.currentThread == NSThread.mainThread && NSThread.isMultiThreaded);
    CHECK([NSThread.callStackSymbols[0] containsString:@"threads"]);
    NSThread.currentThread.threadDictionary[@"key"] = @1;
    __block int steps = 0;
    __weak NSThread *weak;
    @autoreleasepool {
        NSThread *thread = [[NSThread alloc] initWithBlock:^{
            char name[16];
            pthread_getname_np(pthread_self(), name, sizeof name);
            CHECK_STRING(name, "worker");
            CHECK(NSThread.currentThread.executing && !NSThread.currentThread.threadDictionary[@"key"]);
            while (!NSThread.currentThread.cancelled) [NSThread sleepForTimeInterval:0.1];
            steps++;
            [NSThread exit];
            steps = -1;
        }];
        weak = thread;
        thread.name = @"worker";
        [NSNotificationCenter.defaultCenter addObserverForName:NSThreadWillExitNotification object:thread queue:nil
                                                    usingBlock:^(NSNotification *note) { steps += 10; }];
        [thread start];
        [NSThread sleepForTimeInterval:1];
        [thread cancel];
        [NSThread sleepForTimeInterval:1];
        CHECK(steps == 11 && thread.finished && !thread.executing && !thread.isMainThread);
        @try { [thread start]; } @catch (NSException *exception) { puts(exception.reason.UTF8String); }
    }
    CHECK(!weak && NSThread.currentThread.threadDictionary[@"key"]);
}

int main(void) {
    @autoreleasepool {
        process();
        notifications();
        locks();
        threads();
    }
}
