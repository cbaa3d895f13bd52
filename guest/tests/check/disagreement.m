// A guest that writes to a cache or a class makes the runtime and the model disagree. --check
// stops at the first send that shows it, with both sides.
// cc: --no-arc
// link: opcodes
// unchecked: the runs that want --check ask for it
// run: --check -- cache
// exit: 70
// order: the model hits -[Cat sleep] in bucket | the runtime misses in a cache of 4
// absent: finished
// run: --check -- superclass
// exit: 70
// order: the model finds -[Cat wake], but the runtime finds -[Dog wake]
// absent: finished
// run: -- superclass
// order: finished
#import "peek.h"

@interface Cat : NSObject
@end

@implementation Cat
- (void)sleep {}
- (void)wake {}
@end

@interface Dog : NSObject
@end

@implementation Dog
- (void)wake {}
@end

@interface Kitten : Cat
@end

@implementation Kitten
@end

int main(int argc, char **argv) {
    Cat *cat = class_createInstance(Cat.class, 0);
    [cat sleep];
    if (strcmp(argv[1], "cache") == 0) {
        buckets_of(Cat.class)[bucket_holding(Cat.class, @selector(sleep))].selector = NULL;
        [cat sleep];
    } else {
        Kitten *kitten = class_createInstance(Kitten.class, 0);
        ((Class *)Kitten.class)[1] = Dog.class;
        [kitten wake];
    }
    puts("finished");
}
