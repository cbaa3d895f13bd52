#pragma once
#include <float.h>
#include <limits.h>
#include <objc/NSObjCRuntime.h>
#include <stdarg.h>

#define FOUNDATION_EXTERN OBJC_EXTERN
#define FOUNDATION_EXPORT OBJC_EXTERN
#define FOUNDATION_IMPORT OBJC_EXTERN
#define NS_INLINE static inline __attribute__((always_inline))

/* NS_ENUM(type, name) follows `typedef`; NS_ENUM(type) stands alone. */
#define __NS_NAMED_ENUM(type, name) enum name : type name; enum name : type
#define __NS_UNNAMED_ENUM(type) enum : type
#define __NS_THIRD(first, second, third, ...) third
#define NS_ENUM(...) __NS_THIRD(__VA_ARGS__, __NS_NAMED_ENUM, __NS_UNNAMED_ENUM, )(__VA_ARGS__)
#define NS_CLOSED_ENUM(type, name) NS_ENUM(type, name)
#define NS_ERROR_ENUM(domain, name) NS_ENUM(NSInteger, name)
#ifdef __cplusplus
/* In C++, `a | b` does not convert back to the enumeration. */
#define NS_OPTIONS(type, name) type name; enum : type
#else
#define NS_OPTIONS(type, name) enum name : type name; enum name : type
#endif

#define NS_ASSUME_NONNULL_BEGIN _Pragma("clang assume_nonnull begin")
#define NS_ASSUME_NONNULL_END _Pragma("clang assume_nonnull end")
#define NS_HEADER_AUDIT_BEGIN(...) NS_ASSUME_NONNULL_BEGIN
#define NS_HEADER_AUDIT_END(...) NS_ASSUME_NONNULL_END
#define NS_UNAVAILABLE __attribute__((unavailable))
#define NS_AUTOMATED_REFCOUNT_UNAVAILABLE OBJC_ARC_UNAVAILABLE
#define NS_ROOT_CLASS OBJC_ROOT_CLASS
#define NS_REQUIRES_SUPER __attribute__((objc_requires_super))
#define NS_REQUIRES_NIL_TERMINATION __attribute__((sentinel(0, 1)))
#define NS_FORMAT_FUNCTION(string, first) __attribute__((format(__NSString__, string, first)))
#define NS_FORMAT_ARGUMENT(string) __attribute__((format_arg(string)))
#define NS_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define NS_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define NS_RETURNS_INNER_POINTER __attribute__((objc_returns_inner_pointer))
#define NS_RELEASES_ARGUMENT __attribute__((ns_consumed))
#define NS_VALID_UNTIL_END_OF_SCOPE __attribute__((objc_precise_lifetime))
#define NS_NOESCAPE __attribute__((noescape))
#define NS_NONATOMIC_IOSONLY nonatomic

/* Notes for Swift and for warnings, which change no code. */
#define NS_SWIFT_NAME(...)
#define NS_SWIFT_UNAVAILABLE(...)
#define NS_SWIFT_SENDABLE
#define NS_SWIFT_NOTHROW
#define NS_REFINED_FOR_SWIFT
#define NS_STRING_ENUM
#define NS_EXTENSIBLE_STRING_ENUM
#define NS_TYPED_ENUM
#define NS_TYPED_EXTENSIBLE_ENUM
#define NS_AVAILABLE(...)
#define NS_AVAILABLE_IOS(...)
#define NS_AVAILABLE_MAC(...)
#define NS_CLASS_AVAILABLE(...)
#define NS_DEPRECATED(...)
#define NS_EXTENSION_UNAVAILABLE(...)

/* Each argument is evaluated once, into a name that a nested use cannot capture. */
#define __NS_PICK(a, op, b, n) \
    ({ __typeof__(a) __a##n = (a); __typeof__(b) __b##n = (b); __a##n op __b##n ? __a##n : __b##n; })
#define __NS_PICK_NUMBERED(a, op, b, n) __NS_PICK(a, op, b, n)
#ifndef MIN
#define MIN(a, b) __NS_PICK_NUMBERED(a, <, b, __COUNTER__)
#endif
#ifndef MAX
#define MAX(a, b) __NS_PICK_NUMBERED(a, >, b, __COUNTER__)
#endif
#ifndef ABS
#define ABS(a) ({ __typeof__(a) __value = (a); __value < 0 ? -__value : __value; })
#endif

@class NSString, Protocol;
typedef NSString *NSExceptionName;
typedef double NSTimeInterval;
typedef NS_ENUM(NSInteger, NSComparisonResult) { NSOrderedAscending = -1, NSOrderedSame, NSOrderedDescending };
typedef NSComparisonResult (^NSComparator)(id first, id second);
typedef NS_OPTIONS(NSUInteger, NSEnumerationOptions) { NSEnumerationConcurrent = 1, NSEnumerationReverse = 2 };
typedef NS_OPTIONS(NSUInteger, NSSortOptions) { NSSortConcurrent = 1, NSSortStable = 16 };
typedef NS_ENUM(NSInteger, NSQualityOfService) {
    NSQualityOfServiceDefault = -1, NSQualityOfServiceBackground = 0x09, NSQualityOfServiceUtility = 0x11,
    NSQualityOfServiceUserInitiated = 0x19, NSQualityOfServiceUserInteractive = 0x21
};
static const NSInteger NSNotFound = NSIntegerMax;

__BEGIN_DECLS
void NSLog(NSString *format, ...) NS_FORMAT_FUNCTION(1, 2) __attribute__((not_tail_called));
void NSLogv(NSString *format, va_list) NS_FORMAT_FUNCTION(1, 0) __attribute__((not_tail_called));
NSString *NSStringFromSelector(SEL);
NSString *NSStringFromClass(Class);
NSString *NSStringFromProtocol(Protocol *);
SEL NSSelectorFromString(NSString *);
Class NSClassFromString(NSString *);
Protocol *NSProtocolFromString(NSString *);
const char *NSGetSizeAndAlignment(const char *encoding, NSUInteger *size, NSUInteger *alignment);
__END_DECLS
