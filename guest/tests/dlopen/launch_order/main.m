// A dylib's +load methods and constructors all precede the executable's.
// build: --dylib library.m -o $OUT/liblibrary.dylib
// cc: $OUT/liblibrary.dylib
// run: --trace=map,load,constructor
// order: +[Library load] | library_constructor | +[Program load] | program_constructor | main runs
#import <objc/NSObject.h>
#import <stdio.h>

__attribute__((constructor)) static void program_constructor(void) { puts("the program is constructed"); }

@interface Program : NSObject
@end
@implementation Program
+ (void)load {
}
@end

int main(void) { puts("main runs"); }
