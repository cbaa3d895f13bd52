#pragma once
#import <Foundation/NSObject.h>

@interface NSFormatter : NSObject <NSCopying>
- (NSString *)stringForObjectValue:(id)object;
@end
