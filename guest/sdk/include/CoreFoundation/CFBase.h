#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/cdefs.h>

#define CF_BRIDGED_TYPE(name) __attribute__((objc_bridge(name)))
#define CF_BRIDGED_MUTABLE_TYPE(name) __attribute__((objc_bridge_mutable(name)))
#define CF_RETURNS_RETAINED __attribute__((cf_returns_retained))
#define CF_RETURNS_NOT_RETAINED __attribute__((cf_returns_not_retained))
#define CFSTR(text) ((CFStringRef)__builtin___CFStringMakeConstantString("" text ""))

typedef unsigned char Boolean;
typedef long CFIndex, CFComparisonResult, CFNumberType;
typedef unsigned long CFTypeID, CFHashCode, CFOptionFlags;
typedef const CF_BRIDGED_TYPE(id) void *CFTypeRef;
typedef const struct CF_BRIDGED_TYPE(id) __CFAllocator *CFAllocatorRef;
typedef const struct CF_BRIDGED_TYPE(NSString) __CFString *CFStringRef;
typedef const struct CF_BRIDGED_TYPE(NSNull) __CFNull *CFNullRef;
typedef const struct CF_BRIDGED_TYPE(NSNumber) __CFBoolean *CFBooleanRef;
typedef const struct CF_BRIDGED_TYPE(NSNumber) __CFNumber *CFNumberRef;
typedef const struct CF_BRIDGED_TYPE(NSDictionary) __CFDictionary *CFDictionaryRef;
typedef struct CF_BRIDGED_TYPE(NSError) __CFError *CFErrorRef;
typedef CFComparisonResult (*CFComparatorFunction)(const void *, const void *, void *context);
typedef struct {
    CFIndex location, length;
} CFRange;

enum { kCFNotFound = -1 };
enum { kCFCompareLessThan = -1, kCFCompareEqualTo, kCFCompareGreaterThan };
enum {
    kCFNumberSInt8Type = 1, kCFNumberSInt16Type, kCFNumberSInt32Type, kCFNumberSInt64Type, kCFNumberFloat32Type,
    kCFNumberFloat64Type, kCFNumberCharType, kCFNumberShortType, kCFNumberIntType, kCFNumberLongType,
    kCFNumberLongLongType, kCFNumberFloatType, kCFNumberDoubleType, kCFNumberCFIndexType, kCFNumberNSIntegerType,
    kCFNumberCGFloatType
};

static inline CFRange CFRangeMake(CFIndex location, CFIndex length) { return (CFRange){location, length}; }

__BEGIN_DECLS
extern const CFAllocatorRef kCFAllocatorDefault, kCFAllocatorSystemDefault, kCFAllocatorMalloc, kCFAllocatorNull;
extern const CFNullRef kCFNull;
extern const CFBooleanRef kCFBooleanTrue, kCFBooleanFalse;
extern const CFStringRef kCFErrorDomainCocoa, kCFErrorDomainPOSIX, kCFErrorDomainOSStatus, kCFErrorDomainMach,
    kCFErrorLocalizedDescriptionKey, kCFErrorLocalizedFailureReasonKey, kCFErrorLocalizedRecoverySuggestionKey,
    kCFErrorUnderlyingErrorKey;

CFTypeRef CFRetain(CFTypeRef);
void CFRelease(CFTypeRef);
CFTypeRef CFAutorelease(CFTypeRef);
CFIndex CFGetRetainCount(CFTypeRef);
Boolean CFEqual(CFTypeRef, CFTypeRef);
CFHashCode CFHash(CFTypeRef);
CFStringRef CFCopyDescription(CFTypeRef);
CFAllocatorRef CFAllocatorGetDefault(void), CFGetAllocator(CFTypeRef);
CFTypeID CFGetTypeID(CFTypeRef);
CFTypeID CFStringGetTypeID(void), CFNullGetTypeID(void), CFSetGetTypeID(void), CFDictionaryGetTypeID(void),
    CFArrayGetTypeID(void), CFDataGetTypeID(void), CFBooleanGetTypeID(void), CFNumberGetTypeID(void),
    CFCharacterSetGetTypeID(void), CFURLGetTypeID(void), CFErrorGetTypeID(void), CFDateGetTypeID(void);

Boolean CFBooleanGetValue(CFBooleanRef);
CFNumberRef CFNumberCreate(CFAllocatorRef, CFNumberType, const void *value);
Boolean CFNumberGetValue(CFNumberRef, CFNumberType, void *value);
CFNumberType CFNumberGetType(CFNumberRef);
CFIndex CFNumberGetByteSize(CFNumberRef);
Boolean CFNumberIsFloatType(CFNumberRef);
CFComparisonResult CFNumberCompare(CFNumberRef, CFNumberRef, void *context);

CFErrorRef CFErrorCreate(CFAllocatorRef, CFStringRef domain, CFIndex code, CFDictionaryRef userInfo);
CFIndex CFErrorGetCode(CFErrorRef);
CFStringRef CFErrorGetDomain(CFErrorRef);
CFDictionaryRef CFErrorCopyUserInfo(CFErrorRef);
CFStringRef CFErrorCopyDescription(CFErrorRef), CFErrorCopyFailureReason(CFErrorRef),
    CFErrorCopyRecoverySuggestion(CFErrorRef);
__END_DECLS
