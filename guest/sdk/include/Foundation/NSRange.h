#pragma once
#import <Foundation/NSObjCRuntime.h>

typedef struct _NSRange { NSUInteger location, length; } NSRange, *NSRangePointer;

NS_INLINE NSRange NSMakeRange(NSUInteger location, NSUInteger length) {
    NSRange range = {location, length};
    return range;
}
NS_INLINE NSUInteger NSMaxRange(NSRange range) { return range.location + range.length; }
NS_INLINE BOOL NSEqualRanges(NSRange a, NSRange b) { return a.location == b.location && a.length == b.length; }
NS_INLINE BOOL NSLocationInRange(NSUInteger index, NSRange range) {
    return index >= range.location && index - range.location < range.length;
}

__BEGIN_DECLS
NSRange NSUnionRange(NSRange, NSRange);
NSRange NSIntersectionRange(NSRange, NSRange);
NSString *NSStringFromRange(NSRange);
NSRange NSRangeFromString(NSString *);
__END_DECLS
