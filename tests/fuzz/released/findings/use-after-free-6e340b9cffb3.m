// use-after-free in
//
// bad access: use after free: read of 8 bytes at 0x188340080, the start of the freed 16-byte block at 0x188340080
//
// freed by thread 0:
//   0   -[NSObject dealloc]
//   1   -[Watched dealloc] + 60  (misuse.dylib)
//
// allocated by thread 0:
//   0   +[NSObject alloc]

#import <Foundation/Foundation.h>

// Needs the declarations of the classes that it uses.
void reproduce(void) {
    Watched *watched1 = [[Watched alloc] init];
    [watched1 farewell];
}
