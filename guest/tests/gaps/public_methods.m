// A public method that objemu lacks is there when the guest asks, and stops the run by name however it is reached.
// run: -- ask
// run: -- send
// exit: 127
// order: unimplemented: -[NSString linguisticTagsInRange:scheme:options:orthography:tokenRanges:]
// run: -- shared
// exit: 127
// order: unimplemented: -[NSObject attributeKeys]
// run: -- private
// exit: 127
// order: unimplemented: -[NSNull _purr]
// run: -- elsewhere
// exit: 127
// order: unimplemented: -[NSNull runActionForKey:object:arguments:]
// run: -- signature
// exit: 127
// order: unimplemented: -[NSObject toOneRelationshipKeys]
// run: -- key
// exit: 127
// order: unimplemented: -[NSObject toOneRelationshipKeys]
// run: -- guarded
// exit: 127
// order: unimplemented: -[NSObject toOneRelationshipKeys]
// run: -- swizzled
// exit: 127
// order: before the original | unimplemented: -[NSObject toOneRelationshipKeys]
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/runtime.h>
#include "check.h"

static void send(id receiver, const char *name) { ((void (*)(id, SEL))objc_msgSend)(receiver, sel_registerName(name)); }
static void nothing(id self, SEL command) {}

@interface Cat : NSObject
@end
@implementation Cat
// That another class has a selector says nothing of the receiver's.
- (void)attributeKeys {}
- (void)loudKeys { puts("before the original"); [self loudKeys]; }
@end

// Takes every message that nothing answers, as crash guards do.
@interface Guard : NSObject
@end
@implementation Guard
+ (BOOL)resolveInstanceMethod:(SEL)selector { return class_addMethod(self, selector, (IMP)nothing, "v@:"); }
@end

int main(int argc, char **argv) {
    const char *how = argv[1], *tags = "linguisticTagsInRange:scheme:options:orthography:tokenRanges:";
    SEL keys = sel_registerName("toOneRelationshipKeys");
    if (!strcmp(how, "ask")) {
        CHECK([@"" respondsToSelector:sel_registerName(tags)] && ![@[] respondsToSelector:sel_registerName(tags)]);
        CHECK([NSString instancesRespondToSelector:sel_registerName(tags)] && ![NSString respondsToSelector:sel_registerName(tags)]);
        CHECK([[Cat new] respondsToSelector:keys] && [Cat respondsToSelector:keys]);
        CHECK(class_getInstanceMethod(Cat.class, keys) == class_getInstanceMethod(NSObject.class, keys));
        CHECK(NSClassFromString(@"NSSpellServer") && objc_getClass("NSLinguisticTagger"));
    }
    if (!strcmp(how, "send")) send(@"", tags);
    if (!strcmp(how, "shared")) send(NSNull.null, "attributeKeys");
    if (!strcmp(how, "private")) send(NSNull.null, "_purr");
    if (!strcmp(how, "elsewhere")) send(NSNull.null, "runActionForKey:object:arguments:");
    if (!strcmp(how, "signature")) [[Cat new] methodSignatureForSelector:keys];
    if (!strcmp(how, "key")) [[Cat new] valueForKey:@"toOneRelationshipKeys"];
    if (!strcmp(how, "guarded")) send([Guard new], "toOneRelationshipKeys");
    if (!strcmp(how, "swizzled")) {
        Method old = class_getInstanceMethod(Cat.class, keys), new = class_getInstanceMethod(Cat.class, @selector(loudKeys));
        CHECK(class_addMethod(Cat.class, keys, method_getImplementation(new), method_getTypeEncoding(old)));
        class_replaceMethod(Cat.class, @selector(loudKeys), method_getImplementation(old), method_getTypeEncoding(old));
        send([Cat new], "toOneRelationshipKeys");
    }
}
