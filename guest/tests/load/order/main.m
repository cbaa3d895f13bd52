// +load runs on superclasses, then classes, then categories, each in link order. It is a direct call.
// cc: Cat.m Dog.m CatWhite.m DogWhite.m DogBlack.m CatBlack.m Animal.m main.m
// run:
// order: +[Animal load] | +[Cat load] | +[Dog load] | +[Cat(White) load] | +[Dog(White) load] | +[Dog(Black) load] | +[Cat(Black) load] | main
// run: --trace
// absent: send
// absent: fill
// absent: initialize
#import "cat.h"

extern const uint64_t cat_metaclass[] __asm__("_OBJC_METACLASS_$_Cat");

int main(void) {
    puts("main");
    CHECK(occupied_of((__bridge Class)(const void *)cat_metaclass) == 0);
}
