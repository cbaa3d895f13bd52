// JSON, property lists, keyed archives and user defaults.
// run: -- -speed 7 -names "(a, b)"
#import <Foundation/Foundation.h>
#include "check.h"

static NSData *bytes(const char *text) { return [NSData dataWithBytes:text length:strlen(text)]; }
static void show(NSData *data) { printf("%.*s\n", (int)data.length, (const char *)data.bytes); }
#define FAILS(call, number) (error = nil, CHECK(!(call) && error.code == number))
#define RAISES(call) @try { call; CHECK(0); } @catch (NSException *e) { puts(e.reason.UTF8String); }
#define JSON(text, flags) [NSJSONSerialization JSONObjectWithData:bytes(text) options:flags error:&error]

static void json(void) {
    NSError *error;
    NSMutableDictionary *object = JSON("\xef\xbb\xbf{\"b10\":[1,-2.5,true,null,18446744073709551615],\"B9\":\"a/\\u00e9\\n\",\"a\":{}}", NSJSONReadingMutableContainers);
    object[@"c"] = @0.1;
    show([NSJSONSerialization dataWithJSONObject:object options:NSJSONWritingPrettyPrinted | NSJSONWritingSortedKeys error:NULL]);
    FAILS(JSON("1", 0), 3840), FAILS(JSON("[1] x", 0), 3840), FAILS(JSON("[1", 0), 3840), FAILS(JSON("", 0), 3840);
    CHECK([JSON("1", NSJSONReadingFragmentsAllowed) isEqual:@1]);
    static char nested[200001];
    memset(nested, '[', 500), memset(nested + 500, ']', 500);
    CHECK([NSJSONSerialization isValidJSONObject:JSON(nested, 0)]);
    memset(nested, '[', 200000);
    FAILS(JSON(nested, 0), 3840);
    object[@"self"] = @[object];
    CHECK(![NSJSONSerialization isValidJSONObject:object] && ![NSJSONSerialization isValidJSONObject:@{@1: @1}]);
    CHECK(![NSPropertyListSerialization propertyList:object isValidForFormat:NSPropertyListXMLFormat_v1_0]);
    RAISES([NSJSONSerialization dataWithJSONObject:@[@(NAN)] options:0 error:NULL]);
}

static void lists(void) {
    NSError *error;
    NSPropertyListFormat format;
    NSDictionary *list = @{@"z": @[@YES, @-1, @1.5, @"<&>"], @"data": bytes("abc"), @"date": [NSDate dateWithTimeIntervalSince1970:0]};
    for (NSPropertyListFormat written = 100; written <= 200; written += 100) {
        NSData *data = [NSPropertyListSerialization dataWithPropertyList:list format:written options:0 error:NULL];
        CHECK([[NSPropertyListSerialization propertyListWithData:data options:0 format:&format error:NULL] isEqual:list] && format == written);
        if (written == NSPropertyListXMLFormat_v1_0) show(data);
        FAILS([NSPropertyListSerialization propertyListWithData:[data subdataWithRange:NSMakeRange(0, data.length - 20)] options:0 format:NULL error:&error], 3840);
    }
    FAILS([NSPropertyListSerialization dataWithPropertyList:@[NSNull.null] format:200 options:0 error:&error], 3851);
}

@interface Node : NSObject <NSSecureCoding>
@property NSMutableArray *children;
@property(weak) Node *parent;
@property double weight;
@end
@implementation Node
+ (BOOL)supportsSecureCoding { return YES; }
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:_children forKey:@"children"];
    [coder encodeConditionalObject:_parent forKey:@"parent"];
    [coder encodeDouble:_weight forKey:@"$weight"];
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    _children = [coder decodeObjectOfClasses:[NSSet setWithObjects:NSArray.class, Node.class, nil] forKey:@"children"];
    _parent = [coder decodeObjectOfClass:Node.class forKey:@"parent"];
    _weight = [coder decodeDoubleForKey:@"$weight"];
    return self;
}
@end

static void archives(void) {
    NSError *error;
    Node *root = [Node new], *leaf = [Node new];
    root.children = [NSMutableArray arrayWithObjects:leaf, leaf, nil], leaf.parent = root, leaf.weight = 2.5, leaf.children = root.children;
    NSData *data = [NSKeyedArchiver archivedDataWithRootObject:root requiringSecureCoding:YES error:NULL];
    Node *copy = [NSKeyedUnarchiver unarchivedObjectOfClass:Node.class fromData:data error:NULL], *child = copy.children[0];
    CHECK(child == copy.children[1] && child.parent == copy && child.weight == 2.5 && child.children == copy.children);
    FAILS([NSKeyedUnarchiver unarchivedObjectOfClass:NSArray.class fromData:data error:&error], 4864);
    FAILS([NSKeyedUnarchiver unarchivedObjectOfClass:Node.class fromData:bytes("junk") error:&error], 4864);
    FAILS([NSKeyedArchiver archivedDataWithRootObject:@[[NSObject new]] requiringSecureCoding:YES error:&error], 4866);
    CHECK([[NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:leaf]] parent] == nil);

    NSArray *values = @[@"$null", @"text".mutableCopy, bytes("x").mutableCopy, @YES, @-1.5, NSNull.null, NSDate.distantPast, @{@1: @[]},
                        [NSSet setWithObject:@2], [NSOrderedSet orderedSetWithArray:@[@2, @1]], [NSValue valueWithRange:NSMakeRange(1, 2)],
                        [NSURL URLWithString:@"b" relativeToURL:[NSURL URLWithString:@"http://a/"]], [NSError errorWithDomain:@"d" code:3 userInfo:nil]];
    NSArray *decoded = [NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:values]];
    CHECK([decoded isEqual:values]);
    [decoded[1] appendString:@"!"];

    NSKeyedArchiver *archiver = [[NSKeyedArchiver alloc] initRequiringSecureCoding:YES];
    archiver.outputFormat = NSPropertyListXMLFormat_v1_0;
    [archiver encodeObject:@[@"a"] forKey:NSKeyedArchiveRootObjectKey];
    show(archiver.encodedData);
    CHECK([[NSKeyedUnarchiver unarchiveObjectWithData:archiver.encodedData] isEqual:@[@"a"]]);
}

static void defaults(void) {
    NSUserDefaults *standard = NSUserDefaults.standardUserDefaults, *suite = [[NSUserDefaults alloc] initWithSuiteName:@"group"];
    [standard registerDefaults:@{@"speed": @1, @"size": @2}];
    [standard setInteger:3 forKey:@"speed"], [standard setDouble:4.5 forKey:@"size"], [suite setBool:YES forKey:@"shared"];
    CHECK([[standard objectForKey:@"speed"] isEqual:@"7"] && [[standard stringArrayForKey:@"names"] isEqual:@[@"a", @"b"]]);
    CHECK([[standard stringForKey:@"size"] isEqual:@"4.5"] && [suite integerForKey:@"size"] == 2 && ![standard boolForKey:@"shared"]);
    [standard removeObjectForKey:@"size"], [standard addSuiteNamed:@"group"];
    CHECK([standard integerForKey:@"size"] == 2 && [standard boolForKey:@"shared"] && ![standard arrayForKey:@"size"]);
    [standard setURL:[NSURL URLWithString:@"https://a/b"] forKey:@"url"];
    CHECK([[standard URLForKey:@"url"].host isEqual:@"a"] && ![standard URLForKey:@"none"]);
    RAISES([standard setObject:NSNull.null forKey:@"bad"]);
}

int main(void) {
    @autoreleasepool { json(), lists(), archives(), defaults(); }
}
