// One of each thing that Objective-C metadata can hold, for the fuzzers to damage.
#import <Foundation/Foundation.h>

@protocol Sleeper <NSObject>
@property(readonly) int naps;
- (void)sleep:(double)hours then:(void (^)(NSString *, int))done;
@optional
@property(class) id dream;
+ (NSRange)night;
@end

@interface Cat : NSObject <Sleeper> {
    struct { unsigned paws : 3; char tag[4]; union { float f; id __unsafe_unretained o; } u; } _body;
}
@property(nonatomic, weak, getter=human) NSString<NSCopying> *owner;
@end

@implementation Cat
+ (void)load {}
- (int)naps { return 1; }
- (void)sleep:(double)hours then:(void (^)(NSString *, int))done {}
@end

__attribute__((objc_runtime_name("_TtC4Pets6Kitten")))
@interface Kitten : Cat
@end

@implementation Kitten
@end

@interface NSString (Purr) <NSLocking>
@property(class, readonly) const char *sound;
@end

@implementation NSString (Purr)
+ (void)load {}
+ (const char *)sound { return "purr"; }
- (void)lock {}
- (void)unlock {}
@end
