#import "peek.h"

@interface Animal : NSObject
@end

@implementation Animal {
    char name[13];
}

- (instancetype)init {
    strcpy(name, "twelve bytes");
    return self;
}

- (const char *)name { return name; }
@end
