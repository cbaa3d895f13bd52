// class_copyMethodList gives the category linked last first, and the class's own methods last.
// cc: Cat.m White.m Black.m main.m
// run: --trace=park,attach
// order: methods: runBlack runWhite run.
#import "cat.h"

@implementation Animal
@end

int main(void) { print_methods(objc_getClass("Cat")); }
