#import <objc/NSObject.h>
#import <stdio.h>

__attribute__((constructor)) static void library_constructor(void) { puts("the library is constructed"); }

@interface Library : NSObject
@end
@implementation Library
+ (void)load {
}
@end
