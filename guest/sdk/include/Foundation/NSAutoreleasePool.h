#pragma once
#import <Foundation/NSObject.h>

OBJC_ARC_UNAVAILABLE
@interface NSAutoreleasePool : NSObject
+ (void)addObject:(id)object;
- (void)addObject:(id)object;
- (void)drain;
@end
