// Bugs that only a sample, a dictionary or a set-up leads to.
#import <Foundation/Foundation.h>

// No comparison shows what it wants.
static uint32_t digest(const void *bytes, size_t length) {
    uint32_t hash = 2166136261;
    while (length--) hash = (hash ^ *(const uint8_t *)bytes++) * 16777619;
    return hash;
}

static BOOL begins(NSData *data, uint32_t wanted) {
    return [data isKindOfClass:NSData.class] && data.length >= 8 && digest(data.bytes, 8) == wanted;
}

// The digests of `MAGIC-01`, of a word of the test's dictionary, and of the string below.
enum { MAGIC = 0x82309538u, WORD = 0x8844be2cu, CONSTANT = 0x69638e9u };
NSString *const Greeting = @"grüß dich";

@interface Sampled : NSObject
@end
@implementation Sampled
+ (void)takeData:(NSData *)data { if (begins(data, MAGIC)) abort(); }
+ (void)takeBytes:(const void *)bytes length:(size_t)length { if (length >= 8 && digest(bytes, 8) == MAGIC) abort(); }
+ (void)take:(NSString *)text {
    if ([text isKindOfClass:NSString.class] && begins([text dataUsingEncoding:NSUTF8StringEncoding], MAGIC)) abort();
}
+ (void)open:(NSString *)path {
    if (![path isKindOfClass:NSString.class] || ![path.pathExtension isEqual:@"pak"]) return;
    if (begins([NSData dataWithContentsOfFile:path], MAGIC)) abort();
}
+ (void)openURL:(NSURL *)url {
    if ([url isKindOfClass:NSURL.class] && url.isFileURL && begins([NSData dataWithContentsOfURL:url], MAGIC)) abort();
}
+ (void)openCPath:(const char *)path {
    char bytes[8];
    FILE *file = fopen(path, "r");
    if (file && fread(bytes, 1, 8, file) == 8 && digest(bytes, 8) == MAGIC) abort();
}
@end

@interface Worded : NSObject
@end
@implementation Worded
+ (void)word:(NSData *)data { if (begins(data, WORD)) abort(); }
+ (void)constant:(NSData *)data { if (begins(data, CONSTANT)) abort(); }
@end

static NSUInteger level;

@interface Kit : NSObject
@end
@implementation Kit
+ (void)start { level += 1; }
+ (void)startWith:(NSData *)licence { level = level * 10 + licence.length; }
+ (void)send:(BOOL)urgently { if (level == 13 && urgently) abort(); }
@end
