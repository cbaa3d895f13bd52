// Blocks and __block variables move to the heap once, and go when their last reference does.
#include "check.h"
#include <Block.h>
#include <malloc/malloc.h>
#include <stdbool.h>

const char *_Block_signature(void *);
bool _Block_has_signature(void *), _Block_use_stret(void *), _Block_tryRetain(void *), _Block_isDeallocating(void *);
size_t Block_size(void *);
extern void *_NSConcreteMallocBlock[32];

typedef int (^Counter)(void);

static Counter counter(int step) {
    __block int total = 0;
    Counter inner = ^{ return total += step; };
    Counter outer = Block_copy(^{ return inner(); });
    total = 100;
    return outer;
}

int main(int count, char **arguments) {
    Counter first = counter(1), second = counter(10);
    CHECK(first() == 101 && first() == 102 && second() == 110);
    CHECK(*(void **)first == _NSConcreteMallocBlock && Block_copy(first) == first);
    Block_release(first);
    CHECK(first() == 103 && !_Block_isDeallocating(first) && _Block_tryRetain(first));
    Block_release(first);
    CHECK(malloc_size(first) != 0);
    Block_release(first);
    CHECK(malloc_size(first) == 0);

    int (^global)(double) = ^(double x) { return 7; };
    CHECK(*(void **)global == _NSConcreteGlobalBlock && Block_copy(global) == global);
    CHECK_STRING(_Block_signature(global), "i16@?0d8");
    CHECK(_Block_has_signature(second) && !_Block_use_stret(global) && Block_size(global) == 32);
    CHECK_STRING(_Block_signature(second), "i8@?0");
    CHECK(_Block_copy(NULL) == NULL);

    void *moved;
    {
        __block long shared = 1;
        void *original = &shared;
        void (^stack)(void) = ^{ shared += count; };
        CHECK(*(void **)stack == _NSConcreteStackBlock);
        void (^a)(void) = Block_copy(stack), (^b)(void) = Block_copy(stack);
        a(), b(), stack();
        CHECK(a != b && shared == 4 && &shared != original);
        Block_release(a), Block_release(b);
        moved = (char *)&shared - 24;
        CHECK(malloc_size(moved) != 0);
    }
    CHECK(malloc_size(moved) == 0);

    // A count that reaches the top stays there.
    for (int i = 0; i < 40000; i++) (void)Block_copy(second);
    for (int i = 0; i < 40010; i++) Block_release(second);
    CHECK(malloc_size(second) != 0 && second() == 120);
    puts("ok");
}
