// Bugs that lie behind the keys, types and values of structured input. Few branches tell the way.
#import <Foundation/Foundation.h>

#define IS(value, class) [value isKindOfClass:[class self]]

static id json(NSData *data) {
    return IS(data, NSData) ? [NSJSONSerialization JSONObjectWithData:data options:0 error:NULL] : nil;
}

static id plist(NSData *data) {
    return IS(data, NSData) ? [NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL] : nil;
}

static id at(id dictionary, NSString *key) { return IS(dictionary, NSDictionary) ? dictionary[key] : nil; }

@interface Json : NSObject
@end
@implementation Json
+ (id)coverOfData:(NSData *)data {
    id album = at(json(data), @"album");
    if (![at(album, @"kind") isEqual:@"photos"]) return nil;
    NSArray *items = album[@"items"];
    NSNumber *cover = album[@"cover"];
    return IS(items, NSArray) && IS(cover, NSNumber) ? items[cover.unsignedIntegerValue] : nil;
}
+ (void)deep:(NSData *)data {
    id value = json(data);
    for (NSString *key in [@"one.two.three.four.five.six" componentsSeparatedByString:@"."]) value = at(value, key);
    if ([value isEqual:@(81234 + getpid() * 0)]) abort();
}
+ (void)rows:(NSData *)data {
    NSArray *rows = json(data);
    if (!IS(rows, NSArray)) return;
    for (id row in rows) {
        NSArray *cells = at(row, @"cells");
        if (!IS(cells, NSArray)) continue;
        for (id cell in cells) {
            NSNumber *span = at(cell, @"span");
            if (IS(span, NSNumber) && span.intValue == 90210) abort();
        }
    }
}
+ (void)text:(NSString *)text {
    if (!IS(text, NSString)) return;
    NSString *inner = at(json([text dataUsingEncoding:NSUTF8StringEncoding]), @"payload");
    if (!IS(inner, NSString)) return;
    NSString *link = at(json([inner dataUsingEncoding:NSUTF8StringEncoding]), @"link");
    if (IS(link, NSString) && [link hasPrefix:[@"app" stringByAppendingString:@"://x"]]) abort();
}
+ (void)lines:(NSString *)text {
    if (!IS(text, NSString)) return;
    NSArray *lines = [text componentsSeparatedByString:@"\n"];
    if (lines.count < 2 || !at(json([lines[0] dataUsingEncoding:NSUTF8StringEncoding]), @"id")) return;
    if ([at(json([lines[1] dataUsingEncoding:NSUTF8StringEncoding]), @"type") isEqual:@"session"]) abort();
}
+ (NSUInteger)trusting:(NSString *)text {
    if (!IS(text, NSString)) return 0;
    id tags = at(json([text dataUsingEncoding:NSUTF8StringEncoding]), @"tags");
    return IS(tags, NSString) ? [tags count] : 0;
}
@end

@interface Lists : NSObject
@end
@implementation Lists
+ (void)settings:(NSData *)data {
    id account = at(plist(data), @"Account");
    if (IS(at(account, @"Expires"), NSDate) && IS(at(account, @"Token"), NSData)) abort();
}
+ (void)loadPath:(NSString *)path {
    if (!IS(path, NSString)) return;
    if ([at([NSDictionary dictionaryWithContentsOfFile:path][@"Build"], @"Flavor") isEqual:@"beta"]) abort();
}
@end

@interface Plain : NSObject
@end
@implementation Plain
+ (void)configure:(NSDictionary *)options {
    if (!IS(options, NSDictionary)) return;
    NSDictionary *proxy = [options valueForKey:@"proxy"];
    if (!IS(proxy, NSDictionary)) return;
    NSNumber *port = [proxy valueForKey:@"port"];
    if (IS(port, NSNumber) && port.integerValue == 8118 && [proxy[@"scheme"] isEqual:@"socks"]) abort();
}
+ (void)route:(NSDictionary *)options {
    if ([[options valueForKeyPath:@"ui.theme.name"] isEqual:@"dusk"]) abort();
}
@end

@interface Track : NSObject <NSSecureCoding>
@end
@implementation Track
+ (BOOL)supportsSecureCoding { return YES; }
- (void)encodeWithCoder:(NSCoder *)coder {}
- (instancetype)initWithCoder:(NSCoder *)coder {
    if (!(self = [super init]) || [coder decodeIntForKey:@"version"] != 3117) return self;
    NSDictionary *tags = [coder decodeObjectOfClass:NSDictionary.class forKey:@"tags"];
    if ([at(tags, @"genre") isEqual:@"polka"]) abort();
    return self;
}
@end

@interface Archives : NSObject
@end
@implementation Archives
+ (void)restore:(NSData *)data {
    if (!IS(data, NSData)) return;
    NSSet *classes = [NSSet setWithObjects:NSArray.class, Track.class, nil];
    [NSKeyedUnarchiver unarchivedObjectOfClasses:classes fromData:data error:NULL];
}
@end
