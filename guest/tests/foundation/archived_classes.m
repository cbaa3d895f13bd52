// Index sets, calendars, attributed strings and their kin survive a keyed archive, under Apple's keys.
#include "text_check.h"

static NSData *archived(id object) { return [NSKeyedArchiver archivedDataWithRootObject:object requiringSecureCoding:YES error:NULL]; }

static id restored(id object, Class class) {
    id after = [NSKeyedUnarchiver unarchivedObjectOfClass:class fromData:archived(object) error:NULL];
    if (!after) printf("lost %s\n", [object description].UTF8String);
    return after;
}

#define CHECK_SURVIVES(kind, ...) do { id before = (__VA_ARGS__); CHECK([restored(before, kind.class) isEqual:before]); } while (0)

static NSMutableDictionary *opened(id object) {
    return [NSPropertyListSerialization propertyListWithData:archived(object) options:NSPropertyListMutableContainers format:NULL error:NULL];
}

// Archives as another class would have, with these fields.
@interface Forgery : NSObject <NSCoding>
@property NSDictionary *fields;
@property Class claimed;
@end
@implementation Forgery
- (Class)classForKeyedArchiver { return _claimed; }
- (instancetype)initWithCoder:(NSCoder *)coder { return nil; }
- (void)encodeWithCoder:(NSCoder *)coder {
    for (NSString *key in _fields) {
        id value = _fields[key];
        [value isKindOfClass:NSNumber.class] ? [coder encodeInt64:[value longLongValue] forKey:key] : [coder encodeObject:value forKey:key];
    }
}
@end

static id forged(Class class, NSDictionary *fields) {
    Forgery *forgery = [Forgery new];
    forgery.claimed = class, forgery.fields = fields;
    NSError *error;
    id found = [NSKeyedUnarchiver unarchivedObjectOfClass:class fromData:archived(forgery) error:&error];
    CHECK(found || error.code == 4864);
    return found;
}

static NSData *bytes(const char *text) { return [NSData dataWithBytes:text length:strlen(text)]; }

static void indexes(void) {
    NSMutableIndexSet *set = [NSMutableIndexSet indexSet];
    CHECK_SURVIVES(NSIndexSet, set);
    [set addIndexesInRange:NSMakeRange(2, 3)];
    CHECK_SURVIVES(NSIndexSet, [set copy]);
    CHECK([opened(set)[@"$objects"][1][@"NSLength"] isEqual:@3]);
    [set addIndex:300];
    CHECK_SURVIVES(NSIndexSet, set);
    CHECK_BYTES(opened(set)[@"$objects"][2], "0203ac02 01");
    [restored(set, NSIndexSet.class) addIndex:1];
    CHECK(!forged(NSIndexSet.class, @{@"NSRangeCount" : @2, @"NSRangeData" : bytes("\1\1\5")}));
    CHECK(!forged(NSIndexSet.class, @{@"NSRangeCount" : @1, @"NSLocation" : @-1, @"NSLength" : @5}));
    for (NSUInteger length = 0; length < 4; length++)
        CHECK_SURVIVES(NSIndexPath, [NSIndexPath indexPathWithIndexes:(NSUInteger[]){7, 0, 1ul << 40} length:length]);
    CHECK(!forged(NSIndexPath.class, @{@"NSIndexPathLength" : @2, @"NSIndexPathData" : bytes("\1\x80")}));
}

