#pragma once
#import <Foundation/NSFormatter.h>

@class NSArray<ObjectType>, NSCalendar, NSDate, NSLocale, NSTimeZone;

typedef NS_ENUM(NSUInteger, NSDateFormatterStyle) {
    NSDateFormatterNoStyle,
    NSDateFormatterShortStyle,
    NSDateFormatterMediumStyle,
    NSDateFormatterLongStyle,
    NSDateFormatterFullStyle,
};

typedef NS_ENUM(NSUInteger, NSDateFormatterBehavior) {
    NSDateFormatterBehaviorDefault = 0,
    NSDateFormatterBehavior10_4 = 1040,
};

@interface NSDateFormatter : NSFormatter
+ (NSString *)localizedStringFromDate:(NSDate *)date
                            dateStyle:(NSDateFormatterStyle)dateStyle
                            timeStyle:(NSDateFormatterStyle)timeStyle;
- (NSString *)stringFromDate:(NSDate *)date;
- (NSDate *)dateFromString:(NSString *)text;
@property(copy) NSString *dateFormat, *AMSymbol, *PMSymbol;
@property NSDateFormatterStyle dateStyle, timeStyle;
@property(copy) NSLocale *locale;
@property(copy) NSTimeZone *timeZone;
@property(copy) NSCalendar *calendar;
@property(copy) NSDate *defaultDate;
@property(getter=isLenient) BOOL lenient;
@property(readonly, copy) NSArray<NSString *> *eraSymbols, *monthSymbols, *shortMonthSymbols, *standaloneMonthSymbols,
    *weekdaySymbols, *shortWeekdaySymbols, *veryShortWeekdaySymbols;
@property NSDateFormatterBehavior formatterBehavior;
@property BOOL doesRelativeDateFormatting;
@end
