#pragma once
#import <Foundation/NSObject.h>
#include <sys/types.h>

@interface NSUUID : NSObject <NSCopying, NSSecureCoding>
@property(readonly, copy) NSString *UUIDString;
+ (instancetype)UUID;
- (instancetype)initWithUUIDString:(NSString *)text;
- (instancetype)initWithUUIDBytes:(const unsigned char *)bytes;
- (void)getUUIDBytes:(unsigned char *)bytes;
- (NSComparisonResult)compare:(NSUUID *)other;
@end
