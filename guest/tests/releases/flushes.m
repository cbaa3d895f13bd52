// What each change throws out. A line says which entries survive, of -sleep and -purr to a Cat and -bark to a Dog.
// cc: --no-arc
// run: --runtime 646 -- 646
// order: add: sleep 0 purr 1 bark 1, occupied | set: sleep 0 purr 1 bark 1, occupied | exchange: sleep 0 purr 0 bark 1 | replace: sleep 0 purr 1 bark 1 | flush: sleep 0 purr 0 bark 1, empty | own table
// run: --runtime 756 -- 756
// order: add: sleep 0 purr 0 bark 1, empty | set: sleep 0 purr 0 bark 0 | exchange: sleep 0 purr 0 bark 0 | replace: sleep 0 purr 0 bark 1 | shared table
// run: --runtime 781 -- 781
// order: add: sleep 0 purr 0 bark 1, empty | set: sleep 0 purr 0 bark 0 | exchange: sleep 0 purr 0 bark 0 | replace: sleep 0 purr 0 bark 1 | superclass: sleep 0 purr 0 bark 1 | shared table
// run: --runtime 818 -- 818
// order: add: sleep 0 purr 0 bark 1, empty | set: sleep 0 purr 0 bark 1 | exchange: sleep 0 purr 0 bark 1 | replace: sleep 0 purr 0 bark 1 | shared table
// run: --runtime 951 -- 951
// order: set: sleep 0 purr 0 bark 1 | shared table
#import "any_cache.h"
#import "cat.h"

#pragma clang diagnostic ignored "-Wdeprecated-declarations"

@implementation Animal
- (void)sleep {}
@end

@implementation Cat
- (void)purr {}
@end

@implementation Dog
- (void)bark {}
@end

static Cat *cat;
static Dog *dog;
static void first(void) {}
static void second(void) {}
static void third(void) {}

static void warm(void) { [cat sleep], [cat purr], [dog bark]; }

static void report(const char *change) {
    Class cls = object_getClass(cat);
    const char *state = occupied(cls) ? "occupied" : "empty";
    // An entry survived if sending again leaves it as it was.
    uint64_t before[2] = {0, 0};
    SEL selectors[] = {@selector(sleep), @selector(purr)};
    for (int n = 0; n < 2; n++) {
        if (index_of(cls, selectors[n]) >= 0) before[n] = *imp_in(cls, index_of(cls, selectors[n]));
    }
    int bark = index_of(object_getClass(dog), @selector(bark)) >= 0;
    warm();
    printf("%s:", change);
    for (int n = 0; n < 2; n++) printf(" %s %d", sel_getName(selectors[n]), before[n] == *imp_in(cls, index_of(cls, selectors[n])));
    printf(" bark %d, %s\n", bark, state);
}

int main(void) {
    cat = [Cat alloc], dog = [Dog alloc];
    Class cls = object_getClass(cat);
    warm();
    class_addMethod(cls, @selector(sleep), first, "v@:");
    report("add");
    Method sleep = class_getInstanceMethod(cls, @selector(sleep)), purr = class_getInstanceMethod(cls, @selector(purr));
    method_setImplementation(sleep, second);
    report("set");
    method_exchangeImplementations(sleep, purr);
    report("exchange");
    class_replaceMethod(cls, @selector(sleep), third, "v@:");
    report("replace");
    class_setSuperclass(cls, [NSObject class]);
    report("superclass");
    _objc_flush_caches(cls);
    report("flush");

    unsigned before = mask(cls);
    _objc_flush_caches(cls);
    CHECK(mask(cls) == before);
    extern char _objc_empty_cache;
    printf("%s table\n", (void *)table(cls) == &_objc_empty_cache ? "shared" : "own");
}
