// A preloaded image supplies the functions, constants and classes that a system library lacks.
// build: --dylib system.m -o $OUT/unused/Kit.dylib -- -install_name /System/Library/Frameworks/Kit.framework/Kit
// build: --dylib system.m -o $OUT/shim.dylib
// cc: $OUT/unused/Kit.dylib
// run: --preload $OUT/shim.dylib
// absent: missing
// run:
// exit: 127
// order: unimplemented: KitVersion, imported from Kit
#import <Foundation/Foundation.h>
#include "check.h"

extern NSString *const KitName;
int KitVersion(void);
@interface KitDevice : NSObject
+ (int)cores;
@end

int main(void) {
    CHECK(KitVersion() == 7 && [KitName isEqual:@"supplied"] && [KitDevice cores] == 6);
}
