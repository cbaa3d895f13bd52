// A future class keeps its address, and is realized in each release's own phase.
// build: --dylib late.m -o $OUT/liblate.dylib
// cc: --no-arc
// run: --runtime 646 --trace=phase,realize,attach,park --env OBJC_PRINT_FUTURE_CLASSES=YES
// order: FUTURE: reserving | non-lazy classes | future classes | Wolf : NSObject | categories
// run: --runtime 951 --trace=phase,realize,attach,park
// order: future classes | Wolf : NSObject | Wolf(Tame)
#include "check.h"
#include <dlfcn.h>
#include <objc/NSObject.h>
#include <objc/objc-internal.h>

@interface NSObject (Wolf)
+ (Class)reference;
@end

int main(void) {
    CHECK(objc_getFutureClass("NSObject") == [NSObject class]);
    Class wolf = objc_getFutureClass("Wolf");
    CHECK(_class_isFutureClass(wolf) && objc_getFutureClass("Wolf") == wolf && !objc_getClass("Wolf"));
    CHECK_STRING(class_getName(wolf), "Wolf");
    CHECK(dlopen("@executable_path/liblate.dylib", RTLD_NOW));
    CHECK(!_class_isFutureClass(wolf) && objc_getClass("Wolf") == wolf && [wolf reference] == wolf);
    CHECK(class_getSuperclass(objc_getClass("Cub")) == wolf);
    CHECK(*(Class *)[wolf new] == wolf);
}
