#pragma once
#import <Foundation/NSObject.h>
#import <Foundation/NSRange.h>

@interface NSValue : NSObject <NSCopying, NSSecureCoding>
+ (NSValue *)valueWithBytes:(const void *)bytes objCType:(const char *)type;
+ (NSValue *)value:(const void *)bytes withObjCType:(const char *)type;
+ (NSValue *)valueWithPointer:(const void *)pointer;
+ (NSValue *)valueWithNonretainedObject:(id)object;
+ (NSValue *)valueWithRange:(NSRange)range;
- (instancetype)initWithBytes:(const void *)bytes objCType:(const char *)type;
- (void)getValue:(void *)buffer;
- (void)getValue:(void *)buffer size:(NSUInteger)size;
- (BOOL)isEqualToValue:(NSValue *)other;
@property(readonly) const char *objCType NS_RETURNS_INNER_POINTER;
@property(readonly) void *pointerValue;
@property(readonly) id nonretainedObjectValue;
@property(readonly) NSRange rangeValue;
@end

@interface NSNumber : NSValue
+ (NSNumber *)numberWithBool:(BOOL)value;
- (NSNumber *)initWithBool:(BOOL)value;
@property(readonly) BOOL boolValue;
+ (NSNumber *)numberWithChar:(char)value;
- (NSNumber *)initWithChar:(char)value;
@property(readonly) char charValue;
+ (NSNumber *)numberWithUnsignedChar:(unsigned char)value;
- (NSNumber *)initWithUnsignedChar:(unsigned char)value;
@property(readonly) unsigned char unsignedCharValue;
+ (NSNumber *)numberWithShort:(short)value;
- (NSNumber *)initWithShort:(short)value;
@property(readonly) short shortValue;
+ (NSNumber *)numberWithUnsignedShort:(unsigned short)value;
- (NSNumber *)initWithUnsignedShort:(unsigned short)value;
@property(readonly) unsigned short unsignedShortValue;
+ (NSNumber *)numberWithInt:(int)value;
- (NSNumber *)initWithInt:(int)value;
@property(readonly) int intValue;
+ (NSNumber *)numberWithUnsignedInt:(unsigned)value;
- (NSNumber *)initWithUnsignedInt:(unsigned)value;
@property(readonly) unsigned unsignedIntValue;
+ (NSNumber *)numberWithLong:(long)value;
- (NSNumber *)initWithLong:(long)value;
@property(readonly) long longValue;
+ (NSNumber *)numberWithUnsignedLong:(unsigned long)value;
- (NSNumber *)initWithUnsignedLong:(unsigned long)value;
@property(readonly) unsigned long unsignedLongValue;
+ (NSNumber *)numberWithLongLong:(long long)value;
- (NSNumber *)initWithLongLong:(long long)value;
@property(readonly) long long longLongValue;
+ (NSNumber *)numberWithUnsignedLongLong:(unsigned long long)value;
- (NSNumber *)initWithUnsignedLongLong:(unsigned long long)value;
@property(readonly) unsigned long long unsignedLongLongValue;
+ (NSNumber *)numberWithInteger:(NSInteger)value;
- (NSNumber *)initWithInteger:(NSInteger)value;
@property(readonly) NSInteger integerValue;
+ (NSNumber *)numberWithUnsignedInteger:(NSUInteger)value;
- (NSNumber *)initWithUnsignedInteger:(NSUInteger)value;
@property(readonly) NSUInteger unsignedIntegerValue;
+ (NSNumber *)numberWithFloat:(float)value;
- (NSNumber *)initWithFloat:(float)value;
@property(readonly) float floatValue;
+ (NSNumber *)numberWithDouble:(double)value;
- (NSNumber *)initWithDouble:(double)value;
@property(readonly) double doubleValue;
@property(readonly, copy) NSString *stringValue;
- (NSComparisonResult)compare:(NSNumber *)other;
- (BOOL)isEqualToNumber:(NSNumber *)other;
@end
