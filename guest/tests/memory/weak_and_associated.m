// Destruction runs dealloc, then .cxx_destruct, then drops associated objects, then clears weak references.
// run: --trace=memory
// order: owner goes | .cxx_destruct] Cat#1 | kitten goes | friend goes | weak-clear Cat#1
// run: --runtime 646
// run: --runtime 951
#import <Foundation/Foundation.h>
#import "peek.h"

@interface Cat : NSObject <NSCopying>
@property const char *name;
@property Cat *kitten;
@property(copy) Cat *twin;
@property(weak) Cat *parent;
@end

static Cat *named(const char *name) NS_RETURNS_RETAINED {
    Cat *cat = [Cat new];
    cat.name = name;
    return cat;
}

@implementation Cat
- (id)copyWithZone:(struct _NSZone *)zone { return named("copy"); }

- (void)dealloc {
    CHECK(!self.parent);
    printf("%s goes\n", _name);
}
@end

int main(void) {
    static char retained, copied;
    __weak Cat *weak[3];
    @autoreleasepool {
        Cat *owner = named("owner"), *kitten = named("kitten");
        owner.kitten = kitten;
        kitten.parent = weak[0] = weak[1] = owner;
        weak[2] = weak[1];
        weak[1] = kitten;
        CHECK(kitten.parent == owner && weak[2] == owner);

        objc_setAssociatedObject(owner, &retained, named("friend"), OBJC_ASSOCIATION_RETAIN);
        objc_setAssociatedObject(owner, &copied, owner, OBJC_ASSOCIATION_COPY_NONATOMIC);
        CHECK_STRING([(Cat *)objc_getAssociatedObject(owner, &retained) name], "friend");
        CHECK_STRING([(Cat *)objc_getAssociatedObject(owner, &copied) name], "copy");
        objc_setAssociatedObject(owner, &copied, nil, OBJC_ASSOCIATION_ASSIGN);
        CHECK(!objc_getAssociatedObject(owner, &copied));

        owner.twin = owner;
        CHECK_STRING(owner.twin.name, "copy");
    }
    CHECK(!weak[0] && !weak[1] && !weak[2]);
}
