// Dictionaries and sets enumerate by bucket, as CFBasicHash does, unless a key's hash is an address.
// run:
// run: --sanitize
#import "text_check.h"

static NSArray *words(NSString *text) { return [text componentsSeparatedByString:@" "]; }

static NSArray *looped(id<NSFastEnumeration> collection) {
    NSMutableArray *seen = [NSMutableArray array];
    for (id object in collection) [seen addObject:object];
    return seen;
}

static void hashes(void) {
    CHECK(@"token".hash == 19624417875942u && @"привет мир".hash == 10743147169543982654u);
    CHECK(@"日本語のキー".hash == 10987394175077580u && @"😀😀".hash == 52745893982u);
    CHECK(@(0.25).hash == 4611686018427387904u && @(0.75).hash == 13835058057936599473u);
    CHECK(@(19.99).hash == 18262276686061142484u && @(-2.5).hash == 9223372044818083091u);
    CHECK(@(1e30).hash == 280630551780524032u && @(9007199254740993).hash == 3900117277302849536u);
    CHECK(@(3).hash == @(3.0).hash && @(NAN).hash == 0);
}

static void every_way_in(void) {
    NSString *one = @"key1";
    NSDictionary *literal = @{one : @1, @"key2" : @2, @"key3" : @3};
    CFDictionaryRef core = CFDictionaryCreate(NULL, (const void *[]){@"key1", @"key2", @"key3"},
        (const void *[]){CFBridgingRetain(@1), CFBridgingRetain(@2), CFBridgingRetain(@3)}, 3,
        &kCFTypeDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks);
    for (NSDictionary *each in @[ literal, [literal mutableCopy], [[literal mutableCopy] copy], CFBridgingRelease(core) ]) {
        CHECK_PARTS(each.allKeys, "key1|key3|key2");
        CHECK_PARTS(each.allValues, "1|3|2");
        CHECK_PARTS(each.keyEnumerator.allObjects, "key1|key3|key2");
        CHECK_PARTS(each.objectEnumerator.allObjects, "1|3|2");
        CHECK_PARTS(looped(each), "key1|key3|key2");
        NSMutableArray *visited = [NSMutableArray array];
        [each enumerateKeysAndObjectsUsingBlock:^(id key, id value, BOOL *stop) { [visited addObject:key]; }];
        CHECK_PARTS(visited, "key1|key3|key2");
        NSData *json = [NSJSONSerialization dataWithJSONObject:each options:0 error:NULL];
        CHECK_TEXT([[NSString alloc] initWithData:json encoding:NSUTF8StringEncoding], "{\"key1\":1,\"key3\":3,\"key2\":2}");
    }
    for (Class class in @[ NSSet.class, NSMutableSet.class, NSCountedSet.class ]) {
        NSSet *set = [class setWithArray:words(@"key1 key2 key3")];
        CHECK_PARTS(set.allObjects, "key1|key3|key2");
        CHECK_PARTS(looped([set copy]), "key1|key3|key2");
    }
    NSMutableDictionary *fields = [NSMutableDictionary dictionary];
    for (NSString *key in words(@"name age id token")) fields[key] = @1;
    CHECK_PARTS(fields.allKeys, "age|id|name|token");
}

// Keys with no callbacks are their own hashes, which shows the buckets.
static NSString *raw_keys(CFDictionaryRef table) {
    long keys[32];
    CFDictionaryGetKeysAndValues(table, (const void **)keys, NULL);
    NSMutableString *text = [NSMutableString string];
    for (long index = 0; index < CFDictionaryGetCount(table); index++) [text appendFormat:@"%ld ", keys[index]];
    return text;
}
#define PUT(table, key) CFDictionarySetValue(table, (void *)(long)(key), NULL)
#define DROP(table, key) CFDictionaryRemoveValue(table, (void *)(long)(key))

