// Does what its first argument names. Most of these never end by themselves.
#import <Foundation/Foundation.h>
#include <CommonCrypto/CommonCrypto.h>
#include <objc/runtime.h>
#include <os/log.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

@interface Cat : NSObject
@end
@implementation Cat
+ (void)purr {}
@end

static void nothing(void *context) {}
static void *idle(void *context) { return NULL; }

static NSString *repeated(NSString *text, NSUInteger length) {
    return [@"" stringByPaddingToLength:length withString:text startingAtIndex:0];
}

// Tells the test that the time has come.
static void announce(void) {
    [Cat purr];
    FILE *ready = fopen("/out/ready", "w");
    if (ready) fclose(ready);
}

__attribute__((noinline)) void spin(void) {
    announce();
    for (;;) {}
}

// Every offset is a near match, which ends inside a composed character.
static void search(void) {
    NSString *text = repeated(@"e\u0301", 1 << 20), *part = repeated(@"e\u0301", (1 << 19) + 1);
    announce();
    [text rangeOfString:part];
}

// One match, which takes the length of the text times that of the pattern.
static void match(void) {
    NSString *text = repeated(@"a", 1 << 24);
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:@"((?:a?){900}a{900})*$" options:0 error:NULL];
    announce();
    [pattern firstMatchInString:text options:0 range:NSMakeRange(0, text.length)];
}

static void derive(void) {
    uint8_t key[32];
    announce();
    CCKeyDerivationPBKDF(kCCPBKDF2, "p", 1, (const uint8_t *)"s", 1, kCCPRFHmacAlgSHA256, ~0u, key, sizeof key);
}

int main(int argc, char **argv) {
    NSString *what = @(argv[1]);
    long count = argc > 2 ? atol(argv[2]) : LONG_MAX;
    id object = [NSObject new];
    dispatch_queue_t queue = dispatch_get_main_queue();
#define WHEN(name) if ([what isEqual:@name])
#define REPEAT for (long i = 0; i < count; i++)
    WHEN("spin") spin();
    WHEN("search") search();
    WHEN("match") match();
    WHEN("derive") derive();
    WHEN("read") announce(), getchar();
    WHEN("count") { for (count = 0; getchar() != EOF;) count++; printf("%ld bytes\n", count); }
    WHEN("sleep") { announce(); for (;;) sleep(1); }
    WHEN("flood") { announce(); for (;;) printf("%1000000d", 1); }

    WHEN("async") REPEAT dispatch_async_f(queue, NULL, nothing);
    WHEN("after") REPEAT dispatch_after_f(dispatch_time(0, 1000 * NSEC_PER_SEC), queue, NULL, nothing);
    WHEN("associate") REPEAT objc_setAssociatedObject(object, (void *)i, object, OBJC_ASSOCIATION_ASSIGN);
    WHEN("specific") REPEAT dispatch_queue_set_specific(queue, (void *)(i + 1), &count, NULL);
    WHEN("name") {
        static char name[1 << 20];
        memset(name, 'n', sizeof name - 1);
        REPEAT {
            name[snprintf(name, 20, "%ld", i)] = 'n';
            os_log_create(name, name);
        }
    }

    WHEN("malloc") REPEAT *(char *)malloc(16 << 20) = 1;
    WHEN("map") REPEAT *(char *)mmap(NULL, 16 << 20, PROT_READ | PROT_WRITE, MAP_ANON | MAP_PRIVATE, -1, 0) = 1;
    WHEN("threads") {
        pthread_t threads[40];
        for (int i = 0; i < 40; i++) pthread_create(&threads[i], NULL, idle, NULL);
        for (int i = 0; i < 40; i++) pthread_join(threads[i], NULL);
    }
    WHEN("copy") [[NSMutableData dataWithLength:count] base64EncodedStringWithOptions:0];
    puts("done");
}
