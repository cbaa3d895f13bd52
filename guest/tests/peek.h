// Reads the runtime's structures from the guest's own memory, as a debugger would.
#pragma once
#include <objc/message.h>
#include <objc/objc-internal.h>
#include <objc/runtime.h>
#include <stdint.h>
#import <objc/NSObject.h>
#include "check.h"

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
#pragma clang diagnostic ignored "-Wunused-function"

static const uint64_t *words_of(const __unsafe_unretained id object) { return (const uint64_t *)(__bridge const void *)object; }

// Asks nothing of the runtime, which would realize the class.
static int is_realized(const void *cls) {
    const uint32_t *flags = (const uint32_t *)(((const uint64_t *)cls)[4] & 0x7ffffffffff8);
    return *flags >> 31;
}

// The layout of objc4-781 and 818.
struct bucket { uint64_t imp; SEL selector; };
static struct bucket *buckets_of(Class cls) { return (struct bucket *)(words_of(cls)[2] & 0xffffffffffff); }
static unsigned mask_of(Class cls) { return words_of(cls)[2] >> 48; }
static unsigned occupied_of(Class cls) { return words_of(cls)[3] >> 48; }

static int bucket_holding(Class cls, SEL selector) {
    for (unsigned index = 0; index <= mask_of(cls); index++) {
        if (buckets_of(cls)[index].selector == selector) return index;
    }
    return -1;
}

static void print_methods(Class cls) {
    unsigned count;
    Method *methods = class_copyMethodList(cls, &count);
    printf("methods:");
    for (unsigned index = 0; index < count; index++) printf(" %s", sel_getName(method_getName(methods[index])));
    printf(".\n");
    free(methods);
}

static void send(id receiver, SEL selector) { ((void (*)(id, SEL))objc_msgSend)(receiver, selector); }
