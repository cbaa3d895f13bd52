// Threads of every kind, in waits of every kind. What they do once let go is written to a log.
#import <Foundation/Foundation.h>
#include <mach/mach.h>
#include <os/lock.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/select.h>
#include <unistd.h>

int __ulock_wait(uint32_t operation, void *address, uint64_t value, uint32_t timeout);
int __ulock_wake(uint32_t operation, void *address, uint64_t value);

typedef void (^Action)(void);
/// Gives whether the wait ended as it should.
typedef BOOL (^Wait)(void);

static char text[1 << 16];
static int length, begun, ended, host;
static NSMutableArray<Action> *releases;

static void note(const char *name, BOOL isRight) {
    static os_unfair_lock lock;
    os_unfair_lock_lock(&lock);
    length += sprintf(text + length, "%s %s at %llu\n", name, isRight ? "ok" : "WRONG", dispatch_time(DISPATCH_TIME_NOW, 0));
    ended++;
    os_unfair_lock_unlock(&lock);
}

static void *callBlock(void *block) {
    ((__bridge_transfer Action)block)();
    return (void *)7;
}

static pthread_t startPthread(Action body) {
    pthread_t thread;
    pthread_create(&thread, NULL, callBlock, (__bridge_retained void *)[body copy]);
    return thread;
}

@interface Runner : NSObject
@end
@implementation Runner
+ (void)run:(Action)body { body(); }
@end

static dispatch_queue_t newQueue(void) { return dispatch_queue_create("serial", NULL); }

static void onAnotherThread(Action body) {
    switch (host) {
    case 0: startPthread(body); break;
    case 1: dispatch_async(dispatch_get_global_queue(0, 0), body); break;
    case 2: [NSThread detachNewThreadWithBlock:body]; break;
    case 3: [Runner performSelectorInBackground:@selector(run:) withObject:body]; break;
    case 4: [[NSOperationQueue new] addOperationWithBlock:body]; break;
    case 5: {
        dispatch_async(newQueue(), dispatch_block_create(0, ^{
            dispatch_sync(newQueue(), ^{ dispatch_once(calloc(1, sizeof(dispatch_once_t)), body); });
        }));
        break;
    }
    case 6: {
        dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, newQueue());
        dispatch_source_set_event_handler(source, ^{ body(), dispatch_source_cancel(source); });
        dispatch_resume(source);
        dispatch_source_merge_data(source, 1);
    }
    }
}

static void add(const char *name, Wait wait, Action release) {
    begun++;
    [releases addObject:release];
    onAnotherThread(^{
        pthread_t before = pthread_self();
        volatile double kept = 1.5;
        BOOL isRight = wait();
        note(name, isRight && kept == 1.5 && before == pthread_self());
    });
}

static const Action nothing = ^{};
static NSDate *later(void) { return [NSDate dateWithTimeIntervalSinceNow:5]; }

static void addLocks(void) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER, guard = PTHREAD_MUTEX_INITIALIZER;
    static pthread_cond_t cond = PTHREAD_COND_INITIALIZER, unsignalled = PTHREAD_COND_INITIALIZER;
    static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
    static os_unfair_lock unfair;
    static uint32_t word;
    pthread_mutex_lock(&mutex), pthread_rwlock_rdlock(&rwlock), os_unfair_lock_lock(&unfair);
    add("mutex", ^BOOL { return !pthread_mutex_lock(&mutex); }, ^{ pthread_mutex_unlock(&mutex); });
    add("rwlock", ^BOOL { return !pthread_rwlock_wrlock(&rwlock) && !pthread_rwlock_unlock(&rwlock) && !pthread_rwlock_tryrdlock(&rwlock); },
        ^{ pthread_rwlock_unlock(&rwlock); });
    add("unfair", ^BOOL { return os_unfair_lock_lock(&unfair), os_unfair_lock_assert_owner(&unfair), YES; }, ^{ os_unfair_lock_unlock(&unfair); });
    add("cond", ^BOOL { return !pthread_mutex_lock(&guard) && !pthread_cond_wait(&cond, &guard) && !pthread_mutex_unlock(&guard); },
        ^{ pthread_cond_signal(&cond); });
    add("timed cond", ^BOOL {
        pthread_mutex_lock(&guard);
        int error = pthread_cond_timedwait_relative_np(&unsignalled, &guard, &(struct timespec){5, 0});
        return !pthread_mutex_unlock(&guard) && error == ETIMEDOUT;
    }, nothing);
    add("ulock", ^BOOL { return __ulock_wait(1, &word, 0, 0) == 0 && word; }, ^{ word = 1, __ulock_wake(1, &word, 0); });

    NSLock *lock = [NSLock new];
    NSCondition *condition = [NSCondition new];
    NSConditionLock *stages = [[NSConditionLock alloc] initWithCondition:0];
    [lock lock];
    add("NSLock", ^BOOL { return [lock lock], ![lock tryLock]; }, ^{ [lock unlock]; });
    add("NSCondition", ^BOOL { return [condition lock], [condition waitUntilDate:later()]; }, ^{ [condition signal]; });
    add("NSConditionLock", ^BOOL { return [stages lockWhenCondition:1], stages.condition == 1; }, ^{ [stages lock], [stages unlockWithCondition:1]; });
}

