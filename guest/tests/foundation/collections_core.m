// Literals, subscripts, fast enumeration and ownership in arrays, dictionaries and sets; numbers, values and errors.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include "check.h"

static void arrays(void) {
    NSArray *array = @[ @1, @"two", @3.5 ];
    CHECK(array.count == 3 && [array[1] isEqual:@"two"] && [array.lastObject doubleValue] == 3.5);
    CHECK_STRING(object_getClassName(array), "__NSArrayI");
    CHECK_STRING(object_getClassName([NSArray new]), "__NSArray0");
    CHECK([array copy] == array && [NSArray array].firstObject == nil);
    NSMutableArray<NSNumber *> *queue = [NSMutableArray arrayWithCapacity:1];
    for (int i = 0; i < 1000; i++) [queue insertObject:@(i) atIndex:i % 2 ? 0 : queue.count];
    CHECK(queue[0].intValue == 999 && queue[500].intValue == 0 && queue[999].intValue == 998);
    for (int i = 0; i < 499; i++) [queue removeObjectAtIndex:0], [queue removeLastObject];
    [queue insertObject:@7 atIndex:1];
    queue[3] = @8;
    int digits = 0;
    for (NSNumber *number in queue) digits = digits * 10 + number.intValue;
    CHECK(digits == 1708 && [queue.reverseObjectEnumerator.allObjects[0] intValue] == 8);
}

static void hashed(void) {
    NSMutableDictionary *dictionary = [@{@"a" : @1, @"b" : @2} mutableCopy];
    for (int i = 0; i < 2000; i++) dictionary[@(i)] = @(i * 2);
    for (int i = 0; i < 2000; i += 2) dictionary[@(i)] = nil;
    CHECK(dictionary.count == 1002 && [dictionary[@1999.0] intValue] == 3998 && !dictionary[@4]);
    NSUInteger seen = 0;
    for (id key in dictionary) seen += dictionary[key] != nil;
    CHECK(seen == 1002 && [dictionary.allKeys containsObject:@"b"] && @{}[@"a"] == nil);
    NSMutableString *key = [@"k" mutableCopy];
    dictionary[key] = @5;
    [key appendString:@"x"];
    CHECK([dictionary[@"k"] intValue] == 5);
    NSSet *set = [NSSet setWithObjects:@1, @1.0, @"x", nil];
    CHECK(set.count == 2 && [set containsObject:@YES] && ![set containsObject:@2]);

    __weak id watched;
    @autoreleasepool {
        id held = [NSObject new];
        watched = held;
        dictionary[@"held"] = @[ [NSSet setWithObject:held], held ];
    }
    @autoreleasepool {
        CHECK(watched);
        [dictionary removeAllObjects];
    }
    CHECK(!watched);
}

static void scalars(void) {
    CHECK_STRING(object_getClassName(@YES), "__NSCFBoolean");
    CHECK(@YES == [NSNumber numberWithBool:1] && @YES != @1 && [@YES isEqual:@1]);
    CHECK(@(-1).unsignedCharValue == 255 && @(2.9).intValue == 2 && @(256).boolValue);
    CHECK([@(ULLONG_MAX) compare:@(-1)] == NSOrderedDescending && ![@((1LL << 53) + 1) isEqual:@0x1p53]);
    CHECK_STRING(@(7u).objCType, "q");
    printf("%s %s %s\n", @(0.1f).description.UTF8String, @(1e20).stringValue.UTF8String, @(2.0 / 3).stringValue.UTF8String);
    NSValue *range = [NSValue valueWithRange:NSMakeRange(1, 2)];
    NSRange raw = {1, 2};
    CHECK(range.rangeValue.length == 2 && [range isEqual:[NSValue valueWithBytes:&raw objCType:@encode(NSRange)]]);
    CHECK([NSNull null] == [NSNull new]);
    NSError *plain = [NSError errorWithDomain:@"D" code:3 userInfo:nil];
    NSError *posix = [NSError errorWithDomain:NSPOSIXErrorDomain code:2 userInfo:@{NSFilePathErrorKey : @"/x"}];
    for (id each in @[ range, NSNull.null, plain, plain.localizedDescription, posix, posix.localizedDescription ])
        puts([each description].UTF8String);
}

int main(void) {
    @autoreleasepool {
        arrays();
        hashed();
        scalars();
    }
}
