// C++ ivars are constructed base first and destroyed base last.
// run: --env OBJC_PRINT_CXX_CTORS=YES
// order: constructors for class Animal | made 1 | made 2 | destructors for class Cat | destroyed 2 | destroyed 1
#import "peek.h"

template <int N> struct Part {
    Part() { printf("made %d\n", N); }
    ~Part() { printf("destroyed %d\n", N); }
};

@interface Animal : NSObject
@end
@implementation Animal { Part<1> part; }
@end

@interface Plain : Animal
@end
@implementation Plain
@end

@interface Cat : Plain
@end
@implementation Cat { Part<2> other; }
@end

int main() { (void)[Cat new]; }
