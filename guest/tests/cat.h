// The classes of the tests that need several files.
#import "peek.h"

@interface Animal : NSObject
@end

@interface Cat : Animal
@end

@interface Dog : Animal
@end

#define SAY puts(__PRETTY_FUNCTION__)
