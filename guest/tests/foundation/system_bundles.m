// A system framework is a bundle without files. Its symbols are objemu's, or null.
#import <Foundation/Foundation.h>
#include "check.h"

int main(void) {
    NSBundle *foundation = [NSBundle bundleWithPath:@"/System/Library/Frameworks/Foundation.framework"];
    CHECK([foundation load] && ![foundation pathForResource:@"Info" ofType:@"plist"]);
    NSBundle *missing = [NSBundle bundleWithPath:@"/System/Library/PrivateFrameworks/Absent.framework/"];
    CHECK(missing && ![missing load]);
    CHECK(![NSBundle bundleWithPath:@"/System/Library/Absent.framework"]);
}
