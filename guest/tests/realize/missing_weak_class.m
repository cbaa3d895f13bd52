// A category or subclass of a weak-linked class that is missing is dropped, and its +load never runs.
// run: --trace=ignore,attach,load --env OBJC_PRINT_CLASS_SETUP=YES
// order: IGNORING class 'Kitten' with missing weak-linked superclass | IGNORING category ???(Extra) | survived
// absent: load]
#import "peek.h"

__attribute__((weak_import))
@interface Absent : NSObject
@end

@implementation Absent (Extra)
+ (void)load { puts(__PRETTY_FUNCTION__); }
@end

@interface Kitten : Absent
@end

@implementation Kitten
+ (void)load { puts(__PRETTY_FUNCTION__); }
@end

int main(void) {
    CHECK(![Absent class] && ![Kitten class] && !objc_getClass("Kitten"));
    puts("survived");
}
