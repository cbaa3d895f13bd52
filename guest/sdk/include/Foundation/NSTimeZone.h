#pragma once
#import <Foundation/NSDate.h>

@class NSArray<ObjectType>;

@interface NSTimeZone : NSObject <NSCopying, NSSecureCoding>
@property(class, readonly, copy) NSTimeZone *systemTimeZone, *localTimeZone;
@property(class, copy) NSTimeZone *defaultTimeZone;
@property(class, readonly, copy) NSArray<NSString *> *knownTimeZoneNames;
+ (void)resetSystemTimeZone;
+ (instancetype)timeZoneWithName:(NSString *)name;
+ (instancetype)timeZoneWithAbbreviation:(NSString *)abbreviation;
+ (instancetype)timeZoneForSecondsFromGMT:(NSInteger)seconds;
- (instancetype)initWithName:(NSString *)name;
@property(readonly, copy) NSString *name, *abbreviation;
@property(readonly) NSInteger secondsFromGMT;
@property(readonly, getter=isDaylightSavingTime) BOOL daylightSavingTime;
- (NSInteger)secondsFromGMTForDate:(NSDate *)date;
- (NSString *)abbreviationForDate:(NSDate *)date;
- (BOOL)isDaylightSavingTimeForDate:(NSDate *)date;
- (BOOL)isEqualToTimeZone:(NSTimeZone *)zone;
@end
