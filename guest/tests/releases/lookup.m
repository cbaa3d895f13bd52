// lookUpImpOrForward's arguments and flags, its use of the class's own cache, and a class with no superclass left.
// cc: --no-arc
// unchecked: it plants an implementation in a bucket, and cuts a class loose
// run: --runtime 646 -- 646
// order: rereads its own cache | resolver asked 1 times | orphan answers 7
// run: --runtime 756 -- 756
// order: rereads its own cache | resolver asked 1 times | orphan answers 7
// run: --runtime 781 -- 781
// order: skips its own cache | resolver asked 2 times | flag 4 tries the cache, flag 8 gives nil | orphan answers 7
// run: --runtime 818 -- 818
// order: skips its own cache | resolver asked 2 times | flag 4 gives nil, flag 8 fills nothing | orphan answers 7
// run: --runtime 951 -- 951
// order: skips its own cache | resolver asked 2 times | flag 4 gives nil, flag 8 fills nothing | orphan answers 0
#import "any_cache.h"

extern void lookUpImpOrForward(void);
extern uint64_t orphan_class[] __asm__("_OBJC_CLASS_$_Orphan");
static int resolutions;

@interface Cat : NSObject
@end

@implementation Cat
- (void)purr {}
- (void)sleep {}
+ (BOOL)resolveInstanceMethod:(SEL)selector { return resolutions++, NO; }
@end

@interface Orphan : NSObject
@end

@implementation Orphan
- (int)answer { return 7; }
@end

static void planted(void) {}

static IMP look_up(Class cls, SEL selector, int flags) {
    if (release < 781) return ((IMP(*)(Class, SEL, id, BOOL, BOOL, BOOL))lookUpImpOrForward)(cls, selector, nil, NO, NO, NO);
    return ((IMP(*)(id, SEL, Class, int))lookUpImpOrForward)(nil, selector, cls, flags);
}

int main(void) {
    Cat *cat = [Cat alloc];
    Class cls = object_getClass(cat);
    SEL missing = sel_registerName("missing");
    [cat purr];
    *imp_in(cls, index_of(cls, @selector(purr))) = (uint64_t)planted ^ (release < 781 ? 0 : (uint64_t)cls);
    printf("%s its own cache\n", look_up(cls, @selector(purr), 0) == planted ? "rereads" : "skips");
    int flag_4_tries_cache = look_up(cls, @selector(purr), 4) == planted;

    CHECK(!class_getInstanceMethod(cls, missing) && !class_getInstanceMethod(cls, missing));
    printf("resolver asked %d times\n", resolutions);

    if (release >= 781) {
        CHECK(flag_4_tries_cache == !!look_up(cls, missing, 4));
        look_up(cls, @selector(sleep), 8);
        int fills = index_of(cls, @selector(sleep)) >= 0;
        CHECK(fills == !look_up(cls, missing, 8));
        printf("flag 4 %s, flag 8 %s\n", flag_4_tries_cache ? "tries the cache" : "gives nil", fills ? "gives nil" : "fills nothing");
    }

    orphan_class[1] = 0;
    uint64_t orphan[] = {(uint64_t)orphan_class};
    printf("orphan answers %d\n", [(Orphan *)orphan answer]);
}
