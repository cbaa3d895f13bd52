// Sorting, random numbers, arithmetic, time, options and the environment; then the order of exit.
// cc: -- -fno-builtin
// run: --env KEPT=yes --os-version 14.4
// exit: 7
// order: second | first
#include <errno.h>
#include <getopt.h>
#include <mach/mach_time.h>
#include <math.h>
#include <sys/sysctl.h>
#include <sys/utsname.h>
#include "check.h"

extern char **environ;
struct pair { double sine, cosine; } __sincos_stret(double);

static int ascending(const void *a, const void *b) { return *(int *)a - *(int *)b; }
static int scaled(void *sign, const void *a, const void *b) { return *(int *)sign * ascending(a, b); }
static int erratic(const void *a, const void *b) { return rand() % 3 - 1; }
static void first(void) { puts("first"); }
static void second(void) { puts("second"); }

static void sorting(void) {
    int values[100], sign = -1, key = 37;
    for (int i = 0; i < 100; i++) values[i] = i;
    qsort(values, 100, sizeof(int), erratic);
    qsort_r(values, 100, sizeof(int), &sign, scaled);
    for (int i = 0; i < 100; i++) CHECK(values[i] == 99 - i);
    qsort_b(values, 100, sizeof(int), ^(const void *a, const void *b) { return ascending(a, b); });
    CHECK(bsearch(&key, values, 100, sizeof(int), ascending) == values + 37);
    key = 100;
    CHECK(!bsearch(&key, values, 100, sizeof(int), ascending));
}

static void arithmetic(void) {
    CHECK(rand() == 16807 && rand() == 282475249 && random() == 1804289383 && random() == 846930886);
    srand48(0);
    CHECK(lrand48() == 366850414 && arc4random_uniform(1) == 0 && arc4random() != arc4random());
    int exponent;
    CHECK(pow(2, 10) == 1024 && fmod(7.5, 2) == 1.5 && powf(3, 2) == 9 && lround(-2.5) == -3 && atan(1) == M_PI_4);
    CHECK(frexp(8, &exponent) == 0.5 && exponent == 4 && ldexpf(1, 3) == 8 && __sincos_stret(0).cosine == 1);
    volatile __int128 wide = -((__int128)1 << 100) - 1;
    CHECK(wide / ((__int128)1 << 98) == -4 && wide % 2 == -1 && (double)wide == -0x1p100);
}

static void times(void) {
    char text[80];
    time_t start = time(NULL);
    CHECK_STRING(ctime(&start), "Wed Jan  1 00:00:00 2025\n");
    uint64_t before = mach_absolute_time();
    while (mach_absolute_time() - before < 1000000) {}
    struct timeval now;
    CHECK(gettimeofday(&now, NULL) == 0 && now.tv_sec == start && now.tv_usec > 1000);
    struct tm fields = {.tm_year = 120, .tm_mon = 12, .tm_mday = 2, .tm_hour = 37};
    CHECK(mktime(&fields) == 1609678800 && fields.tm_mday == 3 && fields.tm_wday == 0);
    strftime(text, sizeof text, "%F %r %a %B %j %G-%V %U %-d %z %Z %s %%", &fields);
    CHECK_STRING(text, "2021-01-03 01:00:00 PM Sun January 003 2020-53 01 3 +0000 UTC 1609678800 %");
    CHECK(strftime(text, 4, "%Y", &fields) == 0 && !gmtime(&(time_t){INT64_MAX}) && errno == EOVERFLOW);
    CHECK_STRING(strptime("1970-01-02 01:00:05 +0100!", "%Y-%m-%d %T %z", &fields), "!");
    CHECK(timegm(&fields) == 86405 && gmtime_r(&(time_t){-1}, &fields)->tm_year == 69);
}

static void options(void) {
    char *words[] = {"tool", "-ab", "x", "file", "--lev=3", "more", "-z", "--", "-c", NULL};
    struct option table[] = {{"level", required_argument, NULL, 'l'}, {0}};
    CHECK(getopt(9, words, "ab:") == 'a' && getopt(9, words, "ab:") == 'b' && *optarg == 'x');
    CHECK(getopt(9, words, "ab:") == -1 && optind == 3);
    CHECK(getopt_long(9, words, "", table, NULL) == 'l' && *optarg == '3');
    CHECK(getopt_long(9, words, "", table, NULL) == '?' && optopt == 'z');
    CHECK(getopt_long(9, words, "", table, NULL) == -1 && optind == 6);
    CHECK(*words[6] == 'f' && *words[7] == 'm' && words[8][1] == 'c');
}

static void surroundings(void) {
    CHECK(setenv("KEPT", "no", 0) == 0 && setenv("NEW", "1", 1) == 0 && putenv("NEW=2") == 0);
    CHECK_STRING(getenv("KEPT"), "yes");
    CHECK(unsetenv("KEPT") == 0 && !getenv("KEPT") && !getenv("NE") && setenv("A=", "", 1) == -1);
    CHECK(strcmp(environ[0], "NEW=2") == 0 && !environ[1]);
    CHECK_STRING(getprogname(), "utilities");
    char text[16];
    size_t size = sizeof text;
    CHECK(sysctlbyname("kern.osproductversion", text, &size, NULL, 0) == 0 && size == 5);
    CHECK_STRING(text, "14.4");
    CHECK(sysctl((int[]){CTL_HW, HW_MACHINE}, 2, text, &size, NULL, 0) == -1 && errno == ENOMEM);
    CHECK(sysctlbyname("no.such", NULL, &size, NULL, 0) == -1 && errno == ENOENT);
    struct utsname names;
    CHECK(uname(&names) == 0 && strcmp(names.machine, "arm64") == 0 && sysconf(_SC_PAGESIZE) == 16384);
    if (__builtin_available(macOS 14.4, *)) {} else CHECK(!"14.4 is available");
    if (__builtin_available(macOS 14.5, *)) CHECK(!"14.5 is not available");
}

int main(void) {
    arithmetic();
    sorting();
    times();
    options();
    surroundings();
    atexit(first);
    atexit(second);
    exit(7);
}
