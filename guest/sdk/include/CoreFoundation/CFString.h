#pragma once
#include <CoreFoundation/CFCollections.h>
#include <CoreFoundation/CFData.h>
#include <stdarg.h>

typedef unsigned short UniChar;
typedef uint32_t CFStringEncoding;
typedef CFOptionFlags CFStringCompareFlags;
typedef struct CF_BRIDGED_MUTABLE_TYPE(NSMutableString) __CFString *CFMutableStringRef;
typedef const struct CF_BRIDGED_TYPE(NSLocale) __CFLocale *CFLocaleRef;

#define kCFStringEncodingInvalidId 0xffffffffU
enum {
    kCFStringEncodingMacRoman = 0, kCFStringEncodingUnicode = 0x100, kCFStringEncodingUTF16 = 0x100,
    kCFStringEncodingISOLatin1 = 0x201, kCFStringEncodingWindowsLatin1 = 0x500, kCFStringEncodingASCII = 0x600,
    kCFStringEncodingUTF8 = 0x08000100, kCFStringEncodingUTF16BE = 0x10000100, kCFStringEncodingUTF16LE = 0x14000100,
    kCFStringEncodingUTF32 = 0x0c000100, kCFStringEncodingUTF32BE = 0x18000100, kCFStringEncodingUTF32LE = 0x1c000100
};
enum {
    kCFCompareCaseInsensitive = 1, kCFCompareBackwards = 4, kCFCompareAnchored = 8, kCFCompareNonliteral = 16,
    kCFCompareLocalized = 32, kCFCompareNumerically = 64, kCFCompareDiacriticInsensitive = 128,
    kCFCompareWidthInsensitive = 256, kCFCompareForcedOrdering = 512
};
enum {
    kCFStringNormalizationFormD, kCFStringNormalizationFormKD, kCFStringNormalizationFormC, kCFStringNormalizationFormKC
};

__BEGIN_DECLS
extern const CFStringRef kCFStringTransformStripDiacritics, kCFStringTransformStripCombiningMarks;

CFStringRef CFStringCreateWithCString(CFAllocatorRef, const char *text, CFStringEncoding);
CFStringRef CFStringCreateWithBytes(CFAllocatorRef, const UInt8 *, CFIndex length, CFStringEncoding, Boolean isExternal);
CFStringRef CFStringCreateWithCharacters(CFAllocatorRef, const UniChar *, CFIndex length);
CFStringRef CFStringCreateWithFormat(CFAllocatorRef, CFDictionaryRef options, CFStringRef format, ...);
CFStringRef CFStringCreateWithFormatAndArguments(CFAllocatorRef, CFDictionaryRef options, CFStringRef format, va_list);
CFStringRef CFStringCreateWithSubstring(CFAllocatorRef, CFStringRef, CFRange);
CFStringRef CFStringCreateCopy(CFAllocatorRef, CFStringRef);
CFStringRef CFStringCreateFromExternalRepresentation(CFAllocatorRef, CFDataRef, CFStringEncoding);
CFDataRef CFStringCreateExternalRepresentation(CFAllocatorRef, CFStringRef, CFStringEncoding, UInt8 lossByte);
CFStringRef CFStringCreateByCombiningStrings(CFAllocatorRef, CFArrayRef, CFStringRef separator);
CFArrayRef CFStringCreateArrayBySeparatingStrings(CFAllocatorRef, CFStringRef, CFStringRef separator);
CFMutableStringRef CFStringCreateMutable(CFAllocatorRef, CFIndex limit);
CFMutableStringRef CFStringCreateMutableCopy(CFAllocatorRef, CFIndex limit, CFStringRef);

CFIndex CFStringGetLength(CFStringRef);
UniChar CFStringGetCharacterAtIndex(CFStringRef, CFIndex);
void CFStringGetCharacters(CFStringRef, CFRange, UniChar *buffer);
const UniChar *CFStringGetCharactersPtr(CFStringRef);
Boolean CFStringGetCString(CFStringRef, char *buffer, CFIndex capacity, CFStringEncoding);
const char *CFStringGetCStringPtr(CFStringRef, CFStringEncoding);
CFIndex CFStringGetBytes(CFStringRef, CFRange, CFStringEncoding, UInt8 lossByte, Boolean isExternal, UInt8 *buffer,
                         CFIndex capacity, CFIndex *used);
CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding);
int32_t CFStringGetIntValue(CFStringRef);
double CFStringGetDoubleValue(CFStringRef);

CFComparisonResult CFStringCompare(CFStringRef, CFStringRef, CFStringCompareFlags);
CFComparisonResult CFStringCompareWithOptions(CFStringRef, CFStringRef, CFRange, CFStringCompareFlags);
CFRange CFStringFind(CFStringRef, CFStringRef part, CFStringCompareFlags);
Boolean CFStringFindWithOptions(CFStringRef, CFStringRef part, CFRange, CFStringCompareFlags, CFRange *found);
Boolean CFStringHasPrefix(CFStringRef, CFStringRef), CFStringHasSuffix(CFStringRef, CFStringRef);

void CFStringAppend(CFMutableStringRef, CFStringRef), CFStringReplaceAll(CFMutableStringRef, CFStringRef);
void CFStringAppendCString(CFMutableStringRef, const char *text, CFStringEncoding);
void CFStringAppendCharacters(CFMutableStringRef, const UniChar *, CFIndex length);
void CFStringAppendFormat(CFMutableStringRef, CFDictionaryRef options, CFStringRef format, ...);
void CFStringInsert(CFMutableStringRef, CFIndex, CFStringRef);
void CFStringDelete(CFMutableStringRef, CFRange);
void CFStringReplace(CFMutableStringRef, CFRange, CFStringRef);
CFIndex CFStringFindAndReplace(CFMutableStringRef, CFStringRef part, CFStringRef with, CFRange, CFStringCompareFlags);
void CFStringUppercase(CFMutableStringRef, CFLocaleRef), CFStringLowercase(CFMutableStringRef, CFLocaleRef),
    CFStringCapitalize(CFMutableStringRef, CFLocaleRef);
void CFStringTrimWhitespace(CFMutableStringRef);
void CFStringNormalize(CFMutableStringRef, CFIndex form);
Boolean CFStringTransform(CFMutableStringRef, CFRange *, CFStringRef transform, Boolean isReverse);

unsigned long CFStringConvertEncodingToNSStringEncoding(CFStringEncoding);
CFStringEncoding CFStringConvertNSStringEncodingToEncoding(unsigned long);
CFStringRef CFStringConvertEncodingToIANACharSetName(CFStringEncoding);
CFStringEncoding CFStringConvertIANACharSetNameToEncoding(CFStringRef);
__END_DECLS
