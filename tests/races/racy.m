// Each case has two threads use one thing once, with nothing to order them.
#import <Foundation/Foundation.h>
#include <pthread.h>
#include <unistd.h>

@interface Box : NSObject
@property(nonatomic, strong) id held;
@property(nonatomic, copy) id copied;
@end
@implementation Box
@end

static void together(dispatch_block_t first, dispatch_block_t second) {
    dispatch_group_t group = dispatch_group_create();
    dispatch_group_async(group, dispatch_get_global_queue(0, 0), first);
    dispatch_group_async(group, dispatch_get_global_queue(0, 0), second);
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
}

static void twice(dispatch_block_t work) { together(work, work); }

// Uses that do not race, of the same classes and functions.
static void noise(NSMutableArray *guarded) {
    NSMutableArray *list = [NSMutableArray array];
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    Box *box = [Box new];
    for (int i = 0; i < 30; i++) {
        [list addObject:@(i)], table[@(i)] = list.lastObject, box.held = @(i);
        @synchronized(guarded) { [guarded addObject:box.held]; }
    }
}

static volatile uintptr_t sink;

int main(int argc, char **argv) {
#define CASE(name) if (strcmp(argv[1], name) == 0)
    NSMutableArray *array = [NSMutableArray arrayWithObject:@0], *guarded = [NSMutableArray array];
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    NSMutableString *string = [NSMutableString string];
    NSMutableSet *set = [NSMutableSet set];
    NSCountedSet *counted = [NSCountedSet set];
    NSMutableOrderedSet *ordered = [NSMutableOrderedSet orderedSet];
    NSMutableData *data = [NSMutableData data];
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSet];
    NSMutableAttributedString *text = [[NSMutableAttributedString alloc] initWithString:@"abc"];
    NSMapTable *map = [NSMapTable strongToStrongObjectsMapTable];
    NSHashTable *hash = [NSHashTable weakObjectsHashTable];
    CFMutableDictionaryRef table = CFDictionaryCreateMutable(NULL, 0, NULL, NULL);
    Box *box = [Box new];
    box.held = [NSObject new];

    CASE("array") twice(^{ [array addObject:@1]; });
    CASE("dictionary") together(^{ dictionary[@"a"] = @1; }, ^{ [dictionary removeObjectForKey:@"b"]; });
    CASE("string") twice(^{ [string appendFormat:@"%d", 1]; });
    CASE("set") twice(^{ [set addObject:@1]; });
    CASE("counted") twice(^{ [counted addObject:@1]; });
    CASE("ordered") twice(^{ [ordered addObject:@1]; });
    CASE("data") twice(^{ [data appendBytes:"a" length:1]; });
    CASE("indexes") twice(^{ [indexes addIndex:1]; });
    CASE("text") twice(^{ [text addAttribute:@"a" value:@1 range:NSMakeRange(0, 1)]; });
    CASE("map") twice(^{ [map setObject:@1 forKey:@2]; });
    CASE("hash") twice(^{ [hash addObject:box]; });
    CASE("cf") twice(^{ CFDictionarySetValue(table, "a", "b"); });
    CASE("read") together(^{ [array addObject:@1]; }, ^{ sink = array.count; });
    CASE("enumerate") together(^{ [array removeAllObjects]; }, ^{ for (id each in array) sink++; });
    CASE("argument") together(^{ [array addObject:@1]; }, ^{ sink = [NSSet setWithArray:array].count; });
    CASE("strong") twice(^{ box.held = [NSObject new]; });
    CASE("copy") twice(^{ box.copied = @"text"; });
    CASE("getter") together(^{ box.held = nil; }, ^{ sink = box.held != nil; });
    CASE("noisy") twice(^{ noise(guarded), [array addObject:@1], noise(guarded); });
    CASE("asleep") twice(^{ usleep(1000), [array addObject:@1]; });
    CASE("two-locks") together(^{ @synchronized(box) { [array addObject:@1]; } },
                               ^{ @synchronized(set) { [array addObject:@2]; } });
    CASE("main") {
        dispatch_async(dispatch_get_global_queue(0, 0), ^{ [array addObject:@1]; });
        [array addObject:@2];
        sleep(1);
    }
}
