// The SDK's types have Darwin's sizes, its macros expand, and clang's own headers stay reachable.
#import <Foundation/Foundation.h>
#include <os/lock.h>
#include <ptrauth.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unwind.h>

static_assert(sizeof(FILE) == 152 && sizeof(jmp_buf) == 192 && sizeof(struct tm) == 56, "");
static_assert(sizeof(struct stat) == 144 && offsetof(struct stat, st_size) == 96, "");
static_assert(sizeof(siginfo_t) == 104 && sizeof(struct sigaction) == 16, "");
static_assert(sizeof(pthread_mutex_t) == 64 && sizeof(pthread_cond_t) == 48 && sizeof(pthread_rwlock_t) == 200, "");
static_assert(EAGAIN == 35 && ETIMEDOUT == 60 && ENOSYS == 78 && EQFULL == 106, "");
static_assert(PATH_MAX == 1024 && INT_MAX == 0x7fffffff && TARGET_OS_OSX && !TARGET_OS_IPHONE, "");

typedef NS_ENUM(uint8_t, Colour) { Black, White };
typedef NS_OPTIONS(NSUInteger, Mood) { Hungry = 1, Sleepy = 2 };
void later(void) API_AVAILABLE(macos(14.0), ios(17.0));

int main(void) {
    static os_unfair_lock lock = OS_UNFAIR_LOCK_INIT;
    os_unfair_lock_lock(&lock);
    Mood mood = Hungry | Sleepy;
    NSCAssert(mood, @"%" PRIu64, (uint64_t)mood);
    dispatch_sync(dispatch_queue_create("", DISPATCH_QUEUE_CONCURRENT), ^{ assert(YES); });
    if (@available(macOS 14, *)) later();
    return MIN(MAX(White, 2), MIN(3, ABS(-4)));
}