static void addSemaphores(void) {
    dispatch_semaphore_t semaphore = dispatch_semaphore_create(0), inner = dispatch_semaphore_create(0);
    dispatch_group_t group = dispatch_group_create();
    dispatch_queue_t queue = newQueue();
    sem_t *named = sem_open("name", O_CREAT, 0600, 0);
    semaphore_t mach;
    semaphore_create(mach_task_self(), &mach, 0, 0);
    dispatch_group_enter(group), dispatch_suspend(queue);
    add("semaphore", ^BOOL { return !dispatch_semaphore_wait(semaphore, DISPATCH_TIME_FOREVER); }, ^{ dispatch_semaphore_signal(semaphore); });
    add("timed semaphore", ^BOOL { return !!dispatch_semaphore_wait(dispatch_semaphore_create(0), dispatch_time(0, 5 * NSEC_PER_SEC)); }, nothing);
    add("group", ^BOOL { return !dispatch_group_wait(group, DISPATCH_TIME_FOREVER); }, ^{ dispatch_group_leave(group); });
    add("sem_wait", ^BOOL { return !sem_wait(named); }, ^{ sem_post(named); });
    add("semaphore_wait", ^BOOL { return semaphore_wait(mach) == KERN_TERMINATED; }, ^{ semaphore_destroy(mach_task_self(), mach); });
    for (dispatch_queue_t target in @[queue, dispatch_get_main_queue()])
        add("dispatch_sync", ^BOOL { __block BOOL ran = NO; dispatch_sync(target, ^{ ran = YES; }); return ran; },
            target == queue ? ^{ dispatch_resume(queue); } : nothing);

    NSObject *object = [NSObject new];
    pthread_t holder = startPthread(^{ @synchronized(object) { dispatch_semaphore_wait(inner, DISPATCH_TIME_FOREVER); } });
    usleep(1000);
    add("synchronized", ^BOOL { @synchronized(object) { return YES; } }, ^{ dispatch_semaphore_signal(inner); });
    add("join", ^BOOL { void *result; return !pthread_join(holder, &result) && result == (void *)7; }, nothing);
}

static void addKernelWaits(void) {
    mach_port_t port;
    mach_port_allocate(mach_task_self(), MACH_PORT_RIGHT_RECEIVE, &port);
    add("mach_msg", ^BOOL {
        mach_msg_header_t message[4];
        return !mach_msg(message, MACH_RCV_MSG, 0, sizeof message, port, 0, 0) && message->msgh_id == 42;
    }, ^{
        mach_msg_header_t message = {MACH_MSGH_BITS(MACH_MSG_TYPE_MAKE_SEND, 0), sizeof message, port, .msgh_id = 42};
        mach_msg(&message, MACH_SEND_MSG, sizeof message, 0, 0, 0, 0);
    });
    __block thread_t suspended;
    add("thread_suspend", ^BOOL { return !thread_suspend(suspended = mach_thread_self()); }, ^{ thread_resume(suspended); });
    add("sleep", ^BOOL { time_t start = time(NULL); return !sleep(5) && time(NULL) - start == 5; }, nothing);
    add("nanosleep", ^BOOL { return !nanosleep(&(struct timespec){5, 0}, NULL); }, nothing);
    add("NSThread sleep", ^BOOL { NSDate *date = later(); return [NSThread sleepUntilDate:date], date.timeIntervalSinceNow < 0.001; }, nothing);
    for (int way = 0; way < 3; way++) {
        int ends[2];
        pipe(ends);
        int reader = ends[0], writer = ends[1];
        add((const char *[]){"read", "poll", "select"}[way], ^BOOL {
            char bytes[8];
            struct pollfd request = {reader, POLLIN};
            fd_set set = {0};
            FD_SET(reader, &set);
            if (way == 0) return read(reader, bytes, 8) == 2 && bytes[1] == 'i';
            if (way == 1) return poll(&request, 1, -1) == 1 && request.revents == POLLIN;
            return select(reader + 1, &set, NULL, NULL, NULL) == 1 && FD_ISSET(reader, &set);
        }, ^{ write(writer, "hi", 2); });
    }
}

