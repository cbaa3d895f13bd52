// bad-access in -[Buffer first]
//
// bad access: read of 0x0
//
// backtrace of thread 0:
//   0   -[Buffer first] + 20  (misuse.dylib)

#import <Foundation/Foundation.h>

// Needs the declarations of the classes that it uses.
void reproduce(void) {
    Buffer *buffer1 = [[Buffer alloc] init];
    [buffer1 first];
}
