// Selectors, methods and their type encodings.
// cc: --no-arc
#include "check.h"
#include <objc/NSObject.h>
#include <objc/objc-internal.h>

typedef struct { int x; union { char c[3]; float f; } u; } Odd;
@interface Cat : NSObject
@end
@implementation Cat
- (int)one { return 1; }
- (int)two { return 2; }
- (double)add:(int)a to:(double)b { CHECK(_cmd == @selector(add:to:)); return a + b; }
- (const char *)odd:(Odd *)odd block:(void (^)(void))block { return NULL; }
+ (int)lives { return 9; }
@end

static int three(id self, SEL _cmd) { return 3; }
static int four(id self, SEL _cmd) { return 4; }

// objc_msgLookup leaves its answer in x17.
__attribute__((naked)) static double lookUpAndCall(id receiver, SEL selector, int a, double b) {
    __asm__("stp x29, x30, [sp, -16]!\n bl _objc_msgLookup\n ldp x29, x30, [sp], 16\n br x17");
}

static void selectors(void) {
    char name[] = "neverSeen:";
    name[0] = 'l';
    CHECK(!sel_lookUpByName(name) && !sel_isMapped((SEL)(void *)name));
    SEL added = sel_registerName(name);
    CHECK((void *)added != name && sel_isMapped(added) && sel_getUid(name) == added && sel_lookUpByName(name) == added);
    CHECK(sel_isEqual(sel_registerName("one"), @selector(one)) && !sel_registerName(NULL));
    CHECK(sel_hash(added) == (uintptr_t)added);
    CHECK_STRING(sel_getName(NULL), "<null selector>");
}

static void encodings(Class cat) {
    Method odd = class_getInstanceMethod(cat, @selector(odd:block:));
    CHECK(method_getNumberOfArguments(odd) == 4 && !method_copyArgumentType(odd, 4));
    CHECK_STRING(method_copyReturnType(odd), "r*");
    CHECK_STRING(method_copyArgumentType(odd, 2), "^{?=i(?=[3c]f)}");
    CHECK_STRING(method_copyArgumentType(odd, 3), "@?");
    char buffer[5] = "xxxx";
    method_getArgumentType(odd, 2, buffer, 3);
    CHECK_STRING(buffer, "^{?x");
    method_getReturnType(odd, buffer, 4);
    CHECK(!memcmp(buffer, "r*\0", 4));
    struct objc_method_description *description = method_getDescription(odd);
    CHECK(description == method_getDescription(odd) && description->name == method_getName(odd));
    CHECK(description->types == method_getTypeEncoding(odd));
}

// A relative entry, as a Method: its address with the lowest bit set.
static void relativeEntryWithoutTypes(void) {
    static int32_t entry[3];
    CHECK(!method_getTypeEncoding((Method)((char *)entry + 1)));
}

static void nilArguments(void) {
    unsigned count = 1;
    CHECK(!class_copyMethodList(Nil, &count) && count == 0);
    CHECK(!class_getInstanceMethod(Nil, @selector(one)) && !class_getClassMethod([Cat class], NULL));
    CHECK(!method_getName(NULL) && !method_getImplementation(NULL) && !method_setImplementation(NULL, (IMP)three));
    CHECK(!method_getNumberOfArguments(NULL) && !method_copyReturnType(NULL) && !method_getDescription(NULL));
    CHECK(!class_addMethod(Nil, @selector(one), (IMP)three, "") && !class_getMethodImplementation(Nil, @selector(one)));
    CHECK(!class_getSuperclass(Nil) && !class_isMetaClass(Nil) && !class_getInstanceSize(Nil) && !objc_getClass(NULL));
    CHECK_STRING(object_getClassName(nil), "nil");
}

int main(void) {
    Class cls = [Cat class];
    Cat *cat = [Cat new];
    selectors();
    encodings(cls);
    relativeEntryWithoutTypes();
    nilArguments();

    Method one = class_getInstanceMethod(cls, @selector(one)), two = class_getInstanceMethod(cls, @selector(two));
    CHECK(class_getClassMethod(cls, @selector(lives)) && !class_getInstanceMethod(cls, @selector(lives)));
    CHECK(class_getMethodImplementation(cls, @selector(lives)) == _objc_msgForward);
    CHECK([cat one] == 1 && [cat two] == 2);
    method_exchangeImplementations(one, two);
    CHECK([cat one] == 2 && [cat two] == 1);
    CHECK(!class_addMethod(cls, @selector(one), (IMP)three, "i@:"));
    IMP old = method_getImplementation(one);
    CHECK(class_replaceMethod(cls, @selector(one), (IMP)three, "i@:") == old && [cat one] == 3);

    SEL names[] = {@selector(two), @selector(five)};
    IMP imps[] = {(IMP)four, (IMP)four};
    const char *types[] = {"i@:", "i@:"};
    unsigned count;
    SEL *failed = class_addMethodsBulk(cls, names, imps, types, 2, &count);
    CHECK(count == 1 && failed[0] == @selector(two) && !failed[1] && [cat two] == 1);
    class_replaceMethodsBulk(cls, names, imps, types, 2);
    CHECK([cat two] == 4);
    Method *methods = class_copyMethodList(cls, &count);
    CHECK(count == 5 && method_getName(methods[0]) == @selector(five) && !methods[5]);

    objc_imp_cache_entry *cached = class_copyImpCache(cls, (int *)&count);
    CHECK(count == 1 && cached[0].sel == @selector(two) && cached[0].imp == (IMP)four);
    _objc_flush_caches(cls);
    CHECK(!class_copyImpCache(cls, NULL));

    Method add = class_getInstanceMethod(cls, @selector(add:to:));
    CHECK(((double (*)(id, Method, int, double))method_invoke)(cat, add, 1, 0.5) == 1.5);
    CHECK(lookUpAndCall(cat, @selector(add:to:), 2, 0.5) == 2.5 && lookUpAndCall(nil, @selector(add:to:), 2, 0.5) == 0);
    puts("ok");
}
