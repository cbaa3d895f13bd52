// Changes a class in every way that touches its cache, and prints the buckets from memory as it goes.
// The argument is the release. Each line is `capacity bucket=selector...`; `!` marks a stale bucket.
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/runtime.h>

@interface Base : NSObject
@end

@implementation Base
@end

@interface Subject : Base
@end

@implementation Subject
@end

void _objc_flush_caches(Class);

enum { METHODS = 40 };
static SEL selectors[METHODS];
static int release;

static int first(id self, SEL command) { return 1; }
static int second(id self, SEL command) { return 2; }
static int third(id self, SEL command) { return 3; }

static void dump(Class class) {
    uint64_t *cache = (uint64_t *)class + 2;
    uint64_t mask = release >= 781 ? cache[0] >> 48 : (uint32_t)cache[1];
    uint64_t(*buckets)[2] = (void *)(cache[0] << 16 >> 16);
    uint64_t capacity = mask ? mask + 1 : 0;
    printf("%llu", capacity);
    for (uint64_t index = 0; index < capacity; index++) {
        SEL selector = (SEL)buckets[index][release != 646];
        if (!selector) continue;
        void *imp = (void *)buckets[index][1];
        const char *name = sel_getName(selector);
        BOOL is_stale = release == 646 && name[0] == 'm' && imp != first && imp != second && imp != third;
        printf(" %llu=%s%s", index, name, is_stale ? "!" : "");
    }
    puts("");
}

static void exercise(Class class, id object) {
    for (int round = 0; round < 120; round++) {
        SEL selector = selectors[random() % METHODS];
        ((int (*)(id, SEL))objc_msgSend)(object, selector);
        Method method = class_getInstanceMethod(Base.class, selector);
        switch (round) {
        // Foundation's own sends fill the cache, and no trace shows them.
        case 10: [@[ object ] containsObject:@1]; [NSSet setWithObject:object]; break;
        case 30: method_setImplementation(method, (IMP)third); break;
        case 50: class_addMethod(class, selector, (IMP)third, "i@:"); break;
        case 70: method_exchangeImplementations(method, class_getInstanceMethod(Base.class, selectors[1])); break;
        case 110: _objc_flush_caches(class); break;
        }
        if (round < 12 || round % 10 <= 1) dump(class);
    }
}

int main(int argc, char **argv) {
    release = atoi(argv[1]);
    for (int index = 0; index < METHODS; index++) {
        char name[8];
        snprintf(name, sizeof name, "m%d", index);
        selectors[index] = sel_registerName(name);
        class_addMethod(Base.class, selectors[index], index % 2 ? (IMP)first : (IMP)second, "i@:");
    }
    exercise(Subject.class, [Subject new]);
}
