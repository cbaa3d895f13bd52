// Parameters whose classes only their keywords tell.
#import <Foundation/Foundation.h>

@interface KITStamp : NSObject
@end
@implementation KITStamp
- (int)value { return 7; }
@end

@interface KITLetter : NSObject
@end
@implementation KITLetter
- (id)front { return [KITStamp new]; }
@end

// It answers the first message that a letter is sent, but what it gives does not answer the second.
@interface KITPostcard : NSObject
@end
@implementation KITPostcard
- (id)front { return [KITLetter new]; }
@end

@interface KITOffice : NSObject
@property(copy) NSString *town;
@end
@implementation KITOffice
- (instancetype)initWithTown:(NSString *)town {
    if ((self = [super init])) _town = town;
    return self;
}
- (NSData *)sign { return [NSJSONSerialization dataWithJSONObject:@[ _town ?: @"" ] options:0 error:NULL]; }
+ (int)priceOfLetter:(KITLetter *)letter { return [(KITStamp *)letter.front value]; }
// Nothing is parsed out of its argument, though that may be empty too.
+ (NSUInteger)countAll:(NSArray *)all {
    [NSJSONSerialization JSONObjectWithData:NSData.data options:0 error:NULL];
    return [[all mutableCopy] count];
}
// The only bug.
+ (void)frankLetter:(KITLetter *)letter times:(int)times {
    if ([letter isKindOfClass:KITLetter.class] && times == 99) abort();
}
+ (void)post:(NSURLRequest *)request {
    if (request) [NSURLSession.sharedSession dataTaskWithRequest:request];
}
// Sound, unless it is given no context.
+ (int)depthOfContext:(void *)context { return **(int **)context; }
@end

// A protocol that it does not adopt has an initializer of the same name.
@protocol KITFranked
- (instancetype)initWithLetter:(KITStamp *)stamp;
@end
@interface KITMeter : NSObject <KITFranked>
@end
@implementation KITMeter
- (instancetype)initWithLetter:(KITStamp *)stamp { return [super init]; }
@end

@interface KITSack : NSObject
@end
@implementation KITSack {
    id _next;
}
+ (instancetype)shared {
    static KITSack *shared;
    return shared = shared ?: [[self alloc] initWithLetter:[KITLetter new]];
}
- (instancetype)initWithLetter:(KITLetter *)letter {
    [[NSValue valueWithNonretainedObject:letter].nonretainedObjectValue front];
    return [super init];
}
// It never ends only if the shared sack is put in itself.
- (void)putIn:(id)sack { _next = [sack isKindOfClass:KITSack.class] ? sack : nil; }
- (int)depth { return 1 + [_next depth]; }
@end
