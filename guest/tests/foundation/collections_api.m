// Searching, sorting, describing and subclassing collections; the rarer collections; CoreFoundation's view of them.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include "check.h"

#define CHECK_ITEMS(array, text) CHECK_STRING([(array) componentsJoinedByString:@" "].UTF8String, text)

@interface Squares : NSArray
@end
@implementation Squares
- (NSUInteger)count { return 4; }
- (id)objectAtIndex:(NSUInteger)index { return @(index * index); }
@end

@interface Single : NSDictionary
@end
@implementation Single
- (NSUInteger)count { return 1; }
- (id)objectForKey:(id)key { return [key isEqual:@"k"] ? @"v" : nil; }
- (NSEnumerator *)keyEnumerator { return @[ @"k" ].objectEnumerator; }
@end

static void arrays(void) {
    NSArray *squares = [Squares new];
    CHECK([squares isEqual:@[ @0, @1, @4, @9 ]] && [squares indexOfObject:@4] == 2 && [@{@"k" : @"v"} isEqual:[Single new]]);
    NSMutableArray *array = [squares mutableCopy];
    NSIndexSet *odd = [array indexesOfObjectsPassingTest:^BOOL(id n, NSUInteger i, BOOL *stop) { return [n intValue] % 2; }];
    [array removeObjectsAtIndexes:odd];
    [array insertObjects:@[ @7, @2 ] atIndexes:odd];
    [array exchangeObjectAtIndex:0 withObjectAtIndex:3];
    CHECK_ITEMS(array, "2 7 4 0");
    [array sortUsingSelector:@selector(compare:)];
    CHECK([array indexOfObject:@5 inSortedRange:NSMakeRange(0, 4) options:NSBinarySearchingInsertionIndex
               usingComparator:^(NSNumber *a, NSNumber *b) { return [a compare:b]; }] == 3);
    [array replaceObjectsInRange:NSMakeRange(1, 2) withObjectsFromArray:array];
    [array removeObject:@7];
    CHECK_ITEMS(array, "0 0 2 4");
    for (int i = 0; i < 100; i++) [array addObject:@(i)];
    __block unsigned turn = 0;
    [array sortUsingComparator:^NSComparisonResult(id a, id b) { return (int)(turn++ % 3) - 1; }];
    CHECK([[array valueForKeyPath:@"@sum.self"] intValue] == 4956);
    puts(@{@"b" : @[ @1, @-2.5, @{} ], @"a b" : @"é\n", @"c" : NSNull.null}.description.UTF8String);
    puts([[NSSet setWithObjects:@"x", @-1, nil] description].UTF8String);
}

static void sets(void) {
    NSMutableOrderedSet *ordered = [NSMutableOrderedSet orderedSetWithArray:@[ @3, @1, @3, @2 ]];
    NSArray *view = ordered.array;
    [ordered insertObject:@9 atIndex:0];
    [ordered exchangeObjectAtIndex:0 withObjectAtIndex:2];
    [ordered moveObjectsAtIndexes:[NSIndexSet indexSetWithIndex:3] toIndex:0];
    CHECK_ITEMS(view, "2 1 3 9");
    [ordered minusSet:[NSSet setWithObject:@1]];
    CHECK([ordered indexOfObject:@9] == 2 && [ordered.set isEqualToSet:[NSSet setWithArray:view]]);
    NSCountedSet *counted = [NSCountedSet setWithArray:@[ @"a", @"b", @"a" ]];
    [counted removeObject:@"b"];
    CHECK(counted.count == 1 && [[counted copy] countForObject:@"a"] == 2);

    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSetWithIndexesInRange:NSMakeRange(2, 6)];
    [indexes addIndex:8];
    [indexes removeIndex:4];
    [indexes shiftIndexesStartingAtIndex:7 by:3];
    CHECK(indexes.lastIndex == 11 && [indexes indexGreaterThanIndex:3] == 5 && [indexes indexLessThanIndex:2] == NSNotFound);
    NSIndexPath *path = [[NSIndexPath indexPathWithIndex:1] indexPathByAddingIndex:4];
    CHECK([path compare:path.indexPathByRemovingLastIndex] == NSOrderedDescending);
    printf("%s\n%s\n", indexes.description.UTF8String, path.description.UTF8String);
}

static void weak_and_cached(void) {
    NSMapTable *map = [NSMapTable strongToWeakObjectsMapTable];
    NSHashTable *table = [NSHashTable weakObjectsHashTable];
    NSPointerArray *pointers = [NSPointerArray weakObjectsPointerArray];
    @autoreleasepool {
        id object = [NSObject new];
        [map setObject:object forKey:@"k"];
        [table addObject:object];
        [pointers addPointer:(__bridge void *)object];
        CHECK([map objectForKey:@"k"] == object && table.anyObject == object && pointers.allObjects.count == 1);
    }
    CHECK(![map objectForKey:@"k"] && !table.allObjects.count && pointers.count == 1 && ![pointers pointerAtIndex:0]);
    NSCache *cache = [NSCache new];
    cache.countLimit = 2;
    for (id key in @[ @1, @2, @3 ]) [cache setObject:key forKey:key], [cache objectForKey:@1];
    CHECK([cache objectForKey:@1] && ![cache objectForKey:@2] && [cache objectForKey:@3]);
}

static int held;
static const void *hold(CFAllocatorRef allocator, const void *value) { return held++, value; }
static void drop(CFAllocatorRef allocator, const void *value) { held--; }

static void core_foundation(void) {
    CFDictionaryValueCallBacks counting = {0, hold, drop};
    CFMutableDictionaryRef words = CFDictionaryCreateMutable(NULL, 0, NULL, &counting);
    for (long i = 0; i < 20; i++) CFDictionarySetValue(words, (void *)(i % 10), (void *)i);
    CHECK(held == 10 && CFDictionaryGetValue(words, NULL) == (void *)10 && CFGetTypeID(words) == CFDictionaryGetTypeID());
    CFRelease(words);
    CHECK(held == 0);
    CFMutableArrayRef array = CFArrayCreateMutable(kCFAllocatorDefault, 0, &kCFTypeArrayCallBacks);
    double half = 2.5;
    int whole;
    CFArrayAppendValue(array, CFAutorelease(CFNumberCreate(NULL, kCFNumberDoubleType, &half)));
    CFArrayAppendValue(array, kCFBooleanTrue);
    CHECK(!CFNumberGetValue(CFArrayGetValueAtIndex(array, 0), kCFNumberIntType, &whole) && whole == 2);
    CHECK([CFBridgingRelease(array) isEqual:@[ @2.5, @YES ]] && CFGetTypeID(kCFBooleanTrue) != CFNumberGetTypeID());
}

// Literals as Xcode lays them out.
static void constants(void) {
    struct { void *isa; const char *type; long value; } seven = {(__bridge void *)objc_getClass("NSConstantIntegerNumber"), "i", 7};
    const void *keys[] = {CFSTR("n")}, *values[] = {&seven};
    struct { void *isa; long count; void *values; } array = {(__bridge void *)objc_getClass("NSConstantArray"), 1, values};
    struct { void *isa; long options, count; void *keys, *values; } dictionary = {
        (__bridge void *)objc_getClass("NSConstantDictionary"), 1, 1, keys, values};
    @autoreleasepool {
        CHECK([(__bridge id)(void *)&array isEqual:@[ @7 ]] && [@{@"n" : @7} isEqual:(__bridge id)(void *)&dictionary]);
    }
}

int main(void) {
    @autoreleasepool {
        arrays();
        sets();
        weak_and_cached();
        core_foundation();
        constants();
    }
}
