// With no handler, the process ends where the exception was thrown, and no cleanup runs.
// run: -- object
// exit: 134
// order: handler saw Broken | Terminating app due to uncaught exception 'Broken', reason: 'no luck' | of type NSException | uncaught exception Broken: no luck | fail
// absent: destroyed
// run: -- string
// exit: 134
// order: uncaught exception of class '__NSCFConstantString'
// run: -- c++
// exit: 134
// order: uncaught exception of type std::runtime_error: no luck | __cxa_throw | fail
// run: -- noexcept
// exit: 134
// order: uncaught exception of type int
// run: -- returning
// exit: 134
// order: terminate_handler unexpectedly returned
// run: -- bare
// exit: 134
// order: libc++abi: terminating
#import <Foundation/Foundation.h>
#include <stdexcept>
#include <stdio.h>
#include <string.h>

struct Noisy { ~Noisy() { puts("destroyed"); } };

static void handler(NSException *e) {
    if ([e isKindOfClass:NSException.class]) fprintf(stderr, "handler saw %s\n", e.name.UTF8String);
}

extern "C" void throwInt() { throw 1; }
extern "C" void promise() noexcept { throwInt(); }

extern "C" void fail(const char *how) {
    Noisy noisy;
    if (!strcmp(how, "object")) [NSException raise:@"Broken" format:@"no luck"];
    if (!strcmp(how, "string")) @throw @"text";
    if (!strcmp(how, "c++")) throw std::runtime_error("no luck");
    if (!strcmp(how, "noexcept")) try { promise(); } catch (...) {}
    if (!strcmp(how, "returning")) std::set_terminate([] {}), throwInt();
    throw;
}

int main(int count, char **arguments) {
    NSSetUncaughtExceptionHandler(handler);
    fail(arguments[1]);
}
