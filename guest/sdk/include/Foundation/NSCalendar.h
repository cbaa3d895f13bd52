#pragma once
#import <Foundation/NSDate.h>
#import <Foundation/NSRange.h>

@class NSCalendar, NSLocale, NSTimeZone;
typedef NSString *NSCalendarIdentifier;
FOUNDATION_EXPORT NSCalendarIdentifier const NSCalendarIdentifierGregorian, NSCalendarIdentifierISO8601;

typedef NS_OPTIONS(NSUInteger, NSCalendarUnit) {
    NSCalendarUnitEra = 1 << 1,
    NSCalendarUnitYear = 1 << 2,
    NSCalendarUnitMonth = 1 << 3,
    NSCalendarUnitDay = 1 << 4,
    NSCalendarUnitHour = 1 << 5,
    NSCalendarUnitMinute = 1 << 6,
    NSCalendarUnitSecond = 1 << 7,
    NSCalendarUnitWeekday = 1 << 9,
    NSCalendarUnitWeekdayOrdinal = 1 << 10,
    NSCalendarUnitQuarter = 1 << 11,
    NSCalendarUnitWeekOfMonth = 1 << 12,
    NSCalendarUnitWeekOfYear = 1 << 13,
    NSCalendarUnitYearForWeekOfYear = 1 << 14,
    NSCalendarUnitNanosecond = 1 << 15,
    NSCalendarUnitCalendar = 1 << 20,
    NSCalendarUnitTimeZone = 1 << 21,
};
typedef NS_OPTIONS(NSUInteger, NSCalendarOptions) { NSCalendarWrapComponents = 1 };
enum : NSInteger { NSDateComponentUndefined = NSIntegerMax };

@interface NSDateComponents : NSObject <NSCopying, NSSecureCoding>
@property NSInteger era, year, quarter, month, day, hour, minute, second, nanosecond;
@property NSInteger weekday, weekdayOrdinal, weekOfMonth, weekOfYear, yearForWeekOfYear;
@property(copy) NSCalendar *calendar;
@property(copy) NSTimeZone *timeZone;
@property(readonly, copy) NSDate *date;
@property(readonly, getter=isValidDate) BOOL validDate;
- (BOOL)isValidDateInCalendar:(NSCalendar *)calendar;
- (NSInteger)valueForComponent:(NSCalendarUnit)unit;
- (void)setValue:(NSInteger)value forComponent:(NSCalendarUnit)unit;
@end

@interface NSCalendar : NSObject <NSCopying, NSSecureCoding>
@property(class, readonly, copy) NSCalendar *currentCalendar, *autoupdatingCurrentCalendar;
+ (NSCalendar *)calendarWithIdentifier:(NSCalendarIdentifier)identifier;
- (instancetype)initWithCalendarIdentifier:(NSCalendarIdentifier)identifier;
@property(readonly, copy) NSCalendarIdentifier calendarIdentifier;
@property(copy) NSLocale *locale;
@property(copy) NSTimeZone *timeZone;
@property NSUInteger firstWeekday, minimumDaysInFirstWeek;
- (NSInteger)component:(NSCalendarUnit)unit fromDate:(NSDate *)date;
- (NSDateComponents *)components:(NSCalendarUnit)units fromDate:(NSDate *)date;
- (NSDateComponents *)componentsInTimeZone:(NSTimeZone *)zone fromDate:(NSDate *)date;
- (NSDateComponents *)components:(NSCalendarUnit)units
                        fromDate:(NSDate *)start
                          toDate:(NSDate *)end
                         options:(NSCalendarOptions)options;
- (NSDate *)dateFromComponents:(NSDateComponents *)components;
- (NSDate *)dateWithEra:(NSInteger)era
                   year:(NSInteger)year
                  month:(NSInteger)month
                    day:(NSInteger)day
                   hour:(NSInteger)hour
                 minute:(NSInteger)minute
                 second:(NSInteger)second
             nanosecond:(NSInteger)nanosecond;
- (NSDate *)dateByAddingComponents:(NSDateComponents *)amounts toDate:(NSDate *)date options:(NSCalendarOptions)options;
- (NSDate *)dateByAddingUnit:(NSCalendarUnit)unit
                       value:(NSInteger)value
                      toDate:(NSDate *)date
                     options:(NSCalendarOptions)options;
- (NSDate *)dateBySettingHour:(NSInteger)hour
                       minute:(NSInteger)minute
                       second:(NSInteger)second
                       ofDate:(NSDate *)date
                      options:(NSCalendarOptions)options;
- (NSDate *)startOfDayForDate:(NSDate *)date;
- (NSRange)rangeOfUnit:(NSCalendarUnit)smaller inUnit:(NSCalendarUnit)larger forDate:(NSDate *)date;
- (BOOL)isDate:(NSDate *)date inSameDayAsDate:(NSDate *)other;
- (BOOL)isDateInYesterday:(NSDate *)date;
- (BOOL)isDateInToday:(NSDate *)date;
- (BOOL)isDateInTomorrow:(NSDate *)date;
- (BOOL)isDateInWeekend:(NSDate *)date;
@end