static void calendars(void) {
    CHECK_SURVIVES(NSLocale, [NSLocale localeWithLocaleIdentifier:@"sv_SE"]);
    CHECK_SURVIVES(NSTimeZone, [NSTimeZone timeZoneForSecondsFromGMT:5400]);
    CHECK(!forged(NSLocale.class, @{@"NS.identifier" : bytes("x")}));
    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
    calendar.timeZone = [NSTimeZone timeZoneWithName:@"Asia/Tokyo"], calendar.firstWeekday = 2, calendar.minimumDaysInFirstWeek = 4;
    NSCalendar *after = restored(calendar, NSCalendar.class);
    CHECK([after.timeZone isEqual:calendar.timeZone] && after.firstWeekday == 2 && after.minimumDaysInFirstWeek == 4);
    NSDateComponents *parts = [NSDateComponents new];
    parts.year = 2024, parts.day = -3, parts.nanosecond = 5, parts.timeZone = calendar.timeZone;
    CHECK_SURVIVES(NSDateComponents, parts);
    parts.calendar = calendar;
    CHECK([[restored(parts, NSDateComponents.class) date] isEqual:parts.date]);
    CHECK([forged(NSDateComponents.class, @{@"NS.nanosec" : @9}) month] == NSDateComponentUndefined);
}

static void text(void) {
    CHECK_SURVIVES(NSAttributedString, [[NSAttributedString alloc] initWithString:@""]);
    NSMutableAttributedString *styled = [[NSMutableAttributedString alloc] initWithString:@"abcd" attributes:@{@"size" : @1}];
    CHECK_SURVIVES(NSAttributedString, [styled copy]);
    [styled addAttribute:@"link" value:[NSURL URLWithString:@"a:b"] range:NSMakeRange(1, 2)];
    CHECK_SURVIVES(NSMutableAttributedString, styled);
    CHECK([opened(styled)[@"$objects"] containsObject:[NSData dataWithBytes:"\1\0\2\1\1\0" length:6]]);
    CHECK(!forged(NSAttributedString.class, @{@"NSString" : @"a", @"NSAttributes" : @[ @{}, @{} ], @"NSAttributeInfo" : bytes("\2\1")}));
    CHECK_SURVIVES(NSCharacterSet, [NSCharacterSet characterSetWithRange:NSMakeRange('a', 26)]);
    CHECK_SURVIVES(NSCharacterSet, [NSCharacterSet characterSetWithCharactersInString:@"a😀"]);
    [restored([NSMutableCharacterSet new], NSCharacterSet.class) addCharactersInString:@"a"];
    CHECK([forged(NSCharacterSet.class, @{@"NSBuiltinID" : @4}) isEqual:NSCharacterSet.decimalDigitCharacterSet]);
    NSCharacterSet *others = forged(NSCharacterSet.class, @{@"NSString" : @"ab", @"NSIsInverted" : @1});
    CHECK([others characterIsMember:'c'] && ![others characterIsMember:'a']);
    CHECK(!forged(NSCharacterSet.class, @{@"NSRange" : @0x7fffffff}));
}

static void requests(void) {
    NSSortDescriptor *order = restored([NSSortDescriptor sortDescriptorWithKey:@"length" ascending:NO], NSSortDescriptor.class);
    CHECK([order.key isEqual:@"length"] && !order.ascending && order.selector == @selector(compare:));
    @try {
        [order compareObject:@"a" toObject:@"bb"];
        CHECK(!"refused");
    } @catch (NSException *refusal) {
        [order allowEvaluation];
    }
    CHECK([order compareObject:@"a" toObject:@"bb"] == NSOrderedDescending);
    NSMutableURLRequest *request = [NSMutableURLRequest requestWithURL:[NSURL URLWithString:@"https://example.com/a"]];
    CHECK_SURVIVES(NSURLRequest, [request copy]);
    request.HTTPMethod = @"POST", request.HTTPBody = bytes("body"), request.timeoutInterval = 2.5, request.HTTPShouldHandleCookies = NO;
    [request setValue:@"1" forHTTPHeaderField:@"X-Sign"];
    NSMutableURLRequest *after = restored(request, NSMutableURLRequest.class);
    CHECK([after isEqual:request] && [after.HTTPBody isEqual:request.HTTPBody] && after.timeoutInterval == 2.5);
    CHECK_TEXT([after valueForHTTPHeaderField:@"x-sign"], "1");
}

int main(void) {
    @autoreleasepool {
        indexes(), calendars(), text(), requests();
    }
}
