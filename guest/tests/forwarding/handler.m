// objc_setForwardHandler replaces CoreFoundation's handler, and gets the arguments intact.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include "check.h"

@interface NSObject (Unwritten)
- (double)scale:(double)value by:(int)factor;
@end

static double handler(id self, SEL selector, double value, int factor) {
    puts(sel_getName(selector));
    return value * factor;
}

int main(void) {
    objc_setForwardHandler(handler, NULL);
    CHECK([[NSObject new] scale:1.5 by:4] == 6);
}
