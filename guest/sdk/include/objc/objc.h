#pragma once
#include <Availability.h>
#include <TargetConditionals.h>
#include <stdbool.h>
#include <sys/types.h>

#define OBJC_API_VERSION 2
#define OBJC_BOOL_IS_BOOL 1
#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif
#define OBJC_VISIBLE __attribute__((visibility("default")))
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#define OBJC_INLINE static inline
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE __attribute__((unavailable("ARC forbids this; compile with --no-arc")))
#else
#define OBJC_ARC_UNAVAILABLE
#endif
#ifdef __OBJC__
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#else
#define OBJC_RETURNS_RETAINED
#endif

typedef struct objc_class *Class;
struct objc_object { Class isa; };
typedef struct objc_object *id;
typedef struct objc_selector *SEL;
/* Cast it to the method's real type before calling. */
typedef void (*IMP)(void);
typedef bool BOOL;

#ifdef __OBJC__
#define YES __objc_yes
#define NO __objc_no
#else
#define YES true
#define NO false
#endif
#if defined(__cplusplus) && __cplusplus >= 201103L
#define nil nullptr
#else
#define nil NULL
#endif
#define Nil nil

#if !__has_feature(objc_arc)
#ifndef __strong
#define __strong
#endif
#ifndef __unsafe_unretained
#define __unsafe_unretained
#endif
#ifndef __autoreleasing
#define __autoreleasing
#endif
#endif

__BEGIN_DECLS
const char *sel_getName(SEL);
SEL sel_registerName(const char *);
SEL sel_getUid(const char *);
BOOL sel_isMapped(SEL);
const char *object_getClassName(id);
void *object_getIndexedIvars(id) OBJC_ARC_UNAVAILABLE;
__END_DECLS