static void addFoundationWaits(void) {
    for (int way = 0; way < 3; way++) {
        __block NSThread *thread;
        __block BOOL performed = NO;
        add((const char *[]){"CFRunLoopRun", "runMode", "runUntilDate"}[way], ^BOOL {
            NSRunLoop *loop = NSRunLoop.currentRunLoop;
            NSPort *port = [NSPort port];
            thread = NSThread.currentThread;
            [loop addPort:port forMode:NSDefaultRunLoopMode];
            if (way == 0) CFRunLoopRun();
            if (way == 1 && ![loop runMode:NSDefaultRunLoopMode beforeDate:NSDate.distantFuture]) return NO;
            if (way == 2) [loop runUntilDate:later()];
            [loop removePort:port forMode:NSDefaultRunLoopMode];
            return performed && !loop.currentMode;
        }, ^{
            Action stop = ^{ performed = YES, CFRunLoopStop(CFRunLoopGetCurrent()); };
            [Runner performSelector:@selector(run:) onThread:thread withObject:stop waitUntilDone:YES];
        });
    }
    add("perform", ^BOOL {
        __block BOOL ran = NO;
        [Runner performSelectorOnMainThread:@selector(run:) withObject:^{ ran = NSThread.isMainThread; } waitUntilDone:YES];
        return ran;
    }, nothing);
    NSOperation *operation = [NSOperation new];
    add("operation", ^BOOL { return [operation waitUntilFinished], operation.isFinished; }, ^{ [operation start]; });

    NSPipe *pipe = [NSPipe pipe];
    begun++;
    pipe.fileHandleForReading.readabilityHandler = ^(NSFileHandle *handle) {
        handle.readabilityHandler = nil;
        note("readabilityHandler", handle.availableData.length == 1);
    };
    [releases addObject:^{ [pipe.fileHandleForWriting writeData:[NSData dataWithBytes:"x" length:1]]; }];
}

static dispatch_semaphore_t requests, answers;
static volatile long fate, counted;

@interface Stuck : NSObject
@end
@implementation Stuck
+ (void)initialize { dispatch_semaphore_wait(requests, DISPATCH_TIME_FOREVER); }
@end

@interface Waits : NSObject
@end
@implementation Waits
+ (void)initialize { requests = dispatch_semaphore_create(0), answers = dispatch_semaphore_create(0); }

+ (int)blockOn:(int)kindOfThread {
    host = kindOfThread, releases = [NSMutableArray new];
    addLocks(), addSemaphores(), addKernelWaits(), addFoundationWaits();
    usleep(100000);
    return begun - ended;
}

+ (NSString *)letGo {
    for (Action release in releases) release();
    [NSRunLoop.currentRunLoop addPort:[NSPort port] forMode:NSDefaultRunLoopMode];
    [NSRunLoop.currentRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:10]];
    return @(text);
}

/// A server that counts its requests, on its own stack.
+ (void)serve {
    dispatch_async(newQueue(), ^{
        for (long served = 1;; served++) {
            dispatch_semaphore_wait(requests, DISPATCH_TIME_FOREVER);
            counted = served;
            if (fate == 1) *(volatile int *)8 = 0;
            if (fate == 2) [NSException raise:@"Fate" format:@"thrown"];
            if (fate == 3) exit(3);
            if (fate == 4) [Stuck self];
            dispatch_semaphore_signal(answers);
            if (fate == 5) return;
            if (fate == 6) pthread_exit(NULL);
        }
    });
}

+ (long)ask:(long)itsFate {
    fate = itsFate;
    dispatch_semaphore_signal(requests);
    dispatch_semaphore_wait(answers, DISPATCH_TIME_FOREVER);
    usleep(1000);
    return counted;
}

+ (void)spin {
    startPthread(^{ for (double sum = 0;; sum += 1) counted = sum; });
    startPthread(^{ for (;;) sched_yield(); });
}
+ (long)countAfterSleep { return usleep(1000), counted; }

+ (void)stick { startPthread(^{ [Stuck self]; }); }
+ (void)unstick { dispatch_semaphore_signal(requests); }
+ (void)napInEnumeration {
    startPthread(^{ [@[@1] enumerateObjectsUsingBlock:^(id item, NSUInteger index, BOOL *stop) { usleep(1000), counted = 9; }]; });
}
@end

int main(void) { return 0; }
