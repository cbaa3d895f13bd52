// Puts markup and terminal escapes everywhere that the guest can, and then crashes.
#import <Foundation/Foundation.h>
#import <objc/message.h>
#import <objc/runtime.h>

#define MARKUP "</script><img src=x onerror=alert(1)><!--<script>&amp;\"'"
#define ESCAPES "\033[2J\u202e"

static void method(id self, SEL command) {}

int main(void) {
    Class class = objc_allocateClassPair(NSObject.class, "C" MARKUP ESCAPES, 0);
    SEL selector = sel_registerName("s" MARKUP ESCAPES);
    class_addMethod(class, selector, (IMP)method, "v@:");
    objc_registerClassPair(class);
    objc_registerClassPair(objc_allocateClassPair(class, "__proto__", 0));
    id object = [class new];
    ((void (*)(id, SEL))objc_msgSend)(object, selector);
    puts("o" MARKUP ESCAPES "\xff");
    ((void (*)(id, SEL))objc_msgSend)(object, sel_registerName("u" MARKUP ESCAPES));
}
