// An SDK that installs a crash reporter, whose own end is not the failure.
#import <Foundation/Foundation.h>
#include <setjmp.h>
#include <signal.h>

static sigjmp_buf probing;
static volatile BOOL isProbing;

static void reportException(NSException *exception) { exit(0); }
static void reportAbort(int number) { _exit(0); }
static void reportFault(int number) {
    if (isProbing) siglongjmp(probing, 1);
    for (volatile long written = 0;; written++) {}
}

@interface Reported : NSObject
@end
@implementation Reported
+ (void)load {
    NSSetUncaughtExceptionHandler(reportException);
    signal(SIGABRT, reportAbort);
    signal(SIGSEGV, reportFault);
}
+ (id)third:(int)key { return key == 3 ? @[][3] : nil; }
+ (void)insist:(int)key { if (key == 4) abort(); }
+ (void)poke:(int)key { if (key == 5) *(volatile int *)8 = 1; }
// This one is sound.
+ (BOOL)probe {
    isProbing = YES;
    BOOL isReadable = !sigsetjmp(probing, 1) && *(volatile int *)8;
    isProbing = NO;
    return isReadable;
}
@end
