// Shares objects between threads in every correct way. No seed may fail.
#import <Foundation/Foundation.h>
#include <libkern/OSAtomic.h>
#include <mach/mach_time.h>
#include <os/lock.h>
#include <pthread.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? 0 : (printf("line %d\n", __LINE__), exit(1), 0))
#define GLOBAL dispatch_get_global_queue(0, 0)

@interface Box : NSObject
@property(nonatomic, strong) id held;
@property(atomic, strong) id atomic;
@property(atomic, copy) id atomicCopy;
@end

static NSMutableArray *list;
static Box *box;
static int expected;

static void use(void) { [list addObject:@(list.count)], box.held = @([box.held intValue] + 1); }
static void verify(int uses) { expected += uses, CHECK(list.count == expected && [box.held intValue] == expected); }
static void thrice(dispatch_block_t work) { dispatch_apply(3, GLOBAL, ^(size_t i) { work(); }); }
static void guarded(dispatch_block_t lock, dispatch_block_t unlock) {
    thrice(^{ lock(), use(), unlock(); });
    verify(3);
}
static void *use_in_thread(void *unused) { return use(), NULL; }

@implementation Box
- (void)use { use(); }
@end

@interface Lazy : NSObject
@end
@implementation Lazy
+ (void)initialize { use(); }
@end

// Its inherited methods are as safe as its primitive ones.
@interface LockedArray : NSMutableArray
@end
@implementation LockedArray
- (NSUInteger)count { @synchronized(self) { return list.count; } }
- (void)addObject:(id)object { @synchronized(self) { use(); } }
@end

// A cache calls these with its lock held.
@interface Key : NSObject
@property(nonatomic, strong) NSMutableString *name;
@end
@implementation Key
- (NSUInteger)hash { return self.name.hash; }
- (BOOL)isEqual:(Key *)other { return [self.name isEqual:other.name]; }
@end

static void locks(void) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
    static os_unfair_lock unfair;
    static OSSpinLock spin;
    guarded(^{ pthread_mutex_lock(&mutex); }, ^{ pthread_mutex_unlock(&mutex); });
    guarded(^{ while (pthread_mutex_trylock(&mutex)) sched_yield(); }, ^{ pthread_mutex_unlock(&mutex); });
    guarded(^{ pthread_rwlock_rdlock(&rwlock), [list count], pthread_rwlock_unlock(&rwlock), pthread_rwlock_wrlock(&rwlock); },
            ^{ pthread_rwlock_unlock(&rwlock); });
    guarded(^{ os_unfair_lock_lock(&unfair); }, ^{ os_unfair_lock_unlock(&unfair); });
    guarded(^{ OSSpinLockLock(&spin); }, ^{ OSSpinLockUnlock(&spin); });
    for (id<NSLocking> lock in @[ [NSLock new], [NSRecursiveLock new], [NSCondition new], [NSConditionLock new] ])
        guarded(^{ [lock lock]; }, ^{ [lock unlock]; });
    dispatch_semaphore_t semaphore = dispatch_semaphore_create(1);
    guarded(^{ dispatch_semaphore_wait(semaphore, DISPATCH_TIME_FOREVER); }, ^{ dispatch_semaphore_signal(semaphore); });
    thrice(^{ @synchronized(box) { use(); } });
    verify(3);
}

static void atomics(void) {
    static int flag;
    static int32_t word;
    guarded(^{ while (__atomic_exchange_n(&flag, 1, __ATOMIC_ACQUIRE)) {} }, ^{ __atomic_store_n(&flag, 0, __ATOMIC_RELEASE); });
    guarded(^{ while (!OSAtomicCompareAndSwap32Barrier(0, 1, &word)) {} }, ^{ OSAtomicDecrement32Barrier(&word); });
    dispatch_async(GLOBAL, ^{ use(), __atomic_store_n(&flag, 1, __ATOMIC_RELEASE); });
    while (!__atomic_load_n(&flag, __ATOMIC_ACQUIRE)) {}
    verify(1);
}

static void queues(void) {
    dispatch_queue_t serial = dispatch_queue_create("serial", NULL), wide = dispatch_queue_create("wide", DISPATCH_QUEUE_CONCURRENT);
    dispatch_queue_t inner = dispatch_queue_create("inner", DISPATCH_QUEUE_CONCURRENT);
    dispatch_set_target_queue(inner, serial);
    thrice(^{ dispatch_async(serial, ^{ use(); }), dispatch_sync(inner, ^{ use(); }), dispatch_sync(serial, ^{}); });
    verify(6);
    thrice(^{ dispatch_barrier_async(wide, ^{ use(); }), dispatch_sync(wide, ^{ CHECK(list.count && box.held); }); });
    verify(3);
    dispatch_group_t group = dispatch_group_create();
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    dispatch_group_async(group, GLOBAL, ^{ use(); });
    dispatch_group_notify(group, GLOBAL, ^{ use(), dispatch_async(wide, ^{ use(), dispatch_semaphore_signal(done); }); });
    dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
    verify(3);
    thrice(^{ static dispatch_once_t once; dispatch_once(&once, ^{ use(); }), CHECK(list.count == expected + 1); });
    verify(1);
    thrice(^{ [Lazy self], [Lazy new], CHECK(list.count == expected + 1); });
    verify(1);
    NSOperationQueue *operations = [NSOperationQueue new];
    NSOperation *first = [NSBlockOperation blockOperationWithBlock:^{ use(); }], *second = [NSBlockOperation blockOperationWithBlock:^{ use(); }];
    [second addDependency:first];
    [operations addOperations:@[ second, first ] waitUntilFinished:YES];
    verify(2);
}

