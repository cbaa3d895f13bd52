// The four mixes of lazy and non-lazy class and category. A class or category is non-lazy if it has +load.
// run: --trace=phase,realize,park,attach,load
// order: non-lazy classes | realize     EagerEager | realize     EagerLazy | phase       categories | attach      EagerEager(Extra)  on existing | attach      EagerLazy(Extra)  on existing
// order: phase       categories | park        LazyEager(Extra) | park        LazyLazy(Extra) | load_images lazy_and_not | realize     LazyEager | attach      LazyEager(Extra) | +[EagerEager load]
// order: main | realize     LazyLazy | attach      LazyLazy(Extra)
#import "peek.h"

#define LOAD +(void)load {}
#define PAIR(Name, inClass, inCategory) \
    @interface Name : NSObject \
    @end \
    @implementation Name \
    inClass \
    - (int)answer { return 1; } \
    @end \
    @implementation Name (Extra) \
    inCategory \
    - (int)answer { return 2; } \
    @end

PAIR(EagerEager, LOAD, LOAD)
PAIR(EagerLazy, LOAD, )
PAIR(LazyEager, , LOAD)
PAIR(LazyLazy, , )

int main(void) {
    puts("main");
    CHECK([[EagerEager new] answer] == 2 && [[EagerLazy new] answer] == 2);
    CHECK([[LazyEager new] answer] == 2 && [[LazyLazy new] answer] == 2);
}
