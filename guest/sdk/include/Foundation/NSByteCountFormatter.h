#pragma once
#import <Foundation/NSFormatter.h>

typedef NS_OPTIONS(NSUInteger, NSByteCountFormatterUnits) {
    NSByteCountFormatterUseDefault = 0,
    NSByteCountFormatterUseBytes = 1 << 0,
    NSByteCountFormatterUseKB = 1 << 1,
    NSByteCountFormatterUseMB = 1 << 2,
    NSByteCountFormatterUseGB = 1 << 3,
    NSByteCountFormatterUseTB = 1 << 4,
    NSByteCountFormatterUseAll = 0xffff,
};
typedef NS_ENUM(NSInteger, NSByteCountFormatterCountStyle) {
    NSByteCountFormatterCountStyleFile,
    NSByteCountFormatterCountStyleMemory,
    NSByteCountFormatterCountStyleDecimal,
    NSByteCountFormatterCountStyleBinary,
};

@interface NSByteCountFormatter : NSFormatter
+ (NSString *)stringFromByteCount:(long long)count countStyle:(NSByteCountFormatterCountStyle)style;
- (NSString *)stringFromByteCount:(long long)count;
@property NSByteCountFormatterUnits allowedUnits;
@property NSByteCountFormatterCountStyle countStyle;
@property BOOL allowsNonnumericFormatting, includesUnit, includesCount, zeroPadsFractionDigits;
@end