static void hand_offs(void) {
    pthread_t thread;
    use(), pthread_create(&thread, NULL, use_in_thread, NULL), pthread_join(thread, NULL);
    verify(2);
    static int ends[2], finished;
    pipe(ends);
    dispatch_async(GLOBAL, ^{ use(), write(ends[1], "x", 1); });
    read(ends[0], &(char){0}, 1);
    verify(1);
    NSCondition *condition = [NSCondition new];
    [NSThread detachNewThreadWithBlock:^{ use(), [condition lock], finished = 1, [condition signal], [condition unlock]; }];
    for ([condition lock]; !finished;) [condition wait];
    [condition unlock];
    verify(1);
    dispatch_async(GLOBAL, ^{ use(), [box performSelectorOnMainThread:@selector(use) withObject:nil waitUntilDone:YES], use(); });
    [NSRunLoop.mainRunLoop addPort:[NSPort port] forMode:NSDefaultRunLoopMode];
    [NSRunLoop.mainRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:1]];
    verify(3);
}

static void safe_classes(void) {
    NSCache *cache = [NSCache new];
    cache.countLimit = 2;
    LockedArray *locked = [LockedArray new];
    NSMutableDictionary *constant = [@{@"a" : @1} mutableCopy];
    NSMutableArray *sorted = [list mutableCopy];
    NSMutableData *bytes = [NSMutableData dataWithLength:3];
    NSMutableSet *set = [NSMutableSet setWithObject:@1];
    dispatch_apply(3, GLOBAL, ^(size_t thread) {
        for (int i = 0; i < 3; i++) {
            Key *key = [Key new];
            key.name = [NSMutableString stringWithFormat:@"%d", i];
            [cache setObject:@(i) forKey:key], [cache objectForKey:key];
            [NSUserDefaults.standardUserDefaults setObject:constant forKey:@"key"];
            CHECK([[NSUserDefaults.standardUserDefaults dictionaryForKey:@"key"] count] == 1);
            box.atomic = [NSObject new], box.atomicCopy = key.name, CHECK(box.atomic && box.atomicCopy);
            for (id each in constant) CHECK(constant[each]);
            CHECK([set setByAddingObject:@2].count == 2 && [set intersectsSet:set] && [sorted sortedArrayUsingSelector:@selector(compare:)]);
            ((char *)bytes.mutableBytes)[thread] = 1;
        }
        [locked addObjectsFromArray:@[ @1 ]];
    });
    verify(3);
    // More objects than wait to be reused, so that threads come to share addresses.
    thrice(^{ for (int i = 0; i < 100; i++) [[NSMutableArray new] addObject:@1]; });
}

static void timing(void) {
    dispatch_async(GLOBAL, ^{ use(); });
    usleep(100);
    verify(1);
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_MSEC), GLOBAL, ^{ use(); });
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, 2 * NSEC_PER_MSEC), GLOBAL, ^{ use(); });
    uint64_t start = clock_gettime_nsec_np(CLOCK_UPTIME_RAW);
    usleep(3000);
    CHECK(clock_gettime_nsec_np(CLOCK_UPTIME_RAW) - start < 3100 * NSEC_PER_USEC);
    verify(2);
    // A timed wait, while a third thread is always ready to run.
    static int stop, done;
    dispatch_semaphore_t semaphore = dispatch_semaphore_create(0);
    dispatch_async(GLOBAL, ^{ while (!__atomic_load_n(&stop, __ATOMIC_ACQUIRE)) {} });
    dispatch_async(GLOBAL, ^{ use(), dispatch_semaphore_signal(semaphore); });
    CHECK(!dispatch_semaphore_wait(semaphore, dispatch_time(DISPATCH_TIME_NOW, 5 * NSEC_PER_MSEC)));
    __atomic_store_n(&stop, 1, __ATOMIC_RELEASE);
    dispatch_async(GLOBAL, ^{ use(), __atomic_store_n(&done, 1, __ATOMIC_RELEASE); });
    for (start = clock_gettime_nsec_np(CLOCK_UPTIME_RAW); !__atomic_load_n(&done, __ATOMIC_ACQUIRE);)
        CHECK(clock_gettime_nsec_np(CLOCK_UPTIME_RAW) - start < 15 * NSEC_PER_MSEC);
    verify(2);
}

int main(int argc, char **argv) {
    list = [NSMutableArray array], box = [Box new];
    timing(), locks(), queues(), hand_offs(), safe_classes(), atomics();
    // Shows that races were being looked for all along.
    if (argc > 1) thrice(^{ [list removeAllObjects]; });
}
