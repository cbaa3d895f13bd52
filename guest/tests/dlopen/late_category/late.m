#import <objc/NSObject.h>
#import <stdio.h>

@interface Cat : NSObject
@end

@implementation Cat (Late)
+ (void)load {
    puts("Cat(Late) loads");
}
+ (void)sleep {
    puts("Cat(Late) sleeps");
}
@end
