// An image's +load methods precede its constructors, and a dylib's both precede the executable's.
// build: --dylib animal.m -o $OUT/libanimal.dylib
// cc: $OUT/libanimal.dylib
// run: --trace=map,load,constructor
// order: +[Animal load] | +[Animal(Wild) load] | library_constructor | +[Cat load] | program_constructor | main
#import "cat.h"

__attribute__((constructor)) static void program_constructor(void) { SAY; }

@implementation Cat
+ (void)load { SAY; }
@end

int main(void) { puts("main"); }
