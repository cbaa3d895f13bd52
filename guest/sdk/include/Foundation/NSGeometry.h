#pragma once
#include <CoreFoundation/CFCGTypes.h>
#import <Foundation/NSValue.h>

typedef CGPoint NSPoint;
typedef CGSize NSSize;
typedef CGRect NSRect;
typedef struct NSEdgeInsets { CGFloat top, left, bottom, right; } NSEdgeInsets;

@interface NSValue (NSGeometry)
+ (NSValue *)valueWithPoint:(NSPoint)point;
@property(readonly) NSPoint pointValue;
+ (NSValue *)valueWithSize:(NSSize)size;
@property(readonly) NSSize sizeValue;
+ (NSValue *)valueWithRect:(NSRect)rect;
@property(readonly) NSRect rectValue;
+ (NSValue *)valueWithEdgeInsets:(NSEdgeInsets)edgeInsets;
@property(readonly) NSEdgeInsets edgeInsetsValue;
@end
