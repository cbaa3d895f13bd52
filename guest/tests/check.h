// A failed CHECK names itself and exits with status 1.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK_TEXT_(line) #line
#define CHECK_LINE_(line) CHECK_TEXT_(line)
#define CHECK(...) \
    ((__VA_ARGS__) ? (void)0 : (puts("FAILED at line " CHECK_LINE_(__LINE__) ": " #__VA_ARGS__), exit(1)))
#define CHECK_STRING(found, expected) \
    do { \
        const char *found_ = (found), *expected_ = (expected); \
        if (!found_ || strcmp(found_, expected_) != 0) { \
            printf("FAILED at line %d: \"%s\", expected \"%s\"\n", __LINE__, found_, expected_); \
            exit(1); \
        } \
    } while (0)
