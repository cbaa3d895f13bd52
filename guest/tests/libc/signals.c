// Handlers run for raised signals and for faulting instructions, which can be retried or skipped.
// exit: 134
// order: abort handler
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>
#include "check.h"

static volatile int last;
static char *guarded;

static void note(int number) { last = number; }
static void announce(int number) { puts("abort handler"); }

static void skip(int number, siginfo_t *info, void *context) {
    enum { MACHINE_CONTEXT = 6, PC = 34 };
    ((uint64_t **)context)[MACHINE_CONTEXT][PC] += 4;
    last = number;
}

static void unprotect(int number, siginfo_t *info, void *context) {
    CHECK(info->si_addr == guarded + 8 && mprotect(guarded, 1, PROT_WRITE) == 0);
    __asm__ volatile("cmp xzr, xzr" ::: "cc");
    last = number;
}

int main(void) {
    sigset_t set = 1 << (SIGUSR1 - 1);
    CHECK(signal(SIGUSR1, note) == SIG_DFL && signal(SIGKILL, note) == SIG_ERR && raise(SIGCHLD) == 0);
    CHECK(sigprocmask(SIG_BLOCK, &set, NULL) == 0 && kill(getpid(), SIGUSR1) == 0 && last == 0);
    CHECK(sigprocmask(SIG_UNBLOCK, &set, NULL) == 0 && last == SIGUSR1);

    guarded = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = unprotect, .sa_flags = SA_SIGINFO}, NULL);
    long kept;
    __asm__ volatile("mov x16, #42\n cmp x16, #0\n strb w16, [%1, #8]\n csel %0, x16, xzr, ne" : "=r"(kept) : "r"(guarded) : "x16", "cc", "memory");
    CHECK(last == SIGBUS && guarded[8] == 42 && kept == 42);

    struct sigaction skipping = {.sa_sigaction = skip, .sa_flags = SA_SIGINFO};
    CHECK(sigaction(SIGSEGV, &skipping, NULL) == 0 && sigaction(SIGTRAP, &skipping, NULL) == 0);
    *(volatile int *)16 = 1;
    CHECK(last == SIGSEGV);
    __asm__ volatile("brk #1");
    CHECK(last == SIGTRAP);

    signal(SIGABRT, announce);
    abort();
}
