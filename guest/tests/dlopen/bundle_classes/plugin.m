#import <objc/NSObject.h>
#import <objc/runtime.h>
#import <stdio.h>

@protocol Working <NSObject>
@end

@interface Plugin : NSObject <Working>
@end
@implementation Plugin
+ (void)load {
}
+ (void)work {
    puts("Plugin works");
}
@end

@interface Unused : Plugin
@end
@implementation Unused
@end

__attribute__((destructor)) static void end(void) { printf("terminator sees %s\n", class_getName(objc_getClass("Plugin"))); }
