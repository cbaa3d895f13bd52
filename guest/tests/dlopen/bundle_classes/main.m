// A bundle's classes go away with it, after its terminators, and come back afresh. The selectors
// that it brought stay, and so do the names of its protocols.
// build: --bundle plugin.m -o $OUT/plugin.bundle
// run: --trace=map,unmap,load,initialize
// order: +[Plugin load] | initialize | Plugin works | terminator | unmap | +[Plugin load] | initialize | Plugin works | unmap
#include "check.h"
#import <dlfcn.h>
#import <objc/message.h>
#import <objc/runtime.h>

int main(void) {
    for (int round = 0; round < 2; round++) {
        void *bundle = dlopen("plugin.bundle", RTLD_NOW);
        SEL work = sel_registerName("work");
        ((void (*)(Class, SEL))objc_msgSend)(objc_getClass("Plugin"), work);
        @autoreleasepool {
            CHECK(protocol_conformsToProtocol(objc_getProtocol("Working"), objc_getProtocol("NSObject")));
        }
        CHECK(dlclose(bundle) == 0);
        CHECK_STRING(protocol_getName(objc_getProtocol("Working")), "Working");
        CHECK(!objc_getClass("Plugin") && !objc_getClass("Unused"));
        CHECK_STRING(sel_getName(work), "work");
        CHECK(sel_registerName("work") == work);
    }
}