static void growth_and_removal(void) {
    CFMutableDictionaryRef table = CFDictionaryCreateMutable(NULL, 0, NULL, NULL);
    PUT(table, 2), PUT(table, 23), PUT(table, 44);
    CHECK_TEXT(raw_keys(table), "23 44 2 ");
    // All three collide again among 7 buckets, and go in by their old order.
    PUT(table, 7);
    CHECK_TEXT(raw_keys(table), "7 23 44 2 ");
    // A removal moves nothing, and the next key takes the gap.
    DROP(table, 23), PUT(table, 9);
    CHECK_TEXT(raw_keys(table), "7 9 44 2 ");
    PUT(table, 13), PUT(table, 12), PUT(table, 14);
    CHECK_TEXT(raw_keys(table), "13 14 2 44 7 9 12 ");
    DROP(table, 13), DROP(table, 2), DROP(table, 44), DROP(table, 9);
    CFMutableDictionaryRef copy = CFDictionaryCreateMutableCopy(NULL, 0, table);
    CHECK_TEXT(raw_keys(copy), "14 7 12 ");
    // Two keys shrink 13 buckets to 3.
    DROP(table, 7);
    CHECK_TEXT(raw_keys(table), "12 14 ");
    CFDictionaryRemoveAllValues(copy);
    PUT(copy, 1), PUT(copy, 3);
    CHECK_TEXT(raw_keys(copy), "3 1 ");
    CFRelease(table), CFRelease(copy);

    // These hashes are 1, 2 and 0 modulo 3, and 5, 3 and 1 modulo 7.
    NSMutableDictionary *small = [NSMutableDictionary dictionary], *roomy = [NSMutableDictionary dictionaryWithCapacity:4];
    for (int key = 1; key <= 3; key++) small[@(key)] = roomy[@(key)] = @"";
    CHECK_PARTS(small.allKeys, "3|1|2");
    CHECK_PARTS(roomy.allKeys, "3|2|1");
    CHECK_PARTS([[roomy copy] allKeys], "3|2|1");
    CHECK_PARTS([NSDictionary dictionaryWithDictionary:roomy].allKeys, "3|1|2");
    CHECK([NSMutableSet setWithCapacity:NSUIntegerMax].count == 0);
}

static void churn(void) {
    NSMutableSet *set = [NSMutableSet set];
    for (int number = 0; number < 600; number++) {
        [set addObject:@(number)];
        if (number % 3 == 2) [set removeObject:@(number - 1)];
    }
    CHECK(set.count == 400 && [[NSSet setWithArray:looped(set)] isEqual:set]);
    int removed = 0;
    for (; set.anyObject; removed++) [set removeObject:set.anyObject];
    CHECK(removed == 400 && set.count == 0);
}

@interface Pair : NSObject
@property id first;
@end
@implementation Pair
- (NSUInteger)hash { return [self.first hash] * 31 + 7; }
@end

static void addresses(void) {
    NSMutableArray *keys = [NSMutableArray array];
    for (int round = 0; round < 6; round++) {
        Pair *pair = [Pair new];
        pair.first = [NSObject new];
        [keys addObjectsFromArray:@[ pair.first, pair, [NSValue valueWithNonretainedObject:pair], @((uintptr_t)pair) ]];
    }
    [keys addObjectsFromArray:@[ NSString.class, NSNull.null, Pair.class ]];
    NSMutableSet *set = [NSMutableSet setWithArray:keys];
    CHECK([set.allObjects isEqual:keys] && [looped([set copy]) isEqual:keys]);
    [set addObject:@"text"], [keys insertObject:@"text" atIndex:0];
    [set removeObject:keys[5]], [keys removeObjectAtIndex:5];
    CHECK([looped(set) isEqual:keys]);
}

// Of two with one identifier, the first must win, whatever their paths hash to.
static void bundles(void) {
    NSMutableArray *made = [NSMutableArray array];
    for (NSString *path in words(@"/tmp/key1 /tmp/key2 /tmp/key3 /tmp/name /tmp/age")) {
        [NSFileManager.defaultManager createDirectoryAtPath:path withIntermediateDirectories:YES attributes:nil error:NULL];
        [made addObject:[NSBundle bundleWithPath:path]];
    }
    CHECK([[NSBundle.allBundles subarrayWithRange:NSMakeRange(0, made.count)] isEqual:made]);
}

int main(void) {
    @autoreleasepool { hashes(), every_way_in(), growth_and_removal(), churn(), addresses(), bundles(); }
}
