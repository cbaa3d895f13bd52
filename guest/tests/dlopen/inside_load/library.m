#import <objc/NSObject.h>
#import <stdio.h>

@interface Library : NSObject
@end
@implementation Library
+ (void)load {
    puts("Library");
}
@end

__attribute__((constructor)) static void begin(void) { puts("library constructor"); }
